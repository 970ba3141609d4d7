// The largest sum of a run of neighbours, which may be empty.
import { integers } from './draw.ts';
import type { Task } from './task.ts';

export const subarray: Task = {
  name: 'subarray',
  train: { examples: 256, lengths: [2, 3, 4, 5] },
  test: { examples: 32, lengths: [64] },
  example(random, length, purpose) {
    const bound = purpose === 'test' ? 99 : 5;
    const a = integers(random, length, -bound, bound);
    // A run's sum is the difference of two prefix sums.
    const prefixes = [0];
    for (const [place, value] of a.entries()) prefixes.push(prefixes[place] + value);
    const bestEndings = prefixes.map((sum, end) => sum - Math.min(...prefixes.slice(0, end + 1)));
    return { input: { a }, output: { best: Math.max(...bestEndings) } };
  },
};
