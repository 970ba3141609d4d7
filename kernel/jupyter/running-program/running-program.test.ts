import { describe, expect, test } from '@jest/globals';
import { notebookWith } from '../../../test/support/notebook.ts';
import { wholeOf } from '../../diagnostics/source.ts';
import { link } from './link.ts';
import { RunningProgram } from './running-program.ts';

const COUNTER = 'int next() { static int count = 10; return count++; }';
const TALLY = '#define N 2\nint tally() { static int t[N] = {5}; return t[0]++; }';
const BYTE = 'typedef unsigned char byte;';
const LOW = 'int low(int n) { byte b = n; return b; }';
const NEXT = 'int next() { static byte b = 255; return ++b; }';
const TWICE = '#define TWICE(x) (2 * (x))';
const MAKE = `#define ONE(f) int f() { static int n; return ++n; }
#define MAKE(f, g) ONE(f) ONE(g)`;

describe('the last cell gives', () => {
  test.each<[string, string[], string | undefined]>([
    ['an expression', ['6 * 7'], '42'],
    ['zero', ['0'], '0'],
    ['nothing after a semicolon', ['6 * 7;'], undefined],
    ['nothing when empty', ['// only this'], undefined],
    ['nothing for a void call', ['void f() {}', 'f()'], undefined],
    ['the same under %%hncp', ['int x = 2;', '%%hncp\nx + 1'], '3'],
    ['a variable as the cells left it', ['int x = 1, y = x + 1;', 'x += y;', 'x'], '3'],
    ['a variable that was set to 0', ['int x = 1;', 'x = 0;', 'x'], '0'],
    ['a change made by a kept function', ['int x; void up() { x++; }', 'up(); up();', 'x'], '2'],
    ['names that differ by case', ['int n = 1, N = 2;', '10 * n + N'], '12'],
    ['an array', ['int a[] = {3, 1, 2};', 'swap(a[0], a[1]); a'], '[1, 3, 2]'],
    ['a grid', ['int g[2][2] = {{1, 2}, {3, 4}};', 'g'], '[[1, 2], [3, 4]]'],
    ['a row', ['int i, g[2][2] = {{1, 2}, {3, 4}};', 'g[++i]'], '[3, 4]'],
    ['an element', ['int g[2][2] = {{1, 2}, {3, 4}};', 'g[1][0]'], '3'],
    ['the width of a grid without rows', ['int g[0][3];', 'sizeof g[0]'], '12'],
    ['a const', ['const int c = 7;', 'c'], '7'],
    ['a new const', ['const int c = 7;', 'const int c = 8;', 'c'], '8'],
    ['a kept variable named by extern', ['int x = 4;', 'extern int x;', 'x'], '4'],
    ['a variable of another shape', ['int a[2]; int f() { return a[0]; }', 'int a = 5;', 'a'], '5'],
    ['a function in place of a variable', ['int f = 1;', 'int f() { return 2; }', 'f()'], '2'],
    ['a variable in place of a function', ['f() { return 2; }', 'int f = 1;', 'f'], '1'],
    ['a macro in place of a variable', ['int N = 1; f() { return N; }', '#define N 2\nf()'], '2'],
    [
      'a variable in place of a macro',
      ['#define N 2\nf() { return N; }', 'int N = 1;', 'f()'],
      '1',
    ],
    [
      'the new function through an old caller',
      ['f() { return 1; } g() { return f(); }', 'f() { return 2; }', 'g()'],
      '2',
    ],
    [
      'a function that was promised, through its caller',
      ['int g(int); f() { return g(2); }', 'int g(int n) { return 3 * n; }', 'f()'],
      '6',
    ],
    [
      'a caller written between a prototype and its function',
      ['int g(int n);', 'f(int n) { return n ? g(n) : 7; }', 'f(0)'],
      '7',
    ],
    ['a built-in after its prototype', ['int abs(int);', 'abs(-2)'], '2'],
    ['a kept function after its prototype', ['f() { return 1; }', 'int f();', 'f()'], '1'],
    [
      'the new macro through an old function',
      ['#define N 2\n#define M (N + 1)\nf() { return M; }', '#define N 5', 'f()'],
      '6',
    ],
    ['an array of its old size', ['#define N 2\nint a[N];', '#define N 3', 'a'], '[0, 0]'],
    [
      'a new array of the new size',
      ['#define N 2\nint a[N];', '#define N 1\nint a[N];', 'a'],
      '[0]',
    ],
    ['a macro of a header', ['#include <limits.h>', 'INT_MAX'], '2147483647'],
    ['no macro after #undef', ['#define N 2', '#undef N', '#ifdef N\n1\n#else\n0\n#endif'], '0'],
    ['a variable that a macro hid for a while', ['int x = 1;', '#define x 2\n#undef x', 'x'], '1'],
    ['a static that went on counting', [COUNTER, 'next();', 'next();', 'next()'], '12'],
    ['a static that was reset with its function', [COUNTER, 'next();', COUNTER, 'next()'], '10'],
    [
      'a static beside a global of its name',
      [COUNTER, 'next();', 'int count = 1; next() + count'],
      '12',
    ],
    ['a static array', [TALLY, 'tally();', 'tally()'], '6'],
    ['a resized static array', [TALLY, 'tally();', '#define N 3\ntally()'], '5'],
    ["main's result", ['int main() { return 3; }'], '3'],
    ['an array after main', ['int a[1]; int main() { a[0] = 4; return 3; }\na'], '[4]'],
    ['a main that ran only once', ['int runs; void main() { runs++; }', '1', 'runs'], '1'],
    ['a main that was called again', ['int runs; void main() { runs++; }', 'main(); runs'], '2'],
    ['a static function after a prototype', ['static f() { return 1; }', 'int f(); f()'], '1'],
    ['an unsigned variable', ['unsigned u = -1;', 'u'], '4294967295'],
    ['an unsigned array', ['unsigned a[] = {-1, 2};', 'a'], '[4294967295, 2]'],
    ['a narrow variable that wrapped', ['unsigned char c = 255;', 'c++;', 'c'], '0'],
    ['a text', ['char s[9] = "hé\\n";', "s[0] = 'H'; s"], '"Hé\\n"'],
    ['rows of text', ['char s[2][3] = {"ab", "c"};', 's'], '["ab", "c"]'],
    ['characters that are no text', ['char s[] = {1, 0, 2}, t[] = {-1};', 's'], '[1, 0, 2]'],
    ['characters that are no UTF-8', ['char s[] = {-1};', 's'], '[-1]'],
    ['bytes as numbers', ['unsigned char s[] = "a";', 's'], '[97, 0]'],
    ['a type of a header', ['#include <stdint.h>', 'uint8_t b = UINT8_MAX - 1;', 'b += 3'], '1'],
    [
      'a header twice',
      ['#include <stdbool.h>', '#include <stdbool.h>\nbool b = 7;', 'b + true'],
      '2',
    ],
    ['NULL', ['#include <stddef.h>', 'int no(int *p) { return p == NULL; }', 'no(NULL)'], '1'],
    ['a typedef', [BYTE, '(byte) 257'], '1'],
    ['a new typedef through an old function', [BYTE, LOW, 'typedef int byte;', 'low(257)'], '257'],
    ['the same in one cell', [BYTE, LOW, 'typedef int byte; low(257)'], '257'],
    ['a variable of its old type', [BYTE, 'byte b;', 'typedef int byte;', 'b = 257'], '1'],
    ['a variable in place of a type', [BYTE, 'int byte = 3;', 'byte * 2'], '6'],
    ['a type in place of a variable', ['int byte;', BYTE, 'sizeof(byte)'], '1'],
    [
      'an array by a typedef',
      ['#define N 2\ntypedef int row[N];', '#undef N', 'row r; r'],
      '[0, 0]',
    ],
    [
      'a prototype with a typedef',
      [BYTE, 'byte g(byte);', 'f() { return 0 && g(1); }', 'f()'],
      '0',
    ],
    ['an enum', ['enum state { OFF, ON = 4 };', 'enum state s = ON;', 's + ON'], '8'],
    ['a new enum', ['enum { A, B }; f() { return B; }', 'enum { B = 7 };', 'f() + A'], '7'],
    ['a constant in place of a variable', ['int A; f() { return A; }', 'enum { A = 2 }; f()'], '2'],
    ['a constant in place of a macro', ['#define A 1', 'enum { A = 2 };', 'A'], '2'],
    ['a function in place of a constant', ['enum { f };', 'int x = f(); f() { return 2; } x'], '2'],
    ['a typed variable in place of a macro', [BYTE, '#define N 1', 'byte N = 258;', 'N'], '2'],
    ['a macro as a type', ['#define T char', 'unsigned T c = 258;', 'c'], '2'],
    [
      'a macro with parameters',
      [TWICE, 'f() { return TWICE(2); }', '#define TWICE(x) x', 'f()'],
      '2',
    ],
    [
      'a function in place of such a macro',
      [TWICE, 'int TWICE(int x) { return x; }', 'TWICE(1)'],
      '1',
    ],
    [
      'a pasted name',
      ['#define AT(n) v_##n\nint AT(1) = 5;', 'int AT(2) = 1;', 'AT(1) + v_2'],
      '6',
    ],
    [
      'functions that a macro made',
      [MAKE, 'MAKE(up, on)', 'up(); up(); on();', '10 * up() + on()'],
      '32',
    ],
    ['a static that changed its type', [BYTE, NEXT, 'next();', 'typedef int byte; next()'], '256'],
    ['a narrow static', [BYTE, NEXT, 'next();', 'next()'], '1'],
    [
      'a change through a pointer',
      ['int x, a[2]; void set(int *p, int b[]) { *p = 3; b[1] = 4; }', 'set(&x, a);', 'x + a[1]'],
      '7',
    ],
    ['a pointer in a block', ['int a[2];', '{ int *p = a; *++p = 5; }', 'a'], '[0, 5]'],
  ])('%s', async (_, cells, result) => {
    const { run } = await notebookWith(...cells.slice(0, -1));
    expect(await run(cells.at(-1)!)).toMatchObject({ result, error: undefined });
  });
});

