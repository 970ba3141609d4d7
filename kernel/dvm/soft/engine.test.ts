import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { sumOverChoices } from '../../../harness/difftest/soft/sum-over-choices.ts';
import { randomChances } from '../../../harness/difftest/soft/trial.ts';
import { parse } from '../../language/parse.ts';
import { Random } from '../../learning/random.ts';
import { Sequences } from '../../learning/sequences.ts';
import { SoftLoss } from '../../learning/soft-loss.ts';
import { Binder } from '../binding.ts';
import { SoftEngine } from './engine.ts';

const TURN_LIMIT = 40;

function drawChances(seed) {
  const random = new Random(seed);
  return randomChances(() => 0.2 + random.fraction());
}

function prepare({ sketch, input = {}, output }) {
  const program = parse(sketch);
  const options = { turnLimit: TURN_LIMIT };
  return {
    record: (chances, merges) =>
      new SoftLoss(program, { input, output }, chances, { ...options, merges }),
    trueLoss: (chances) =>
      sumOverChoices([...new Sequences(program, input, options).all()], output, chances).value,
  };
}

/** Of a sketch whose one hole has the outcomes 0 and 1. */
function gateCount({ sketch, input = {}, output }) {
  const { executable } = parse(sketch);
  const odds = { probabilities: Float64Array.of(0.5, 0.5), row: () => 0, outcomes: () => [0, 1] };
  const engine = new SoftEngine(executable, odds);
  engine.record(new Binder(executable).bindAll([{ input, output }])[0], TURN_LIMIT);
  return engine.gateCount;
}

