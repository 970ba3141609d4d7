import { expect, test } from '@jest/globals';
import { parse } from '../language/parse.ts';
import { SoftLoss } from './soft-loss.ts';

const program = parse('int x, y; <% y = observe(x); decoder(id) %>; y = 6 / y;');
const example = { input: { x: 5 }, output: { y: 3 } };
const values = [0, 2, 3];

test('it gives what was asked, the weight that did not fault, the loss and its slopes', () => {
  const recorded = new SoftLoss(program, example, () => [0.5, 0.125, 0.375], { values });
  expect(recorded.questions).toMatchObject([{ decision: 0, observed: [5], outcomes: values }]);
  expect(recorded.weight).toBe(0.5);
  expect(recorded.gradient()).toEqual({ loss: -Math.log(0.125), slopes: [[0, -8, 0]] });
});

test.each([
  [[0.5, 0.5], { values }, 'of decision 0 at (5) must be 3 numbers of 0 or more'],
  [[0.5, NaN, 0.5], { values }, 'must be 3 numbers'],
  [[1], {}, 'hole 1 (y) has no range'],
])('the probabilities %j with %j are refused', (row, options, message) => {
  expect(() => new SoftLoss(program, example, () => row, options)).toThrow(message);
});
