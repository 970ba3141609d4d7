import { expect, test } from '@jest/globals';
import { Random } from '../../../kernel/index.ts';
import { loadTensorFlow } from '../../../kernel/internal.ts';
import { crossEntropy, likeliest, NONE, oneHot } from './classes.ts';
import { fit } from './fit.ts';
import { Linear } from './linear.ts';
import { Lstm } from './lstm.ts';
import { Weights } from './weights.ts';

const { tf } = await loadTensorFlow();

/** Learns to say the first of two classes once it has read the second. */
function learnToRecall(seed: number, steps: number) {
  const weights = new Weights(tf, new Random(seed));
  const lstm = new Lstm(weights, 2, 6, 1);
  const writer = new Linear(weights, 6, 2);
  const rows = [0, 0, 1, 1, 0, 1, 0, 1].map((value) => [value]);
  const logits = () => writer.apply(lstm.run(oneHot(tf, rows, [2]), lstm.start(4)).outputs);
  const fitted = fit(weights, {
    steps,
    rate: 0.1,
    loss: () => crossEntropy(tf, logits(), [NONE, NONE, NONE, NONE, 0, 0, 1, 1]),
    checkEvery: 10,
    hasConverged: (meanLoss) => meanLoss < 0.05,
  });
  const recalled = tf.tidy(() => likeliest(tf, logits())).slice(4);
  const values = weights.matrices.map((matrix) => matrix.arraySync());
  weights.dispose();
  return { ...fitted, recalled, values };
}

test('training stops once it has converged, and leaves no tensor behind', () => {
  const before = tf.memory().numTensors;
  const { converged, steps, recalled } = learnToRecall(1, 500);
  expect({ converged, recalled }).toEqual({ converged: true, recalled: [0, 0, 1, 1] });
  expect(steps).toBeLessThan(100);
  expect(tf.memory().numTensors).toBe(before);
});

test('it says when its steps ran out', () => {
  expect(learnToRecall(1, 3)).toMatchObject({ converged: false, steps: 3 });
});

test('the seed alone decides the weights', () => {
  const [first, other, again] = [1, 2, 1].map((seed) => learnToRecall(seed, 5).values);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

test('cross-entropy is the mean over the rows that have a target', () => {
  const logits = tf.log(tf.tensor2d([1, 3, 9, 1, 1, 1], [3, 2]));
  const lossFor = (targets: number[]) => crossEntropy(tf, logits, targets).dataSync()[0];
  expect(lossFor([1, NONE, 0])).toBeCloseTo(-(Math.log(3 / 4) + Math.log(1 / 2)) / 2, 5);
  expect(lossFor([NONE, NONE, NONE])).toBeCloseTo(0);
});

test('one-hot fields stand side by side, and a blank one is all zeros', () => {
  const rows = [
    [1, 0],
    [NONE, 2],
  ];
  expect(oneHot(tf, rows, [2, 3]).arraySync()).toEqual([
    [0, 1, 1, 0, 0],
    [0, 0, 0, 0, 1],
  ]);
});
