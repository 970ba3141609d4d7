// Building and running C. Starting gcc costs more than compiling a small program, so a batch is built
// as one file, in which each program's names have a suffix of their own.
import { join } from 'node:path';
import { ALLOWANCE, execute, type Exit, exitsOf, inFolder } from './process.ts';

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

const suffixOf = (at: number): string => `_of_${at}_`;

function withOwnNames(text: string, at: number): string {
  const renamed = text.replace(PIECE, (piece, word?: string) =>
    word && !SHARED.test(word) ? word + suffixOf(at) : piece,
  );
  const scoped = ['#pragma GCC diagnostic push', renamed, '#pragma GCC diagnostic pop'];
  return ['#undef _POSIX_C_SOURCE', ...scoped].join('\n');
}

function driverFor(count: number): string {
  const mains = Array.from({ length: count }, (_, at) => `main${suffixOf(at)}`);
  return `
    #include <stdio.h>
    #include <stdlib.h>
    #include <sys/resource.h>
    #include <sys/wait.h>
    #include <unistd.h>
    int main(void) {
      int (*programs[])(void) = {${mains.join(', ')}};
      for (int at = 0; at < ${count}; at++) {
        if (fork() == 0) {
          char out[20], err[20];
          sprintf(out, "%d.out", at);
          sprintf(err, "%d.err", at);
          if (!freopen(out, "w", stdout) || !freopen(err, "w", stderr)) abort();
          setrlimit(RLIMIT_CPU, &(struct rlimit){${ALLOWANCE.cpuSeconds}, ${ALLOWANCE.cpuSeconds}});
          setrlimit(RLIMIT_FSIZE, &(struct rlimit){${ALLOWANCE.bytes}, ${ALLOWANCE.bytes}});
          exit(programs[at]());
        }
        int status;
        wait(&status);
        printf("%d\\n", WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
        fflush(stdout);
      }
    }`;
}

function build(folder: string, flags: readonly string[]): Promise<Exit> {
  return execute('gcc', [...flags, '-pipe', 'program.c'], folder);
}

export const NO_BUILD = 'it does not build';

/** Builds the text as it stands, as a user would, and runs it. */
export function runC(text: string, flags: readonly string[]): Promise<Exit> {
  return inFolder({ 'program.c': text }, async (folder) => {
    const built = await build(folder, flags);
    if (built.status !== 0) return { ...built, status: NO_BUILD };
    return execute('sh', ['-c', `ulimit -t ${ALLOWANCE.cpuSeconds}; exec ./a.out`], folder);
  });
}

/** As `runC` on each. */
export async function runAllC(texts: readonly string[], flags: readonly string[]): Promise<Exit[]> {
  if (texts.length <= 1) return Promise.all(texts.map((text) => runC(text, flags)));
  const whole = [...texts.map(withOwnNames), driverFor(texts.length)].join('\n');
  const exits = await inFolder({ 'program.c': whole }, async (folder) => {
    if ((await build(folder, flags)).status !== 0) return undefined;
    return exitsOf(await execute(join(folder, 'a.out'), [], folder), folder);
  });
  if (exits) {
    return exits.map((exit, at) => ({ ...exit, stderr: exit.stderr.replaceAll(suffixOf(at), '') }));
  }
  // Halving finds the programs that do not build, or not in company.
  const half = texts.length >> 1;
  const first = await runAllC(texts.slice(0, half), flags);
  return [...first, ...(await runAllC(texts.slice(half), flags))];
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
