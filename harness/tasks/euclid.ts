// The greatest common divisor of two positive numbers of up to `length` bits.
import { between, naturals } from './draw.ts';
import type { Task } from './task.ts';

export const euclid: Task = {
  name: 'euclid',
  train: { examples: 128, lengths: [4, 5] },
  test: { examples: 32, lengths: [12] },
  example(random, length) {
    const largest = 2 ** length - 1;
    // Without a planted factor, most answers would be 1.
    const factor = between(random, 1, Math.floor(Math.sqrt(largest)));
    const multiple = (): number => factor * between(random, 1, Math.floor(largest / factor));
    const [a, b] = [multiple(), multiple()];
    const divisors = naturals(a + 1).filter((trial) => a % trial === 0 && b % trial === 0);
    return { input: { a, b }, output: { divisor: Math.max(...divisors) } };
  },
};
