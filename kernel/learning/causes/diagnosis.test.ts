import { expect, test } from '@jest/globals';
import { textOf } from '../../diagnostics/source.ts';
import { printIr } from '../../dvm/ir/print-ir.ts';
import {
  type Example,
  HncpError,
  parse,
  Random,
  readExamples,
  train,
  type TrainOptions,
} from '../../index.ts';
import { LEARNER_NAMES } from '../train.ts';
import type { Cause } from './cause.ts';

function examplesOf(count: number, outputOf: (a: number[]) => Example['output']): Example[] {
  const random = new Random(5);
  return Array.from({ length: count }, () => {
    const a = [0, 0, 0, 0].map(() => random.below(8));
    return { input: { a }, output: outputOf(a) };
  });
}

function trained(sketch: string, examples: Example[], options: TrainOptions = {}) {
  let spent = 0;
  const training = train(parse(sketch), examples, {
    ...options,
    onProgress: (progress) => (spent = progress.spent),
  });
  return { ...training, spent, first: training.causes[0] };
}

function refusal(sketch: string, examples: Example[]): Cause {
  const onProgress = (): never => {
    throw new Error('the training began');
  };
  try {
    train(parse(sketch), examples, { onProgress });
  } catch (error) {
    if (!(error instanceof HncpError)) throw error;
    return error.diagnostic as Cause;
  }
  throw new Error('the sketch was not refused');
}

const FARE = 'int zone, month, child, fare;\n<% fare = observe(zone); decoder(id) %>;';
const FARES = readExamples({
  name: 'fares.csv',
  text: 'input.zone,input.month,input.child,output.fare\n1,3,0,4\n1,3,1,2\n2,5,0,8\n2,5,1,4\n',
});

const rises = (start: string, test: string, seen: string): string => `int a[4], up[3];
  for (int i = ${start}; ${test}; i++) <% up[i] = observe(${seen}); decoder(choose(0, 1)) %>;`;
const RISES = examplesOf(40, (a) => ({ up: [0, 1, 2].map((i) => +(a[i + 1] > a[i])) }));

const total = (start: number, range: string): string => `int a[4], total;
  for (int i = ${start}; i < 4; i++) { int part; <% part = observe(a[i]); decoder(choose(${range})) %>; total += part; }`;
const TOTALS = examplesOf(60, (a) => ({ total: a.reduce((sum, value) => sum + (value >> 1), 0) }));

test.each(LEARNER_NAMES)(
  'a proven conflict names its examples, and ends the learner %s',
  (learner) => {
    const { first, spent } = trained(FARE, FARES, { learner });
    expect(first).toMatchObject({ kind: 'observation', edit: { text: 'zone, child' } });
    expect(first.message).toMatch(/^lines 2 and 3 of fares.csv show hole 1 .*'child'/);
    expect(textOf(first.span!)).toMatch(/^<% fare/);
    expect(spent).toBeLessThan(0.15);
  },
);

test('a neighbouring element is tried, though the sketch never mentions it', () => {
  const { first } = trained(rises('0', 'i < 3', 'a[i]'), RISES);
  expect(first).toMatchObject({ kind: 'observation', edit: { text: 'a[i], a[i + 1]' } });
});

test('a program read from IR gets the proof without a mend', () => {
  const ir = parse({ name: 'fare.ir', text: printIr(parse(FARE).executable.ir) });
  const [first] = train(ir, FARES, { budget: 0.01 }).causes;
  expect(first).toMatchObject({ kind: 'observation', span: { source: { name: 'fare.ir' } } });
  expect(first.edit).toBeUndefined();
});

test('an output that no hole can change is named, with the bound that keeps it so', () => {
  const { first } = trained(rises('1', 'i < 3', 'a[i], a[i + 1]'), RISES);
  expect(first).toMatchObject({ kind: 'unreachable', edit: { text: 'i = 0' } });
  expect(first.message).toContain('can change up[0]');
});

test('a range is widened by all that it lacks', () => {
  const sketch = 'int a[4], top; <% top = observe(a[0]); decoder(id(0..4)) %>;';
  const { first } = trained(
    sketch,
    examplesOf(40, (a) => ({ top: a[0] })),
  );
  expect(first).toMatchObject({ kind: 'range', edit: { text: '0..7' } });
  expect(first.message).toContain('cannot give 5, 6 or 7');
});

