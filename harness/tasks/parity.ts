// Whether an odd number of bits are set.
import { bits } from './draw.ts';
import type { Task } from './task.ts';

export const parity: Task = {
  name: 'parity',
  train: { examples: 128, lengths: [32, 33] },
  test: { examples: 32, lengths: [255, 256] },
  example(random, length) {
    const word = bits(random, length);
    const ones = word.filter((bit) => bit === 1).length;
    return { input: { bits: word }, output: { odd: ones % 2 } };
  },
};
