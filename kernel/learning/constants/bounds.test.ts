// Proofs that constants are unique rest on these searches, so they are held to trying every value.
import { expect, test } from '@jest/globals';
import { BINARY, INT_MAX, INT_MIN } from '../../core/operators.ts';
import { evaluator } from '../../solver/evaluate.ts';
import { Formulas } from '../../solver/formulas.ts';
import { Random } from '../random.ts';
import { Bounds } from './bounds.ts';
import { halving, lifting } from './branch.ts';
import { simplified, Tape } from './tape.ts';

const OPERATORS = Object.keys(BINARY);
const EDGES = [0, 1, -1, 5, 31, 32, 255, 0x8000, 65535, INT_MAX, INT_MIN];
const ignore = () => undefined;

/** A random formula over the ranges, and the tape that demands its value at `values`. */
function randomTape(random, ranges, values) {
  const formulas = new Formulas();
  const unknowns = ranges.map((range) => formulas.unknown(range));
  const grow = (depth) => {
    if (depth === 0 || random.below(6) === 0) {
      const any = random.below(2 ** (1 + random.below(32)));
      return random.below(3) > 0
        ? random.pick(unknowns)
        : formulas.number(random.pick([...EDGES, any, any]));
    }
    if (random.below(10) === 0) {
      return formulas.conditional(grow(depth - 1), grow(depth - 1), grow(depth - 1));
    }
    return formulas.binary(random.pick(OPERATORS), grow(depth - 1), grow(depth - 1));
  };
  const formula = grow(3);
  const valueAt = (point) => evaluator((unknown) => point[unknowns.indexOf(unknown)])(formula);
  const value = valueAt(values);
  const tape = new Tape(
    simplified([{ formula, value }]),
    (each) => unknowns.indexOf(each),
    '',
    ignore,
  );
  return { tape, fits: (point) => valueAt(point) === value };
}

test('no box is ruled out that holds a solution', () => {
  const random = new Random(1);
  const whole = [
    { low: INT_MIN, high: INT_MAX },
    { low: 0, high: 2 ** 32 - 1 },
  ];
  const refused = [];
  for (let round = 0; round < 10_000; round++) {
    const values = whole.map(({ low }) =>
      random.below(2) ? low + random.below(2 ** 32) : random.below(2 ** random.below(20)),
    );
    const box = values.map((value, at) => {
      const known = random.below(2) * random.below(33);
      const step = 2 ** known;
      const side = (room) => step * Math.floor(Math.min(room, 2 ** random.below(34) - 1) / step);
      return {
        known,
        low: value - side(value - whole[at].low),
        high: value + side(whole[at].high - value),
      };
    });
    if (!new Bounds(false).mayHold(randomTape(random, whole, values).tape, box)) {
      refused.push(round);
    }
  }
  expect(refused).toEqual([]);
});

test('a tape that is compiled finds the values that evaluating its formula does', () => {
  const random = new Random(3);
  const ranges = [0, 1].map(() => ({ low: INT_MIN, high: INT_MAX }));
  for (let round = 0; round < 20; round++) {
    const truth = [random.below(200) - 100, random.below(2 ** 32) + INT_MIN];
    const { tape, fits } = randomTape(random, ranges, truth);
    const first = Array.from({ length: 201 }, (_, at) => at - 100).find((value) =>
      fits([value, truth[1]]),
    );
    expect(tape.seek([-100, truth[1]], 0, 1e6, 1)).toBe(first);
  }
});

test.each([halving, lifting])(
  'a search that says it has given every solution has: %p',
  (method) => {
    const random = new Random(2);
    const ranges = [
      { low: -9, high: 20 },
      { low: 250, high: 270 },
    ];
    const points = Array.from({ length: 30 * 21 }, (_, at) => [
      (at % 30) - 9,
      250 + Math.floor(at / 30),
    ]);
    let complete = 0;
    for (let round = 0; round < 80; round++) {
      const truth = random.pick(points);
      const made = [0, 1, 2].map(() => randomTape(random, ranges, truth));
      const unknowns = ranges.map((range) => ({ range }));
      const solving = method({
        unknowns,
        sample: made.map(({ tape }) => tape),
        spend: ignore,
        *atLeast() {},
      });
      const found = new Set();
      let step = solving.next();
      for (; !step.done; step = solving.next()) if (step.value) found.add(step.value.join());
      const all = new Set(
        points.filter((point) => made.every(({ fits }) => fits(point))).map(String),
      );
      expect([...found].filter((point) => !all.has(point))).toEqual([]);
      expect(found.size).toBeGreaterThanOrEqual(step.value ? all.size : 1);
      complete += Number(step.value);
    }
    expect(complete).toBeGreaterThan(25);
  },
);
