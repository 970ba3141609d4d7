// Merge two increasing lists, and say of each item which side has it.
import { between, naturals, shuffled } from './draw.ts';
import type { Task } from './task.ts';

export const diff: Task = {
  name: 'diff',
  train: { examples: 128, lengths: [3, 4] },
  test: { examples: 32, lengths: [64] },
  example(random, length, purpose) {
    const values = naturals(purpose === 'test' ? 4 * length + 1 : 10);
    const subset = (size: number): number[] =>
      shuffled(random, values)
        .slice(0, size)
        .sort((first, second) => first - second);
    const left = subset(length);
    const right = subset(between(random, 1, length));
    const items = values.filter((value) => left.includes(value) || right.includes(value));
    const sides = items.map((item) => (!right.includes(item) ? -1 : left.includes(item) ? 0 : 1));
    const spare = Array<null>(left.length + right.length - items.length).fill(null);
    return {
      input: { left, right },
      output: { side: [...sides, ...spare], item: [...items, ...spare], count: items.length },
    };
  },
};
