import { expect, test } from '@jest/globals';
import * as v from 'valibot';
import type { DecisionShape, HoleShape } from '../../core/holes.ts';
import { isWholePerception, PERCEPTIONS } from './stored.ts';

const SHAPE = { kind: 'value', target: 'y', range: { low: 0, high: 1 } } as DecisionShape;
const HOLE: HoleShape = {
  observed: ['v', 'u'],
  types: ['float', 'unsigned'],
  shapes: [[2], []],
  layers: [],
  decisions: [SHAPE],
};

function isAccepted(filling: object): boolean {
  return isWholePerception(v.parse(v.variant('kind', PERCEPTIONS), filling), HOLE, SHAPE);
}

test.each([
  [1, 0, true],
  [1, 1, false],
  [1, 2, false],
  [2, 1, false],
  [1, 3, false],
])('measurement %i minus %i is a difference of two floats: %s', (measurement, minus, isValid) => {
  const tree = { measurement, minus, limit: 1, below: { outcome: 0 }, above: { outcome: 1 } };
  expect(isAccepted({ kind: 'thresholds', tree })).toBe(isValid);
});

test.each([
  [5, 4e9, true],
  [-1, 5, false],
  [5, 2 ** 32, false],
  [6, 5, false],
])('%i..%i is a range of an unsigned integer: %s', (low, high, isValid) => {
  const encoders = [
    { extent: [1, 1, 2], centres: [0, 0], scales: [1, 1], stages: [] },
    {
      extent: [1, 1, 1],
      centres: [0],
      scales: [1],
      stages: [],
      range: { low, high, isOneHot: false },
    },
  ];
  const head = [{ kind: 'linear', weights: [1, 1, 1], bias: [0] }];
  expect(isAccepted({ kind: 'perceiver', encoders, uses: [0, 1], head, outcomes: [0] })).toBe(
    isValid,
  );
});
