// The dense engine against the exact one.
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseIr } from '../../../test/support/behaviour.ts';
import { LANGUAGE_SUITE } from '../../../test/support/language-suite.ts';
import { modelOf, network, rule, table } from '../../../test/support/models.ts';
import { HncpError, renderDiagnostic } from '../../diagnostics/diagnostics.ts';
import { parse } from '../../language/parse.ts';
import { run } from '../run.ts';
import { loadTensorFlow } from '../tensorflow.ts';
import { runDense } from './run.ts';

/** All that a user could see of a run. */
async function observe(engine, program, options = {}) {
  const chunks: Uint8Array[] = [];
  const printed = () => Buffer.concat(chunks).toString();
  try {
    const done = await engine(program, { ...options, write: (bytes) => chunks.push(bytes) });
    return { ...done, printed: printed() };
  } catch (error) {
    if (!(error instanceof HncpError)) throw error;
    return { error: renderDiagnostic(error.diagnostic), printed: printed() };
  }
}

async function expectAgreement(program, options = {}) {
  const seen = await observe(runDense, program, options);
  const exact = await observe(run, program, options);
  // The dense engine gives no hint with a fault.
  expect(seen).toEqual({ ...exact, error: exact.error?.replace(/\n {2}hint: it may be NULL/, '') });
  return seen;
}

describe('the language suite', () => {
  const TOO_LARGE = [
    'beyond-c/open-arithmetic',
    'c/deep-calls',
    'c/integer-types',
    'c/literals',
    'c/programs',
    'c/texts',
    'c/wrapping',
    'faults/endless-recursion',
    'faults/local-arrays-overflow',
  ].map((name) => `${name}.hncp`);

  test.each(LANGUAGE_SUITE)('$name', async ({ name, text, input }) => {
    const program = parse({ name, text });
    if (TOO_LARGE.includes(name)) {
      await expect(runDense(program, { input })).rejects.toThrow('the dense engine cannot run');
    } else await expectAgreement(program, { input });
  });
});

describe('random programs', () => {
  const drawn = (fixed, ...gaps) =>
    fc.tuple(...gaps).map((values) => String.raw({ raw: fixed }, ...values));
  const oneOf = (words: string) => fc.constantFrom(...words.split(' '));
  const leaf = oneOf('0 1 2 3 -2 a b g row[1] row[a&1] grid[b&1][g&1] row[a]');
  const operator = oneOf('+ - * / % & | ^ >> < <= > >= == != && ||');
  const term = fc.oneof(
    leaf,
    drawn`(${leaf} ${operator} ${leaf})`,
    drawn`(${oneOf('- ~ ! abs down')}(${leaf}))`,
    drawn`${oneOf('min max')}(${leaf}, ${leaf} << 1)`,
  );
  const simple = fc.oneof(
    drawn`${oneOf('a b g row[b&1] grid[1][a&1]')} = (${term} ${operator} ${term}) % 7;`,
    drawn`print(${term} ? ${term} : ${oneOf('a++ --g')});`,
    drawn`swap(${oneOf('a row[0]')}, ${oneOf('b grid[0][1]')});`,
  );
  const statement = fc.oneof(
    drawn`if (${term}) ${simple} else ${simple}`,
    drawn`for (int i = 0; i < 2; i++) { int t[2]; t[i] += ${term}; ${simple} print(t); }`,
    drawn`switch (${term}) { case 0: ${simple} case 1: break; default: ${simple} }`,
  );
  const programs = drawn`int g = -1, row[3] = {2, -3};
    int down(int n) { return n <= 0 ? n : down(n - 2) + 1; }
    int f(int a, int b) { int grid[2][2] = {{1}, {-2, 3}}; ${statement} ${statement} return ${term}; }
    int main() { return f(${oneOf('0 1 2')}, ${oneOf('-1 0 3')}); }`;

  test('do what they do on the exact engine', async () => {
    const errors = [];
    for (const text of fc.sample(programs, 30)) {
      errors.push((await expectAgreement(parse(text))).error);
    }
    expect(errors).toContain(undefined);
    expect(errors.some(Boolean)).toBe(true);
  });
});

const PAIR = parse(`int a[2], n;
  <% observe(a[0], a[1]); decoder(choose(swap(a[0], a[1]), nop)) %>;
  print(a);
  <% n = observe(a[1]); decoder(choose(-2..5)) %>;`);

test.each([
  ['rules', modelOf(PAIR, rule('p < q'), rule('p - 5')), undefined],
  ['tables', modelOf(PAIR, table([3, 1, 0]), table([3, -1])), undefined],
  [
    'networks',
    modelOf(
      PAIR,
      network(
        [
          [0, 0],
          [4, 4],
        ],
        [0, 1],
      ),
      network([[0], [4]], [-2, 5]),
    ),
    undefined,
  ],
  ['a table that lacks the entry', modelOf(PAIR, rule('0'), table([2, 0])), 'no example reached'],
  ['no model', undefined, 'there is no model'],
])('holes are filled by %s, with or without skipping', async (_, model, fault) => {
  for (const literal of [false, true]) {
    const { error } = await expectAgreement(PAIR, { model, literal, input: { a: [3, 1] } });
    expect(error).toEqual(fault && expect.stringContaining(fault));
  }
});

test.each([
  'int f(int n) { int t[2]; t[n & 1] = n; return n ? f(n - 1) - t[1] : 0; } int main() { return f(1); }',
  'int x = -3; for (int i = 0; i < 2; i++) print(x /= 2); print(5 % x);',
])('the literal algorithm gives the same: %s', async (text) => {
  await expectAgreement(parse(text), { literal: true });
});

test("IR may halt within a call, where its caller's values are no result", async () => {
  const halting = (body) => parseIr(`.start\nPUSH 4\nCALL f\nHALT\n.function f\n${body}\nHALT`);
  expect((await expectAgreement(halting('NEXT'))).result).toBe(null);
  expect((await expectAgreement(halting('PUSH -6'))).result).toBe(-6);
});

test.each([
  ['int x = 70;\nx = x * x;', /:2:.*the value 4900 does not fit.*at most 4,096 columns/],
  ['int x = 3000;\nx = -x;', /:2:.*the value -3000 does not fit.*from -3000 to 3000/],
  ['int a[1000000];', /take 1,000,000 cells/],
  ['while (1);', /more than 100,000 instructions/],
  ['int f() { return f(); } f();', /R holds more than 1,024 values/],
  ['int a[4000]; while (1) a[0] = 1;', /its matrices hold .* in one run/],
  [`int a[3000] = {${'1,'.repeat(20)}};`, /allows only 29 instructions in one block/],
])('what is too large is refused: %s', async (text, message) => {
  expect((await observe(runDense, parse(text))).error).toMatch(message);
});

test('a run can be stopped, and no run leaves a tensor behind', async () => {
  const { tf } = await loadTensorFlow();
  const before = tf.memory().numTensors;
  let patience = 5;
  const checkpoint = () => {
    if (patience-- === 0) throw new Error('enough');
  };
  const program = parse('int n = 9; while (n) n--; print(1 / n);');
  await expect(runDense(program, { checkpoint })).rejects.toThrow('enough');
  await expect(runDense(program)).rejects.toThrow('division by zero');
  await runDense(parse('print(1);'), { literal: true });
  expect(tf.memory().numTensors).toBe(before);
});