test('a cell can be run twice', async () => {
  const cell = `#define N 2\nconst int k = 3; int a[N] = {1};\n${COUNTER}\na[1] += k + next(); a`;
  const { run } = await notebookWith(cell);
  expect(await run(cell)).toMatchObject({ result: '[1, 13]', error: undefined });
});

test('a long array is cut short', async () => {
  const { run } = await notebookWith('int a[1500];');
  expect((await run('a')).result).toMatch(/^\[(0, ){1000}… 500 more\]$/);
});

test('printf works in a kept function', async () => {
  const { run } = await notebookWith(
    '#include <stdio.h>\nvoid show(const char *s) { static int n; printf("%02x %s|", ++n, s); }',
    'char name[] = "b"; show("a");',
  );
  expect((await run('show(name); puts("c");')).stdout).toBe('02 b|c\n');
});

test('a cell with ?? is a sketch, but not one with ?? in a text', async () => {
  const { run } = await notebookWith();
  expect((await run('int x, y; void main() { y = ??(x); }')).stdout).toBe('a sketch with 1 hole\n');
  expect((await run('puts("what??");')).stdout).toBe('what??\n');
});

test('what is printed is decoded as UTF-8', async () => {
  const { run } = await notebookWith();
  const { stdout } = await run(
    'putchar(32); for (int i = 0; i < 9000; i++) putchar(195), putchar(169);',
  );
  expect(stdout).toBe(` ${'é'.repeat(9000)}`);
});

