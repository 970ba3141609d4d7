import { expect, test } from '@jest/globals';
import { sampled } from './sampling.ts';

/** Each row's one input is its position. */
const SLOPES = [
  [0.03, -0.04],
  [0, 0],
  [3, 4],
  [-0.3, 0.4],
  [0.001, 0],
  [0, -0.2],
];
const LESSON = {
  inputs: Float32Array.from(SLOPES.keys()),
  slopes: Float32Array.from(SLOPES.flat()),
};

test('over all phases, each row counts as much as it would unsampled, though few are taken', () => {
  const phases = 20_000;
  const means = SLOPES.flat().fill(0);
  for (let phase = 0; phase < phases; phase++) {
    const { inputs, slopes } = sampled(LESSON, 2, phase / phases);
    expect(inputs.includes(2) && inputs.length <= 2).toBe(true);
    slopes.forEach((slope, at) => (means[2 * inputs[at >> 1] + (at % 2)] += slope / phases));
  }
  expect(means).toEqual(SLOPES.flat().map((slope) => expect.closeTo(slope, 3)));
});

test('rows of one size are all taken as they are', () => {
  const lesson = { inputs: Float32Array.of(1, 2, 3), slopes: Float32Array.of(2, -2, 2) };
  expect(sampled(lesson, 1, 0.7)).toEqual(lesson);
});
