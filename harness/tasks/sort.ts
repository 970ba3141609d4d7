// The paper's SORT: put a list of digits in ascending order.
import { digits } from './draw.ts';
import type { Task } from './task.ts';

export const sort: Task = {
  name: 'sort',
  train: { examples: 272, lengths: [2] },
  test: { examples: 32, lengths: [8, 64] },
  example(random, length) {
    const a = digits(random, length);
    return { input: { a }, output: { a: a.toSorted((left, right) => left - right) } };
  },
};
