// The paper's ADD: add two numbers of `length` digits each, least significant digit first.
import type { Example, Random } from '../../kernel/index.ts';
import { digits } from './draw.ts';
import type { Task } from './task.ts';

export function columnSum(
  x: readonly number[],
  y: readonly number[],
  carry = 0,
): { sum: number[]; carry: number } {
  const sum = x.map((digit, place) => {
    const column = digit + y[place] + carry;
    carry = Math.floor(column / 10);
    return column % 10;
  });
  return { sum, carry };
}

/** The input sets the carry only if `carryIn` is given. */
export function addition(random: Random, length: number, carryIn?: number): Example {
  const x = digits(random, length);
  const y = digits(random, length);
  return {
    input: { x, y, ...(carryIn !== undefined && { carry: carryIn }) },
    output: columnSum(x, y, carryIn),
  };
}

export const add: Task = {
  name: 'add',
  train: { examples: 320, lengths: [2] },
  test: { examples: 32, lengths: [8, 64] },
  example: (random, length) => addition(random, length),
};
