// SORT again, for a sketch that orders three neighbours at a time.
import { sort } from './sort.ts';
import type { Task } from './task.ts';

export const windows: Task = {
  ...sort,
  name: 'windows',
  train: { examples: 1024, lengths: [3, 4] },
  test: { examples: 32, lengths: [32] },
};
