import { expect, test } from '@jest/globals';
import { jobResult } from '../../test/support/results.ts';
import { generalization, genOf } from './generalization.ts';

test.each([
  ['is a lower bound when no length fails', { 2: 1, 4: 1, 128: 1 }, 64, true],
  ['passes 95 of 100 and fails 94', { 2: 1, 3: 95 / 100, 4: 94 / 100 }, 1.5, false],
  ['ignores a pass that follows a failure', { 2: 1, 4: 1, 8: 0.9, 16: 1 }, 2, false],
  ['is 0 when the shortest length fails', { 2: 0.5, 4: 1 }, 0, false],
])('Gen %s', (_, accuracies, gen, isLowerBound) => {
  expect(genOf(jobResult(accuracies))).toEqual({ gen, isLowerBound });
});

test('Gen is relative to the training length', () => {
  const training = { length: 8, accuracy: 1 };
  expect(genOf(jobResult({ 8: 1, 24: 1, 32: 0 }, { training })).gen).toBe(3);
});

test("each length has a row with its accuracy and the job's Gen", () => {
  expect(generalization.rows(jobResult({ 2: 1, 4: 0.4 }))).toMatchObject([
    { length: 2, accuracy: 1, gen: 1, gen_is_lower_bound: false },
    { length: 4, accuracy: 0.4, gen: 1, gen_is_lower_bound: false },
  ]);
});

test('the summary gives every seed, the lower median and the lower bounds', () => {
  const { lines } = generalization.summarise([
    jobResult({ 2: 1, 8: 1, 32: 1 }, { seed: 1 }),
    jobResult({ 2: 0, 8: 0, 32: 0 }, { seed: 2 }),
    jobResult({ 2: 1, 8: 1, 32: 1 }, { seed: 3 }),
    jobResult({ 2: 1, 8: 1, 32: 0 }, { seed: 4 }),
    jobResult({ 2: 1, 8: 1, 32: 1 }, { task: 'add' }),
  ]);
  expect(lines).toEqual([
    'hncp on sort: median Gen 4 (by seed: ≥ 16, 0, ≥ 16, 4)',
    'hncp on add: median Gen ≥ 16 (by seed: ≥ 16)',
    '≥ marks a lower bound: no tested length failed',
  ]);
});
