// Accept the words that have an even number of zeros and an even number of ones.
import { bits } from './draw.ts';
import type { Task } from './task.ts';

export const automaton: Task = {
  name: 'automaton',
  train: { examples: 256, lengths: [3, 4, 5, 6, 7, 8, 9, 10] },
  test: { examples: 32, lengths: [63, 64] },
  example(random, length) {
    const word = bits(random, length);
    const isEven = (symbol: number): boolean =>
      word.filter((bit) => bit === symbol).length % 2 === 0;
    return { input: { word }, output: { accepted: Number(isEven(0) && isEven(1)) } };
  },
};
