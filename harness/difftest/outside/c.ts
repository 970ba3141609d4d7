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
  alone: (text) => ({ 'program.c': text }),
  together: (texts, driver) => ({ 'program.c': [...texts.map(withOwnNames), driver].join('\n') }),
};

export function runC(text: string, flags: readonly string[]): Promise<Exit> {
  return buildAndRun(C_FILES.alone(text), flags, HOST);
}

export function runAllC(texts: readonly string[], flags: readonly string[]): Promise<Exit[]> {
  return buildAndRunAll(texts, C_FILES, flags, HOST);
}

/** The built-in functions of HNCP, for scalars. */
const BUILT_INS = {
  print: `static void hncp_print(int count, const int *items) {
      for (int at = 0; at < count; at++) printf("%s%d", at ? " " : "", items[at]);
      putchar('\\n');
    }
    #define print(...) hncp_print(sizeof((int[]){__VA_ARGS__}) / sizeof(int), (int[]){__VA_ARGS__})`,
  swap: `static void hncp_swap(int *x, int *y) { int old = *x; *x = *y; *y = old; }
    #define swap(x, y) hncp_swap(&(x), &(y))`,
  min: `static int hncp_min(int x, int y) { return x < y ? x : y; }
    #define min(x, y) hncp_min(x, y)`,
  max: `static int hncp_max(int x, int y) { return x > y ? x : y; }
    #define max(x, y) hncp_max(x, y)`,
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
