import type { Range } from '../exact/policy.ts';

/** Numbers the distinct tuples of one width from 0, in the order in which they are met. */
export class TupleIndex {
  readonly tuples: number[][] = [];
  /** An open-addressed hash table of each tuple's number plus one. */
  private slots = new Int32Array(64);

  constructor(readonly width: number) {}

  static of(tuples: readonly (readonly number[])[], width: number): TupleIndex {
    const index = new TupleIndex(width);
    for (const tuple of tuples) index.add(tuple);
    return index;
  }

  /** The number of the tuple that `values` starts with, or -1. */
  find(values: ArrayLike<number>): number {
    return this.slots[this.slotOf(values)] - 1;
  }

  /** The same, but a new tuple is added. */
  add(values: ArrayLike<number>): number {
    const slot = this.slotOf(values);
    if (this.slots[slot] > 0) return this.slots[slot] - 1;
    const tuple: number[] = [];
    for (let index = 0; index < this.width; index++) tuple.push(values[index]);
    this.slots[slot] = this.tuples.push(tuple);
    if (3 * this.tuples.length > this.slots.length) {
      this.slots = new Int32Array(4 * this.slots.length);
      this.tuples.forEach((each, number) => (this.slots[this.slotOf(each)] = number + 1));
    }
    return this.tuples.length - 1;
  }

  private slotOf(values: ArrayLike<number>): number {
    const { slots, tuples, width } = this;
    let hash = 0;
    for (let index = 0; index < width; index++) {
      hash = Math.imul(hash ^ (hash >>> 15) ^ values[index], 0x9e3779b1) + 1;
    }
    for (let slot = hash ^ (hash >>> 15); ; slot++) {
      slot &= slots.length - 1;
      if (slots[slot] === 0) return slot;
      const tuple = tuples[slots[slot] - 1];
      let same = 0;
      while (same < width && tuple[same] === values[same]) same++;
      if (same === width) return slot;
    }
  }
}

export type { Range };

/** Of no values, a range that holds nothing. */
export function rangeOf(values: readonly number[]): Range {
  let [low, high] = values.length > 0 ? [values[0], values[0]] : [1, 0];
  for (const value of values) {
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return { low, high };
}

/** The range at each position. */
export function rangesOf(tuples: readonly (readonly number[])[], width: number): Range[] {
  return Array.from({ length: width }, (_, position) =>
    rangeOf(tuples.map((tuple) => tuple[position])),
  );
}

export function compareTuples(first: readonly number[], second: readonly number[]): number {
  const position = first.findIndex((value, index) => value !== second[index]);
  return position < 0 ? 0 : first[position] - second[position];
}

/** How many tuples lie within the ranges. */
export function boxSize(ranges: readonly Range[]): number {
  return ranges.reduce((size, { low, high }) => size * Math.max(0, high - low + 1), 1);
}

/** Each value that occurs at any position, once and in ascending order. */
export function valuesIn(tuples: readonly (readonly number[])[]): number[] {
  return [...new Set(tuples.flat())].sort((first, second) => first - second);
}

/** Whether some distinct tuples are all that their ranges allow. */
export function fillsItsBox(tuples: readonly (readonly number[])[]): boolean {
  return tuples.length > 0 && tuples.length === boxSize(rangesOf(tuples, tuples[0].length));
}

/** In ascending order. */
export function tuplesWithin(ranges: readonly Range[]): number[][] {
  return ranges.reduce<number[][]>(
    (tuples, { low, high }) =>
      tuples.flatMap((tuple) =>
        Array.from({ length: high - low + 1 }, (_, at) => [...tuple, low + at]),
      ),
    [[]],
  );
}
