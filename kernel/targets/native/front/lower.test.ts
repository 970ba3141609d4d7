import { expect, test } from '@jest/globals';
import { describeProcessors, expectedEnding, runNative } from '../../../../test/support/exports.ts';
import { LANGUAGE_SUITE } from '../../../../test/support/language-suite.ts';
import { modelOf, table } from '../../../../test/support/models.ts';
import { parse } from '../../../language/parse.ts';
import { exportProgram, nativeStages } from '../../export.ts';

function minorOf(text, options = {}) {
  const [minor] = nativeStages(parse(text), { to: 'riscv64', ...options }).stages;
  return { run: minor.run!, listing: minor.print().join('\n') };
}

const checksIn = (text, options?) => minorOf(text, options).listing.match(/ {4}hncp\.fail/g) ?? [];

test.each(LANGUAGE_SUITE.filter(({ name }) => /faults\/(?!endless)/.test(name)))(
  '$name names the line that the run names',
  ({ name, text, input, expected: { fault } }) => {
    expect(minorOf({ name, text }, { input }).run().stderr).toBe(
      `${name.split('/')[1]}:${fault!.line}: error: ${fault!.message}\n`,
    );
  },
);

test("a table's refusal names the line of its hole", () => {
  const text = 'int x = 5, y;\n\n<% y = observe(x); decoder(id(0..9)) %>;';
  const { run, listing } = minorOf(text, { model: modelOf(parse(text), table([1, 2], [2, 7])) });
  expect(run().stderr).toMatch(/^sketch:3: error: .* has no answer for x = 5/);
  expect(listing).toContain('local constants hole1_table[2] = {2, 7}');
});

test.each([
  'int m[2][2]; print(1, m[1], 2, m[2], 3);',
  'int m[2][0]; print(m[2], 1); assert(0);',
  'int f(int n) { return n ? f(n - 1) : 0; } int main() { print(1); print(f(249999)); }',
])('%s stops just where the run does', (text) => {
  const { printed, error } = expectedEnding(text);
  expect(minorOf(text).run()).toEqual({
    stdout: printed,
    stderr: `sketch:1: error: ${error}\n`,
    status: 1,
  });
});

test('only the checks that may fail are kept, and none if unchecked', () => {
  const loop = (last) => `int a[8], n; for (int i = 0; i < ${last}; i++) a[i] = n / (i + 1);`;
  expect(checksIn(loop(8))).toHaveLength(0);
  expect(checksIn(loop(9))).toHaveLength(1);
  const risky = 'int a[8]; int f(int n) { assert(n); return a[n] / f(n - 1); }';
  expect(checksIn(risky)).toHaveLength(4);
  expect(checksIn(risky, { unchecked: true })).toHaveLength(0);
});

test('sparse data is listed as it is written, and read as the run reads it', () => {
  const text = 'int grid[3][4] = {[2][1] = 5, 6, [0][2] = 7}; print(grid);';
  const { run, listing } = minorOf(text);
  expect(listing).toContain('grid[12] = {[2] = 7, [9] = 5, 6}');
  expect(run().stdout).toBe(expectedEnding(text, { printGlobals: false }).printed);
});

test('a program gets only the support that it uses', () => {
  const supportOf = (text) => minorOf(text).listing.match(/(?<=function hncp\.)\w+/g);
  expect(supportOf('int x; x++;')).toEqual(['start']);
  expect(supportOf('int a[2]; print(a);')).toEqual(['start', 'print_cells']);
});

test('a switch of 300 labels finds each within ten tests', () => {
  const labels = Array.from(
    { length: 300 },
    (_, at) => `case ${((at * 7) % 300) * 3 - 450}: return ${at};`,
  );
  const text = `int f(int x) { switch (x) { ${labels.join(' ')} } return -1; }
    for (int x = -460; x < 460; x++) print(f(x));`;
  const { run, listing } = minorOf(text);
  expect(run().stdout).toBe(expectedEnding(text, { printGlobals: false }).printed);
  const blocks = listing
    .split('\n\n')[1]
    .split(/^L\d+:$/m)
    .slice(1);
  const testsFrom = (label) => {
    const targets = [...blocks[label].matchAll(/L(\d+)/g)].map(([, target]) => testsFrom(target));
    return Math.max(0, ...targets) + Number(targets.length === 2);
  };
  expect(testsFrom(0)).toBeLessThanOrEqual(10);
});

describeProcessors('the symbols', (to) => {
  test("take nothing from the C library, whose names are the sketch's too", async () => {
    const text = `int errno = 1, stdout = 2, environ = 3, program_invocation_name[1], _start, _end, write;
      int printf(int n) { return n ? printf(n - 1) : 4; }
      int pause() { return 5; } int dprintf() { return 6; } int malloc() { return 7; }
      int memset() { int cells[99]; return cells[98]; } int exit() { return 8; }
      print(errno, stdout, environ, program_invocation_name, printf(3), pause(), memset());
      print(1 / write);`;
    const program = exportProgram(parse(text), { to }).text;
    expect(await runNative(to, { 'program.s': program })).toEqual(expectedEnding(text));
  });

  test('nor do they in a static link', async () => {
    const names = 'setlocale strlen strcmp strchr memchr raise _itoa_word _quicksort write index';
    const text = names
      .split(' ')
      .map((name, at) => `int ${name}() { print(${at}); } ${name}();`)
      .join('\n');
    const program = exportProgram(parse(text), { to }).text;
    expect(await runNative(to, { 'program.s': program }, ['-static'])).toEqual(
      expectedEnding(text, { printGlobals: false }),
    );
  });

  test('hold even the sparsest initialiser from the start', async () => {
    const text = 'int far[1100000] = {[1099998] = 9, [2] = 5, 0, 6, [2] = 4};';
    const caller = `int printf(const char *, ...); extern int far[1100000];
      int main(void) { for (int at = 0; at < 1100000; at++) if (far[at]) printf("%d:%d ", at, far[at]); }`;
    const program = exportProgram(parse(text), { to }).text;
    expect(program.length).toBeLessThan(5000);
    const { printed } = await runNative(to, { 'program.s': program, 'caller.c': caller });
    expect(printed).toBe('2:4 4:6 1099998:9 ');
  });

  test('serve C without the start having run', async () => {
    const text = `#define n 2
      int a[n], last = len(a) - 1;
      int div(int by) { static int calls = 10; return a[last] / by + calls++; }
      int main() { print(0); }`;
    const caller = `int printf(const char *, ...), div_(int), main_(void);
      int main(void) { printf("%d\\n", div_(2)); main_(); return div_(0); }`;
    const program = exportProgram(parse(text), { to, input: { a: [1, 2, 8] } }).text;
    expect(await runNative(to, { 'program.s': program, 'caller.c': caller })).toEqual({
      printed: '14\n0\n',
      status: 1,
      error: 'division by zero',
    });
  });
});
