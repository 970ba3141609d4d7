// SORT again, for a sketch whose hole ends the inner loop.
import { sort } from './sort.ts';
import type { Task } from './task.ts';

export const insertion: Task = {
  ...sort,
  name: 'insertion',
  train: { examples: 128, lengths: [5] },
  test: { examples: 32, lengths: [64] },
};
