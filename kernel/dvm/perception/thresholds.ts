// A rule that compares measurements with limits.
import type { HoleShape } from '../../core/holes.ts';
import { copyData, countIn, type Data } from '../data.ts';
import { valuesOf } from '../model/model.ts';
import type { ThresholdTree } from './perception.ts';

/** All the numbers that a hole observes, end to end. */
export function measurementsOf(hole: HoleShape, data: Data, observed: ArrayLike<number>): number[] {
  return valuesOf(hole, observed).flatMap((value, at) =>
    hole.types![at] === 'float'
      ? [...copyData(data, value, new Float32Array(countIn(hole.shapes![at])))]
      : value,
  );
}

/** What the sketch calls each of them, such as `v[2]`. */
export function measurementNames({ observed, shapes }: HoleShape): string[] {
  return observed.flatMap((text, at) =>
    shapes![at].reduce(
      (names, length) => names.flatMap((name) => Array.from({ length }, (_, i) => `${name}[${i}]`)),
      [text],
    ),
  );
}

/** What a test compares with its limit. */
export function subjectOf(
  { measurement, minus }: { readonly measurement: number; readonly minus?: number },
  measurements: ArrayLike<number>,
): number {
  const own = measurements[measurement];
  return minus === undefined ? own : Math.fround(own - measurements[minus]);
}

export function outcomeOf(tree: ThresholdTree, measurements: ArrayLike<number>): number {
  while ('limit' in tree) {
    tree = subjectOf(tree, measurements) < tree.limit ? tree.below : tree.above;
  }
  return tree.outcome;
}

/** The outcomes that it can give. */
export function leavesOf(tree: ThresholdTree): number[] {
  if (!('limit' in tree)) return [tree.outcome];
  return [...new Set([...leavesOf(tree.below), ...leavesOf(tree.above)])];
}