// Where `lossless` is set, nothing that merging forgets is used again.
const CASES = {
  'a chain of values': {
    lossless: true,
    sketch: `int bits[4], odd;
      for (int i = 0; i < 4; i++) <% odd = observe(odd, bits[i]); decoder(choose(0, 1)) %>;`,
    input: { bits: [1, 0, 1, 1] },
    output: { odd: 1 },
  },
  'an action that sees the tuple that chose it': {
    lossless: true,
    sketch: `int x, y, z;
      <% x = observe(); decoder(choose(0..2)) %>;
      <% y = observe(); decoder(choose(1..3)) %>;
      <% z = observe(x, y); decoder(choose(+, -, *, max)) %>;`,
    output: { x: 1, z: 2 },
  },
  'an uncertain branch': {
    lossless: true,
    sketch: `int d, out;
      <% d = observe(); decoder(choose(0..4)) %>;
      if (d > 2 || d == 0) out = d * 2; else out = d + 5;`,
    output: { out: 6 },
  },
  'a branch on two uncertain elements': {
    lossless: true,
    sketch: `int a[2];
      <% observe(); decoder(manipulate(a[0]: 0..2, a[1]: 0..2)) %>;
      if (a[0] > a[1]) swap(a[0], a[1]);`,
    output: { a: [0, 2] },
  },
  'an uncertain loop bound': {
    lossless: true,
    sketch: `int n, total;
      <% n = observe(); decoder(choose(0..4)) %>;
      for (int i = 0; i < n; i++) total += i;`,
    output: { total: 3 },
  },
  'a loop that a hole may prolong for ever': {
    lossless: true,
    sketch: `int count;
      for (int go = 1; go; count++) <% go = observe(count % 3); decoder(choose(0, 1)) %>;`,
    output: { count: 4 },
  },
  'an uncertain index, which may be out of bounds': {
    lossless: true,
    sketch: `int a[3] = {5, 6, 7}, at[1], out;
      <% at[0] = observe(); decoder(choose(-1..3)) %>;
      out = a[at[0]];
      a[at[0]] = 9;`,
    output: { out: 6, a: [5, 9, 7] },
  },
  'an uncertain row and column': {
    lossless: true,
    sketch: `int grid[2][3];
      int pick(int k) { int r; <% r = observe(k); decoder(choose(0..2)) %>; return r; }
      grid[pick(0)][pick(1)] = 1;`,
    output: {
      grid: [
        [0, 0, 0],
        [0, 1, 0],
      ],
    },
  },
  'a divisor that may be zero, and an assertion': {
    lossless: true,
    sketch: `int d[1], out;
      <% d[0] = observe(); decoder(choose(-1..3)) %>;
      out = 6 / d[0];
      assert(out != 2);`,
    output: { out: 3 },
  },
  'recursion of uncertain depth': {
    lossless: true,
    sketch: `int out;
      int depth(int k) {
        int local[2] = {k, 1}, stop;
        <% stop = observe(k); decoder(choose(0, 1)) %>;
        return stop || k == 4 ? 0 : depth(k + 1) + local[1];
      }
      out = depth(0);`,
    output: { out: 2 },
  },
  'positions that an earlier test has ruled out': {
    lossless: true,
    sketch: `int left[2], right[2], item[4];
      for (int i = 0, j = 0, from; i < 2 || j < 2; ) {
        if (j == 2) from = 0;
        else if (i == 2) from = 1;
        else <% from = observe(left[i], right[j]); decoder(choose(0, 1)) %>;
        item[i + j] = from ? right[j] : left[i];
        if (from) j++; else i++;
      }`,
    input: { left: [1, 4], right: [2, 3] },
    output: { item: [1, 2, 3, 4] },
  },
  'a switch on an uncertain value': {
    lossless: true,
    sketch: `int out, k;
      <% k = observe(); decoder(choose(0..3)) %>;
      switch (k) { case 0: out += 1; case 1: out += 2; break; default: out = 2; }`,
    output: { out: 2 },
  },
  'swaps of uncertain neighbours': {
    sketch: `int a[4];
      for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < 3; i++) <% observe(a[i], a[i + 1]); decoder(choose(swap, nop)) %>;`,
    input: { a: [3, 1, 2, 0] },
    output: { a: [1, 0, 2, 3] },
  },
  'orderings of three': {
    sketch: `int a[4];
      for (int i = 0; i < 2; i++)
        <% observe(a[i], a[i + 1], a[i + 2]); decoder(permute(a[i], a[i + 1], a[i + 2])) %>;`,
    input: { a: [3, 1, 2, 0] },
    output: { a: [1, 0, 2, 3] },
  },
  'two values that depend on each other': {
    sketch: `int run, best, a[3];
      for (int i = 0; i < 3; i++) {
        <% run = observe(run, a[i]); decoder(choose(a[i], run + a[i])) %>;
        <% best = observe(best, run); decoder(choose(best, run)) %>;
      }`,
    input: { a: [2, -1, 3] },
    output: { best: 4 },
  },
};

describe.each(Object.entries(CASES))('%s', (_, given) => {
  const { record, trueLoss } = prepare(given);
  const forSomeChances = (check) =>
    fc.assert(
      fc.property(fc.integer(), (seed) => check(drawChances(seed))),
      { numRuns: 3 },
    );

  test('the loss is the sum over all sequences of choices', () => {
    forSomeChances((chances) => {
      const expected = trueLoss(chances);
      expect(expected).toBeGreaterThan(0.01);
      expect(expected).toBeLessThan(50);
      for (const merges of given.lossless ? [false, true] : [false]) {
        expect(record(chances, merges).gradient().loss).toBeCloseTo(expected, 9);
      }
    });
  });

  test.each([true, false])('the gradient agrees with finite differences, merging: %s', (merges) => {
    forSomeChances((chances) => {
      const recorded = record(chances, merges);
      const slopes = recorded.gradient().slopes.flat();
      expect(slopes.some((slope) => Math.abs(slope) > 0.01)).toBe(true);
      const entries = recorded.questions.flatMap(({ key, outcomes }) =>
        outcomes.map((_, position) => ({ key, position })),
      );
      const lossAt = ({ key, position }, shift) => {
        const shifted = (question) =>
          chances(question).map((chance, at) =>
            question.key === key && at === position ? chance + shift : chance,
          );
        return record(shifted, merges).gradient().loss;
      };
      for (let at = 0; at < entries.length; at += 1 + (entries.length >> 5)) {
        const difference = (lossAt(entries[at], 1e-6) - lossAt(entries[at], -1e-6)) / 2e-6;
        expect(slopes[at]).toBeCloseTo(difference, 5);
      }
    });
  });

  test('a circuit serves other odds as well as a new run would', () => {
    const [recorded, others] = [record(drawChances(1), true), drawChances(2)];
    const { loss } = recorded.gradient(others);
    expect(loss).not.toBeCloseTo(recorded.gradient().loss, 5);
    expect(loss).toBeCloseTo(record(others, true).gradient().loss, 9);
  });
});