test.each([
  ['a fault', 'x = 2; next(); int y; f() { return 9; }\n#undef N\n1 / y', Infinity],
  ['an interrupt', 'x = 2; next(); int y; f() { return 9; }\n#undef N\nwhile (1);', 3],
])('%s leaves the notebook as it was', async (_, code, patience) => {
  const { run } = await notebookWith(`#define N 4\nint x = 1; f() { return 3; }\n${COUNTER}`);
  expect((await run(code, patience)).error).toBeDefined();
  expect((await run('print(x, f(), N, next());')).stdout).toBe('1 3 4 10\n');
  expect((await run('y')).error).toContain("'y' is not declared");
});

test.each([
  ['a fault in a kept function', 'at(5)', 'In[1]:3:', 'index 5 is out of bounds'],
  ['a line under %%hncp', '%%hncp\nnope', 'In[2]:2:1', "'nope' is not declared"],
  ['an unfinished cell', 'at(0); if (1)', 'In[2]:1:', 'found the end'],
  ['an unclosed brace', '{ at(0);', 'In[2]:1:1', 'never closed'],
  ['a function that the cell broke', 'int table; at(0)', 'In[1]:3:', "'table' is not an array"],
  ['a function that is only promised', 'void g(int); g(1);', 'In[2]:1:6', "'g' was called, but no"],
  ['a pointer', 'int *p = table;', 'In[2]:1:5', 'cannot last from cell to cell'],
  ['a float', 'float x[2]; x', 'In[2]:1:7', 'a plain cell does not have'],
  ['a pointer by a typedef', 'typedef int *P; P p;', 'In[2]:1:19', 'cannot last from cell to cell'],
  ['a pointer out of its array', '{ int *p = table; p[2]; }', 'In[2]:1:19', 'out of bounds'],
  ['a misspelt variable', 'tabel[0]', 'In[2]:1:1', "did you mean 'table'?"],
  ['a misspelt function', 'att(0)', 'In[2]:1:1', "did you mean 'at'?"],
  ['a change to a const', 'limit = 1;', 'In[2]:1:1', "'limit' is const"],
  ['a row that is not there', 'grid[2]', 'In[2]:1:1', 'index 2 is out of bounds'],
  ['a row without a number', 'grid[print()]', 'In[2]:1:6', 'gives no value'],
  ['an array that is only extern', 'extern int other[2]; other', 'In[2]:1:', 'other'],
])('%s is pointed at', async (_, code, place, message) => {
  const { run } = await notebookWith(
    'int table[2], grid[2][2]; const int limit = 2;\nint at(int i) {\n  return table[i];\n}',
  );
  const { error } = await run(code);
  expect(error?.startsWith(place)).toBe(true);
  expect(error).toContain(message);
});

test('a cell is linked only with what it needs', () => {
  const program = new RunningProgram();
  const spanOf = (text: string) => wholeOf({ name: 'cell', text });
  for (let n = 0; n < 50; n++) {
    const text = `#define M${n} ${n}\nint v${n}; int f${n}() { return v${n} + M${n}; }`;
    program.attempt(spanOf(text), {}).keep();
  }
  expect(link(spanOf('1 + 1'), program.definitions).tree.statements).toHaveLength(1);
  expect([...link(spanOf('f7()'), program.definitions).used.keys()]).toEqual(['f7', 'v7', 'M7']);
});