test('a bound is found where the output is only a total', () => {
  const { first } = trained(total(1, '0..9'), TOTALS, { budget: 0.15 });
  expect(first.edit?.text).toBe('i = 0');
});

test('a hole that no example reaches is named', () => {
  const sketch = 'int a[4], top; if (a[0] > 9) <% top = observe(a[0]); decoder(id) %>;';
  const { causes } = trained(
    sketch,
    examplesOf(9, (a) => ({ top: a[0] })),
    { budget: 0.01 },
  );
  expect(causes.map(({ kind }) => kind)).toEqual(['unreachable', 'unreached']);
});

test('a sure fault is an error before any training', () => {
  const cause = refusal(rises('0', 'i <= 3', 'a[i], a[i+1]'), RISES);
  expect(cause).toMatchObject({ kind: 'fault', edit: { text: 'i < 3' } });
  expect(cause.message).toMatch(/^'a\[i \+ 1\]' fails whatever the holes do: index 4/);
  expect(cause.notes![0].message).toContain('example 1');
});

test('the mend for a fault is right on long examples too', () => {
  const sketch = `int a[1], odd;
    for (int i = 0; i <= len(a); i++) <% odd = observe(odd, a[i]); decoder(choose(0, 1)) %>;`;
  const examples = [0, 1].map((bit) => ({
    input: { a: Array(3000).fill(bit) },
    output: { odd: 0 },
  }));
  expect(refusal(sketch, examples).edit?.text).toBe('i < len(a)');
});

test('a fault is sure if every choice leads to it in some way', () => {
  const sketch = 'int a[4], top, k; <% k = observe(); decoder(choose(4..6)) %>; top = a[k];';
  expect(
    refusal(
      sketch,
      examplesOf(5, () => ({ top: 1 })),
    ).message,
  ).toContain('4 or 5 or 6');
});

test('a fault that nearly every choice leads to is no error', () => {
  const sketch = 'int a[4], top, k; <% k = observe(); decoder(choose(3..60)) %>; top = a[k];';
  expect(
    trained(
      sketch,
      examplesOf(9, (a) => ({ top: a[3] })),
    ).causes,
  ).toEqual([]);
});

test.each([3, 20])('one example that faults among %d is not blamed on the sketch', (count) => {
  const sketch = 'int n, big; <% big = observe(60 / n); decoder(choose(0, 1)) %>;';
  const examples = Array.from({ length: count }, (_, n) => ({
    input: { n },
    output: { big: +(n < 6) },
  }));
  const { misses, first } = trained(sketch, examples, { budget: 0.05 });
  expect(misses.map(({ index }) => index)).toEqual([0]);
  expect(first).toMatchObject({
    kind: 'fault',
    hint: expect.stringContaining('check that example'),
  });
});

test('a few wrong examples keep the short rule, and no edit is blamed', () => {
  const noisy = RISES.map(({ input, output }, index) => ({
    input,
    output: {
      up: (output.up as number[]).map((up, at) => (index % 14 === 0 && at === 1 ? 1 - up : up)),
    },
  }));
  const { misses, causes } = trained(rises('0', 'i < 3', 'a[i], a[i + 1]'), noisy, { budget: 0.2 });
  expect(misses.map(({ index }) => index)).toEqual([0, 14, 28]);
  expect(causes.map(({ kind }) => kind)).toEqual(['exceptions']);
});

test('a right sketch with too small a budget is not blamed', () => {
  const { causes } = trained(total(0, '0..3'), TOTALS, { budget: 1e-5 });
  expect(causes.map(({ kind }) => kind)).toEqual(['search']);
});

test('of two examples that clash, neither is taken for a slip', () => {
  const program = parse('int x, y; <% y = observe(x / 10); decoder(choose(0, 1)) %>; y = y > 0;');
  const examples = [1, 2].map((x) => ({ input: { x }, output: { y: x - 1 } }));
  const unmendable = { ...program, sketch: undefined };
  expect(train(unmendable, examples, { budget: 0.01 }).causes[0].kind).toBe('observation');
});
