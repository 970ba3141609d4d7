import { describe, expect, test } from '@jest/globals';
import { madeUpRun, runReaching } from '../../test/support/results.ts';
import { atLeast, atMost, exactly } from './bounds.ts';
import { COLLAPSE } from './collapse.ts';
import { EXAMPLES_NEEDED, paperCount, SAMPLES_NEEDED } from './examples-needed.ts';
import { genOf } from './generalization.ts';
import { runsOf } from './runs.ts';

describe('Gen', () => {
  test.each([
    ['is a lower bound when no length fails', { 2: 1, 4: 1, 128: 1 }, atLeast(64)],
    ['passes 95 of 100 and fails 94', { 2: 1, 3: 95 / 100, 4: 94 / 100 }, exactly(1.5)],
    ['ignores a pass that follows a failure', { 2: 1, 4: 1, 8: 0.9, 16: 1 }, exactly(2)],
    ['is 0 when the shortest length fails', { 2: 0.5, 4: 1 }, exactly(0)],
  ])('%s', (_, accuracies, gen) => {
    expect(genOf(madeUpRun(accuracies))).toEqual(gen);
  });

  test('is relative to the training length', () => {
    expect(genOf(runReaching(24, { trainingLength: 8 }))).toEqual(exactly(3));
  });
});

test.each([
  ['at the first length below 10%', { 8: 1, 10: 0.98, 12: 0.79, 16: 0.03, 24: 0 }, exactly(2)],
  ['only once it stays there', { 8: 1, 12: 0.09, 16: 0.1, 24: 0 }, exactly(3)],
  ['beyond the tests, if the last is above it', { 8: 1, 16: 0, 32: 0.5 }, atLeast(4)],
])('accuracy collapses %s', (_, accuracies, multiple) => {
  expect(COLLAPSE.read([madeUpRun(accuracies, { trainingLength: 8 })])[0].value).toEqual(multiple);
});

describe('the examples needed', () => {
  const ladders = (reaches: number[][], fields = {}) =>
    reaches.flatMap((ladder, seed) =>
      ladder.map((reach, step) =>
        runReaching(reach, { seed, examples: 10 * 2 ** step, ...fields }),
      ),
    );
  const needs = (runs, measure = EXAMPLES_NEEDED) => measure.read(runs).map(({ value }) => value);

  test("are the fewest that reach the typical seed's best, and a bound at the ladder's ends", () => {
    const runs = ladders([
      [2, 32, 32],
      [32, 32, 128],
      [2, 4, 8],
    ]);
    expect(needs(runs)).toEqual([exactly(20), atMost(10), atLeast(40)]);
  });

  test('count a size only if every larger one succeeds too', () => {
    const runs = ladders([
      [32, 2, 32, 32],
      [32, 32, 32, 2],
    ]);
    expect(needs(runs)).toEqual([exactly(40), atLeast(80)]);
    expect(needs(runs.toReversed())).toEqual([atLeast(80), exactly(40)]);
  });

  test('are not few for a method that never learns', () => {
    expect(needs(ladders([[0, 0, 0]]))).toEqual([atLeast(40)]);
  });

  test("follow the paper's formulas for NPI alone", () => {
    const count = (fields) => paperCount(runReaching(2, { examples: 5, lengths: [8], ...fields }));
    expect(count({ method: 'npi' })).toBe(((8 * 7) / 2) * 5);
    expect(count({ method: 'npi', task: 'add' })).toBe(10 * 8 * 5);
    expect(count({ method: 'npi', lengths: [4, 2] })).toBe(6 + 1 + 6 + 1 + 6);
    expect(count({ method: 'seq2seq' })).toBe(5);
    const runs = ladders([[2, 32, 32]], { method: 'npi', lengths: [4] });
    expect(needs(runs, SAMPLES_NEEDED)).toEqual([exactly(120)]);
  });
});

test("a failed regimen takes its seed out of the method's others, which would stand in for it", () => {
  const job = (method, length) => {
    const sample = { examples: 10, lengths: [length] };
    return { method, task: 'sort', seed: 1, settings: {}, trainings: [sample], tests: [sample] };
  };
  const jobs = [job('ours', 2), job('rival', 2), job('rival', 8)];
  const runs = runsOf(jobs, (each) => (each === jobs[2] ? undefined : [{ accuracies: [1] }]));
  expect(runs.map(({ method }) => method)).toEqual(['ours']);
});

test("a failed job is no score, and takes its seed's other jobs with it", () => {
  const jobs = [1, 2].flatMap((seed) =>
    [10, 20].map((examples) => ({
      method: 'hncp',
      task: 'sort',
      seed,
      settings: {},
      trainings: [{ examples, lengths: [2] }],
      tests: [{ examples: 100, lengths: [8] }],
    })),
  );
  const runs = runsOf(jobs, (job) =>
    job === jobs[0] ? undefined : [{ examples: job.trainings[0].examples, accuracies: [0.5] }],
  );
  expect(runs).toMatchObject([
    { seed: 2, examples: 10, tests: [{ length: 8, accuracy: 0.5 }] },
    { seed: 2, examples: 20 },
  ]);
});
