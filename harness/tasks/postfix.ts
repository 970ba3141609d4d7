// The value of an expression in postfix notation with `length` operators.
import type { Random } from '../../kernel/index.ts';
import type { Task } from './task.ts';

/** The tokens below this one are numbers. */
const FIRST_OPERATOR = 10;

const OPERATORS: readonly ((left: number, right: number) => number)[] = [
  Math.imul,
  Math.min,
  (left, right) => (left + right) | 0,
  Math.max,
  (left, right) => (left - right) | 0,
];

function expression(random: Random, operators: number): { tokens: number[]; value: number } {
  if (operators === 0) {
    const value = random.below(FIRST_OPERATOR);
    return { tokens: [value], value };
  }
  const onTheLeft = random.below(operators);
  const left = expression(random, onTheLeft);
  const right = expression(random, operators - 1 - onTheLeft);
  const operator = random.below(OPERATORS.length);
  return {
    tokens: [...left.tokens, ...right.tokens, FIRST_OPERATOR + operator],
    value: OPERATORS[operator](left.value, right.value),
  };
}

export const postfix: Task = {
  name: 'postfix',
  train: { examples: 256, lengths: [2, 3, 4] },
  test: { examples: 32, lengths: [24] },
  example(random, length) {
    const { tokens, value } = expression(random, length);
    return { input: { tokens }, output: { value } };
  },
};
