// The digit that makes a number pass Luhn's test when it is appended.
import { digits, naturals } from './draw.ts';
import type { Task } from './task.ts';

/** Double every second digit from the right. All the digits then add up to a multiple of 10. */
function isValid(numeral: readonly number[]): boolean {
  const doubled = numeral.toReversed().map((digit, place) => (place % 2 === 1 ? 2 * digit : digit));
  return [...doubled.join('')].reduce((sum, digit) => sum + Number(digit), 0) % 10 === 0;
}

export const luhn: Task = {
  name: 'luhn',
  train: { examples: 256, lengths: [2, 3, 4, 5] },
  test: { examples: 32, lengths: [15, 64] },
  example(random, length) {
    const numeral = digits(random, length);
    const check = naturals(10).findIndex((digit) => isValid([...numeral, digit]));
    return { input: { digits: numeral }, output: { check } };
  },
};
