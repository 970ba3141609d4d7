import { execFileSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { expectedEnding, runC } from '../../../test/support/exports.ts';
import { describeWith } from '../../../test/support/programs.ts';
import { exportProgram, parse } from '../../index.ts';
import { FEATURES } from './reserved.ts';
import { HEADERS } from './support.ts';

const exported = (text, options = {}) => exportProgram(parse(text), { to: 'c', ...options }).text;

test('a program that needs no support has none, and keeps its macros and comments', () => {
  const text = `// Squares.
    #define n 4
    int a[n];
    void main() {
      // Each in turn.
      for (int i = 0; i < n; i++) a[i] = (i & 255) * (i & 255);
    }`;
  expect(exported(text)).toBe(`// Exported by HNCP from sketch.
//
// Squares.

#define n 4

static int a[n];

int main(void) {
    // Each in turn.
    for (int i = 0; i < n; i++) a[i] = (i & 255) * (i & 255);
    return 0;
}
`);
});

test.each([
  [
    'for (int i = 1; i <= n; i++) x = a[i - 1] / i;',
    'for (int i = 1; i <= n; i++) x = a[i - 1] / i;',
  ],
  ['for (int i = 0; i <= n; i++) x += a[i];', 'x = add(x, AT(a, i));'],
  ['for (int i = 0; i <= x; i++) y = i;', 'i = add(i, 1)'],
  ['y = y % x;', 'y = modulo(y, NONZERO(x));'],
  ['a[x++] = y;', 'AT(a, x) = y;\n    x++;'],
  ['y = x + x++;', 'int operand = x;'],
])('%s spends only what it needs', (statement, expected) => {
  expect(exported(`#define n 4\nint a[n], x, y; ${statement}`)).toContain(expected);
});

test('--unchecked leaves out the checks and keeps the wrapping', () => {
  const text = exported('int a[2], x; assert(x); a[x] += 1;', { unchecked: true });
  expect(text).toContain('a[x] = add(a[x], 1);');
  expect(text).not.toContain('fail');
});

describeWith('gcc', 'with gcc', () => {
  test('a sketch may use any name that the headers have', async () => {
    const input = [FEATURES, ...Object.keys(HEADERS).map((name) => `#include <${name}>`)].join(
      '\n',
    );
    const headers = execFileSync('gcc', ['-O2', '-E', '-P', '-dD', '-'], {
      input,
      encoding: 'utf8',
    });
    const isName = (word) => {
      try {
        return parse(`int ${word};`).core.globals[0].name === word;
      } catch {
        return false;
      }
    };
    const names = [...new Set(headers.match(/\b(?!__)[A-Za-z_]\w*/g))].filter(isName);
    const text = `int ${names.join(', ')}; void deep(int i) { if (i) deep(abs_(i) - 1); } int abs_(int i) { return i; } deep(3); assert(1);`;
    expect(names).toContain('fopen');
    expect(await runC(exported(text, { printGlobals: true }), [])).toEqual(expectedEnding(text));
  });

  test('a fault names the line of the export', async () => {
    const text = exported('int a[1]; a[1] = 0;');
    const line = text.split('\n').findIndex((each) => each.includes('AT(a, 1) = 0')) + 1;
    expect((await runC(text.replace(': error: ', ' '))).error).toContain(
      `program.c:${line} index 1`,
    );
  });
});
