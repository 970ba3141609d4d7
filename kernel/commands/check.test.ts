import { expect, test } from '@jest/globals';
import { hncp } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { modelOf, rule } from '../../test/support/models.ts';
import { notebookWith } from '../../test/support/notebook.ts';
import { check, explain, exportProgram, parse, run } from '../index.ts';
import { printIr } from '../internal.ts';

const [HOLDS, FAILS, VACUOUS] = [
  'property holds(char c) { assert(c < 128); }\n',
  'property fails(char c, char a[2]) { assert(c + a[1] != 254); }\n',
  'property vacuous(char c) { assume(c > 200); }\n',
];

const SKETCH =
  'int x, y;\nint twice(int x) { return x * ??(0..9); }\nvoid main() { y = twice(x); }\n';
const DOUBLES = 'property doubles(char c) { printf("%d", c); assert(twice(c) == c + c); }\n';

test('the status is 1 if a property fails, or else 3 if one is undecided', () => {
  const folder = scratchFolder({ a: HOLDS, b: HOLDS + VACUOUS, c: VACUOUS + FAILS });
  const [a, b, c] = ['a', 'b', 'c'].map((name) => hncp(['check', name, '--json'], folder));
  expect([a, b, c].map(({ status }) => status)).toEqual([0, 3, 1]);
  expect(JSON.parse(c.stdout).properties).toMatchObject([
    { name: 'vacuous', holds: null, undecided: 'vacuous', reason: { line: 1 } },
    { name: 'fails', holds: false, counterexample: { c: 127, a: [0, 127] }, reason: { line: 2 } },
  ]);
});

test('a notebook trains without examples, and checks the model that it remembers', async () => {
  const { run } = await notebookWith(`%%hncp double\n${SKETCH}${DOUBLES}`);
  expect((await run('%check double')).error).toMatch(/train the sketch first, with %train double$/);
  expect((await run('%train double')).stdout).toMatch(
    /^met 1 of 1 property in .* settled\nhole 1: 2\n/,
  );
  expect((await run('%check double')).stdout).toBe('doubles: holds for all values of (char c)\n');
  expect((await run('%explain double')).error).toBeUndefined();
});

test('runs, IR and exports leave properties out, and the filled sketch keeps them', () => {
  const [plain, program] = [SKETCH, SKETCH + DOUBLES].map((text) => parse(text));
  const model = modelOf(program, rule('2'));
  expect(run(program, { model, input: { x: 4 } })).toMatchObject({
    globals: { x: 4, y: 8 },
    printed: '',
  });
  expect(printIr(program.executable.ir)).toBe(printIr(plain.executable.ir));
  for (const to of ['c', 'python', 'coq', 'riscv64', 'x86-64'] as const) {
    expect(exportProgram(program, { model, to }).text).toBe(
      exportProgram(plain, { model, to }).text,
    );
  }
  expect(check(parse(explain(program, { model }).sketch)).properties[0].holds).toBe(true);
});
