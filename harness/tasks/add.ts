// The paper's ADD: add two numbers of `length` digits each, least significant digit first.
import type { Example, Random } from '../../kernel/index.ts';
import { digits } from './draw.ts';
import type { Task } from './task.ts';

/** The input sets the carry only if `carryIn` is given. */
export function addition(random: Random, length: number, carryIn?: number): Example {
  const x = digits(random, length);
  const y = digits(random, length);
  const sum: number[] = [];
  let carry = carryIn ?? 0;
  for (let place = 0; place < length; place++) {
    const column = x[place] + y[place] + carry;
    sum.push(column % 10);
    carry = Math.floor(column / 10);
  }
  return {
    input: { x, y, ...(carryIn !== undefined && { carry: carryIn }) },
    output: { sum, carry },
  };
}

export const add: Task = {
  name: 'add',
  train: { examples: 320, lengths: [2] },
  test: { examples: 32, lengths: [8, 64] },
  example: (random, length) => addition(random, length),
};
