// The pairs of lists whose difference is taken.
import { range } from 'd3-array';
import { Random } from '../../kernel/index.ts';

export type Lists = readonly [lefts: readonly number[], rights: readonly number[]];

/** An item after its side: -1 if only the left list has it, 0 if both do, 1 if only the right. */
export type Marked = [side: number, item: number];

/** The names and sizes of the paper's table 1. */
export const INPUTS = [
  { input: 'T1', left: 69, right: 74 },
  { input: 'XS1', left: 478, right: 544 },
  { input: 'XS2', left: 431, right: 500 },
  { input: 'S1', left: 1157, right: 1714 },
  { input: 'S2', left: 1226, right: 1784 },
  { input: 'M1', left: 4152, right: 3925 },
  { input: 'M2', left: 3924, right: 4147 },
  { input: 'L1', left: 14479, right: 16085 },
  { input: 'L2', left: 2598, right: 33951 },
];

/** On which the paper shows its bug. */
export const TELLING_PAIR: Lists = [
  [1, 2, 4],
  [1, 3, 4],
];

/**
 * The paper numbers its strings in ascending order, so each number up to the greatest is in some list.
 * It does not say how many are in both. Here half of the shorter list is.
 */
export function drawLists(left: number, right: number, seed: number): Lists {
  const both = Math.floor(Math.min(left, right) / 2);
  const sides = new Random(seed).shuffled(
    [left - both, both, right - both].flatMap((count, at) => Array<number>(count).fill(at - 1)),
  );
  const without = (side: number): number[] =>
    range(sides.length).filter((item) => sides[item] !== side);
  return [without(1), without(-1)];
}
