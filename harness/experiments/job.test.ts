import { expect, test } from '@jest/globals';
import { sort } from '../tasks/sort.ts';
import { runJob } from './job.ts';

test('a job tests on fresh examples, so remembering the training set is not enough', () => {
  const memory = {
    name: 'memory',
    learn(_, examples) {
      const seen = new Set(examples.map((example) => JSON.stringify(example)));
      return (tests) => tests.filter((example) => seen.has(JSON.stringify(example))).length;
    },
  };
  const task = { ...sort, train: { examples: 100, lengths: [12] } };
  expect(runJob({ method: memory, task, seed: 5, lengths: [12, 16] })).toEqual({
    method: 'memory',
    task: 'sort',
    seed: 5,
    training: { length: 12, accuracy: 1 },
    tests: [
      { length: 12, accuracy: 0 },
      { length: 16, accuracy: 0 },
    ],
  });
});
