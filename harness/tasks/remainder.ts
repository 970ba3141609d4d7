// A long decimal number modulo 7, most significant digit first.
import { digits } from './draw.ts';
import type { Task } from './task.ts';

export const remainder: Task = {
  name: 'remainder',
  train: { examples: 256, lengths: [6, 7, 8] },
  test: { examples: 32, lengths: [64] },
  example(random, length) {
    const numeral = digits(random, length);
    const value = BigInt(numeral.join(''));
    return { input: { digits: numeral }, output: { rest: Number(value % 7n) } };
  },
};
