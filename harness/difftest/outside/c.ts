// Building and running C. A batch is built as one file, in which each program's names have a suffix of
// their own.
import { buildAndRun, buildAndRunAll, HOST, type Packing, suffixOf } from './build.ts';
import type { Exit } from './process.ts';

/** C's own words, and those of its library that the programs use. One that is missing costs only time. */
const SHARED_WORDS = `
  break case char const continue default do double else enum extern float for goto if inline int long
  return short signed sizeof static struct switch typedef union unsigned void volatile while defined
  _[A-Z_]\\w* pthread_\\w+ va_\\w+ size_t NULL INT_MAX INT_MIN EXIT_SUCCESS EXIT_FAILURE
  stdout stderr printf fprintf vfprintf putchar puts fputs fputc fflush exit memset memcpy
  strlen bool true false ptrdiff_t u?int\\w*_t U?INT\\d*_(MAX|MIN|C)
  abs cos sin tanh exp`;

const SHARED = new RegExp(`^(${SHARED_WORDS.trim().split(/\s+/).join('|')})$`);

/** What must stay as it is, or else a word. */
const PIECE =
  /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#\s*(?:include|pragma).*|^\s*#\s*\w+|\d\w*|(\w+)/gm;

function withOwnNames(text: string, at: number): string {
  const renamed = text.replace(PIECE, (piece, word?: string) =>
    word && !SHARED.test(word) ? word + suffixOf(at) : piece,
  );
  const scoped = ['#pragma GCC diagnostic push', renamed, '#pragma GCC diagnostic pop'];
  return ['#undef _POSIX_C_SOURCE', ...scoped].join('\n');
}

export const C_FILES: Packing = {
  // `#` and `##` would quote and join the changed names.
  staysAlone: (text) => /^\s*#\s*define .*#/m.test(text),
  alone: (text) => ({ 'program.c': text }),
  together: (texts, driver) => ({ 'program.c': [...texts.map(withOwnNames), driver].join('\n') }),
};

export function runC(text: string, flags: readonly string[]): Promise<Exit> {
  return buildAndRun(C_FILES.alone(text), flags, HOST);
}

export function runAllC(texts: readonly string[], flags: readonly string[]): Promise<Exit[]> {
  return buildAndRunAll(texts, C_FILES, flags, HOST);
}

/** It computes in the type of `x + y`. */
function extremum(name: string, operator: string): string {
  const define = (type: string): string =>
    `static ${type} hncp_${name}_${type}(${type} x, ${type} y) { return x ${operator} y ? x : y; }`;
  return `${define('int')} ${define('unsigned')}
    #define ${name}(x, y) _Generic((x) + (y), unsigned: hncp_${name}_unsigned, default: hncp_${name}_int)(x, y)`;
}

/** The built-in functions of HNCP, for scalars. */
const BUILT_INS = {
  print: `static void hncp_print(int count, const long *items) {
      for (int at = 0; at < count; at++) printf("%s%ld", at ? " " : "", items[at]);
      putchar('\\n');
    }
    #define print(...) hncp_print(sizeof((long[]){__VA_ARGS__}) / sizeof(long), (long[]){__VA_ARGS__})`,
  swap: `#define swap(x, y) ({ __auto_type hncp_x = &(x); __auto_type hncp_y = &(y); \\
    __auto_type hncp_old = *hncp_x; *hncp_x = *hncp_y; *hncp_y = hncp_old; })`,
  min: extremum('min', '<'),
  max: extremum('max', '>'),
  abs: `static int hncp_abs(int x) { return x < 0 ? -x : x; }
    #define abs(x) hncp_abs(x)`,
  len: '#define len(array) ((int) (sizeof(array) / sizeof((array)[0])))',
  assert: `#define assert(holds) ((holds) ? (void) 0 : (fputs("error: this assertion failed", stderr), exit(1)))`,
};

export const SKETCH_FLAGS = ['-std=gnu17', '-fwrapv'];

/** A sketch without holes, after the built-in functions that it calls and does not define. */
export function withBuiltIns(text: string): string {
  const has = (pattern: string): boolean => new RegExp(pattern).test(text);
  const wanted = Object.entries(BUILT_INS).filter(
    ([name]) => has(`\\b${name}\\s*\\(`) && !has(`\\b(int|void)\\s+${name}\\s*\\(`),
  );
  const headers = ['#include <stdio.h>', 'void exit(int);'];
  return [...headers, ...wanted.map(([, definition]) => definition), text].join('\n');
}
