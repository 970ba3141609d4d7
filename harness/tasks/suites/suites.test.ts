// Each task has an exact answer: a filling of its sketch that gets its examples right.
import { expect, test } from '@jest/globals';
import { Binder } from '../../../kernel/dvm/binding.ts';
import { ExactEngine } from '../../../kernel/dvm/exact/engine.ts';
import { parse } from '../../../kernel/index.ts';
import { drawExamples, sketchOf } from '../task.ts';
import { ACCEPTORS } from './acceptors.ts';
import { SUITE_TASKS } from './suites.ts';

const constants = (...values) => values.map((value) => () => value);

/** A row for each line or gate from `first` on, with a digit for each hole. */
const listing = (first, ...rows) =>
  [...rows[0]].map((_, hole) => (line) => Number(rows[line - first][hole]));

const tables = ({ next, accepts }) => [
  (state, letter) => next[letter][state],
  (state) => accepts[state],
];

/** For each task, what each hole answers to the values that it observes. */
const FILLINGS = {
  'turing-invert': [(_, seen) => [1, 0, 2][seen], () => 1, (_, seen) => [1, 1, 0][seen]],
  'turing-prepend': [(state) => state - 1, () => 1, (_, seen) => [1, 2, 0][seen]],
  'circuit-shift': listing(0, '2123', '0033', '2131', '2232'),
  'circuit-full-adder': listing(0, '2013', '0010', '2321', '0322', '1020'),
  'block-access': listing(1, '6100022', '1000033', '6000044', '7100000'),
  'block-decrement': listing(1, '6001120', '2101033', '7010044', '1000011'),
  'assembly-access': listing(1, '61000', '10000', '60000', '71000'),
  'assembly-list-k': listing(
    1,
    ...'60000 11010 80008 11010 61010 20000 91003 61010 70100'.split(' '),
  ),
  'dfa-16': tables(ACCEPTORS[0]),
  'dfa-64': tables(ACCEPTORS[1]),
  'lowest-bit-off': [(a) => a & (a - 1)],
  'lowest-zero': [(a) => ~a & (a + 1)],
  'lowest-run-off': [(a) => ((a | (a - 1)) + 1) & a],
  'same-top-bit': [(a, b) => Number((a ^ b) >>> 0 <= (a & b) >>> 0)],
  'floor-average': [(a, b) => (a & b) + ((a ^ b) >>> 1)],
  'swap-bytes': [(a) => ((a & 255) << 8) | ((a >>> 8) & 255)],
  'max-of-5': [(...all) => all.reduce((a, b) => (a > b ? a : b))],
  'median-of-3': [(a, b, c) => Math.max(Math.min(a, b), Math.min(Math.max(a, b), c))],
  minutes: [(a, b) => 60 * a + b],
  affine: [(a, b) => 37 * a - 12 * b + 1000],
  fahrenheit: [(a) => (((a * 9) / 5) | 0) + 32],
  'small-generator': [(a) => (a * 421 + 1663) % 2003],
  crc16: constants(0x3d65, 0x1d0f, 0xa55a),
  adler: constants(65521, 1),
  generator: constants(22695477, 2531011),
  sensor: constants(165, 10, -40),
  tariff: constants(12570, 50270, 19, 42),
  decimal: tables({
    next: ['222445', '553555', '155555', '555555'].map((row) => [...row].map(Number)),
    accepts: [0, 0, 1, 0, 1, 0],
  }),
};

test.each(SUITE_TASKS)('$name has a filling that gets all its examples right', (task) => {
  const { executable } = parse(sketchOf(task));
  const filling = FILLINGS[task.name];
  expect(executable.decisions).toHaveLength(filling.length);
  const policy = (decision, observed) => {
    const { length } = executable.decisions[decision].hole.observed;
    return filling[decision](...observed.slice(0, length)) | 0;
  };
  const drawn = ['train', 'test'].flatMap((purpose) => drawExamples(task, purpose, 1));
  const examples = new Binder(executable).bindAll(drawn);
  const engine = new ExactEngine(executable, {});
  expect(examples.filter((example) => !engine.explains(example, policy, 1e5))).toHaveLength(0);
  expect(new Set(drawn.map(({ output }) => JSON.stringify(output))).size).toBeGreaterThan(1);
});
