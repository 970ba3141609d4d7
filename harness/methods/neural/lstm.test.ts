import { expect, test } from '@jest/globals';
import type { Scalar, Tensor2D } from '@tensorflow/tfjs';
import { Random } from '../../../kernel/index.ts';
import { loadTensorFlow } from '../../../kernel/internal.ts';
import { Linear } from './linear.ts';
import { Lstm, type State } from './lstm.ts';
import { Weights } from './weights.ts';

const { tf } = await loadTensorFlow();

function gap(left: Tensor2D, right: Tensor2D): number {
  expect(left.shape).toEqual(right.shape);
  return tf.max(tf.abs(tf.sub(left, right))).dataSync()[0];
}

/** The equations as a textbook has them, for TensorFlow.js to differentiate. */
function textbook(matrix: Tensor2D, inputs: Tensor2D, { hidden, cell }: State) {
  const [batch] = hidden.shape;
  const outputs = Array.from({ length: inputs.shape[0] / batch }, (_, step) => {
    const input = tf.slice(inputs, step * batch, batch);
    const z = tf.concat([input, tf.ones([batch, 1]), hidden], 1);
    const [i, f, o, g] = tf.split(tf.matMul(z, matrix), 4, 1);
    cell = tf.add(tf.mul(tf.sigmoid(f), cell), tf.mul(tf.sigmoid(i), tf.tanh(g)));
    return (hidden = tf.mul(tf.sigmoid(o), tf.tanh(cell)));
  });
  return { outputs: tf.concat(outputs), last: { hidden, cell } };
}

/** Every entry has a weight of its own, so that a gradient in the wrong place shows. */
function weighed(...results: Tensor2D[]): Scalar {
  const all = tf.concat(results);
  return tf.sum(tf.mul(all, tf.sin(tf.range(0, all.size)).reshape(all.shape)));
}

function expectSameGradients(weights: Weights, ours: () => Scalar, theirs: () => Scalar): void {
  const [found, expected] = [ours, theirs].map((loss) => tf.variableGrads(loss, weights.matrices));
  expect(found.value.dataSync()[0]).toBeCloseTo(expected.value.dataSync()[0], 4);
  for (const { name } of weights.matrices) {
    const gradient = expected.grads[name] as Tensor2D;
    expect(gap(gradient, tf.zerosLike(gradient))).toBeGreaterThan(0.01);
    expect(gap(found.grads[name] as Tensor2D, gradient)).toBeLessThan(1e-5);
  }
}

function setUp(steps: number, batch: number) {
  const weights = new Weights(tf, new Random(steps));
  const lstm = new Lstm(weights, 3, 5);
  const inputs = weights.draw(steps * batch, 3, 1);
  const first = { hidden: weights.draw(batch, 5, 1), cell: weights.draw(batch, 5, 1) };
  return { weights, lstm, inputs, first };
}

test.each([
  [1, 1],
  [1, 4],
  [6, 1],
  [4, 5],
])('%i steps of %i items have the textbook’s values and gradients', (steps, batch) => {
  const { weights, lstm, inputs, first } = setUp(steps, batch);
  const lossOf = ({ outputs, last }: ReturnType<Lstm['run']>) =>
    weighed(outputs, last.hidden, last.cell);
  expectSameGradients(
    weights,
    () => lossOf(lstm.run(inputs, first)),
    () => lossOf(textbook(weights.matrices[0], inputs, first)),
  );
});

test('single steps give what a whole run does', () => {
  const { lstm, inputs, first } = setUp(4, 2);
  let state: State = first;
  const hiddens = tf.split<Tensor2D>(inputs, 4).map((x) => (state = lstm.step(x, state)).hidden);
  const { outputs, last } = lstm.run(inputs, first);
  expect(gap(tf.concat(hiddens), outputs)).toBe(0);
  expect(gap(state.cell, last.cell)).toBe(0);
});

test('a linear layer has the gradients of x W + b', () => {
  const weights = new Weights(tf, new Random(1));
  const layer = new Linear(weights, 4, 4);
  const [matrix, bias] = weights.matrices;
  const inputs = weights.draw(4, 4, 1);
  expectSameGradients(
    weights,
    () => weighed(layer.apply(inputs)),
    () => weighed(tf.add(tf.matMul(inputs, matrix), bias)),
  );
});