test('what no hole influences leaves nothing on the tape', () => {
  const gatesFor = (turns) => {
    const sketch = `int total, out;
      for (int i = 0; i < ${turns}; i++) total += i % 3;
      <% out = observe(total); decoder(choose(0, 1)) %>;`;
    return gateCount({ sketch, output: { out: 1 } });
  };
  expect(gatesFor(30)).toBe(gatesFor(1));
});

test('merging keeps the tape linear where the sequences of choices are exponential', () => {
  const gatesFor = (length) => {
    const sketch = `int bits[1], count;
      for (int i = 0; i < len(bits); i++) <% count = observe(count, bits[i]); decoder(choose(0, 1 - count)) %>;`;
    const input = { bits: Array(length).fill(1) };
    return gateCount({ sketch, input, output: { count: 1 } });
  };
  expect(gatesFor(32)).toBeLessThan(2.2 * gatesFor(16));
});

test('past its caps a run keeps its whole weight', () => {
  // 729 values of `code` steer the branch: far more states than are kept apart.
  const sketch = `int out, last, code;
    for (int i = 0; i < 6; i++) {
      <% last = observe(i); decoder(choose(0..2)) %>;
      code = 3 * code + last;
    }
    if (code >= 0) out = 1;`;
  const chances = drawChances(1);
  const certain = prepare({ sketch, output: { out: 1 } }).record(chances, true);
  expect(certain).toMatchObject({ isCrowded: true, isPruned: false });
  expect(certain.gradient().loss).toBeCloseTo(0, 9);
  const { record, trueLoss } = prepare({ sketch, output: { last: 2 } });
  expect(record(chances, true).gradient().loss).toBeCloseTo(trueLoss(chances), 9);
});

test.each([
  ['a call', 'out = same(count);'],
  ['another loop', 'for (int i = 0; i < 3; i++) out = count;'],
])('a path that has used up its turns does not stop those merged with it at %s', (_, rest) => {
  const sketch = `int count, out;
    int same(int x) { return x; }
    for (int go = 1; go; count++) <% go = observe(); decoder(choose(0, 1)) %>;
    ${rest}`;
  const recorded = prepare({ sketch, output: { out: 2 } }).record(() => [0.25, 0.75], true);
  expect(recorded.gradient().loss).toBeCloseTo(-Math.log(0.75 * 0.25), 9);
});

test.each([1e-80, 0])('several conditions of probability %d leave the gradient finite', (rare) => {
  const sketch = `int v[4], t[2], out;
    for (int i = 0; i < 4; i++) <% v[i] = observe(); decoder(choose(0..3)) %>;
    out = t[v[0] & 1] + t[v[1] & 1] + t[v[2] & 1] + t[v[3] & 1] + v[0] + v[1] + v[2] + v[3];`;
  const { record, trueLoss } = prepare({ sketch, output: { out: 2 } });
  const chances = () => [0.5, rare, 0.5, rare];
  // Training comes to such probabilities with a circuit that it recorded earlier.
  for (const recorded of [record(chances, true), record(drawChances(1), true)]) {
    const { loss, slopes } = recorded.gradient(chances);
    expect(loss).toBeCloseTo(trueLoss(chances), 9);
    expect(slopes.flat().filter((slope) => !Number.isFinite(slope))).toEqual([]);
  }
});
