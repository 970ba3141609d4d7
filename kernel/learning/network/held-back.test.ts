import { expect, test } from '@jest/globals';
import { corrupted, learnNoisy, overlapping } from '../../../test/support/noisy.ts';

const transform = 'transform(linear(16), tanh());';

test.each([
  ['no layers', overlapping(3)],
  ['a hidden layer', { ...overlapping(2), transform }],
])('with %s, it stops within two points of the best on overlapping classes', (_, task) => {
  const { accuracyOfAnswers, explained } = learnNoisy(task, 400, { learner: 'network' });
  expect(accuracyOfAnswers).toBeGreaterThan(0.83);
  expect(explained).toBeLessThan(360);
});

test.each([
  ['a slanted border', corrupted(2, 0, (a, b) => Number(3 * a > 2 * b + 40))],
  ['a disc', { ...corrupted(2, 0, (a, b) => Number(Math.hypot(a - 50, b - 50) < 39)), transform }],
  ['a remainder', corrupted(10, 0, (a, b) => (a + b) % 10)],
])('clean examples of %s are all explained', (_, task) => {
  const { accuracy, explained } = learnNoisy(task, 400, { learner: 'network' });
  expect(explained).toBe(400);
  expect(accuracy).toBeGreaterThan(0.94);
});

test('random outputs are fitted, and the held-back examples show that it was by heart', () => {
  const draw = (random) => [random.below(1000), random.below(1000), random.below(10)];
  const task = { width: 2, decoder: 'choose(0..9)', transform, draw };
  const { evidence, explained } = learnNoisy(task, 60, { learner: 'network' });
  expect(explained).toBe(60);
  expect(evidence.heldBack.examples).toBe(12);
  expect(evidence.heldBack.correct).toBeLessThan(6);
});
