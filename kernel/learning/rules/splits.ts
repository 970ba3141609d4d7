// The best way to part some rows by one expression's value: `value > k` or `value == k`.
import { binary, number, type Term } from './term.ts';

export interface Split {
  readonly operator: '>' | '==';
  /** Every `k` from `low` to `high` parts the rows alike. */
  readonly low: number;
  readonly high: number;
  readonly score: number;
}

/** A number for each row and class: `amounts[row * classes + class]`. */
export interface Weights {
  readonly classes: number;
  readonly amounts: Float64Array;
  /** Of one side, from its total for each class. Lower is better. */
  readonly score: (totals: Float64Array) => number;
}

export function least(totals: Float64Array): number {
  let result = totals[0];
  for (let index = 1; index < totals.length; index++) {
    if (totals[index] < result) result = totals[index];
  }
  return result;
}

/** The bits that it takes to name the class of every row. */
export function entropy(totals: Float64Array): number {
  let [all, parts] = [0, 0];
  for (let index = 0; index < totals.length; index++) {
    all += totals[index];
    if (totals[index] > 1e-9) parts += totals[index] * Math.log2(totals[index]);
  }
  return all > 1e-9 ? all * Math.log2(all) - parts : 0;
}

/** Values closer together than this are sorted by counting. */
const NARROW = 128;

export class Splitter {
  private readonly all: Float64Array;
  private readonly below: Float64Array;
  private readonly other: Float64Array;
  private readonly group: Float64Array;
  private readonly totals: Float64Array;
  private readonly counts: Int32Array;

  constructor(
    private readonly weights: Weights,
    private readonly rows: readonly number[],
  ) {
    const { classes, amounts } = weights;
    [this.all, this.below, this.other, this.group] = [0, 1, 2, 3].map(
      () => new Float64Array(classes),
    );
    this.counts = new Int32Array(Math.max(NARROW, rows.length));
    this.totals = new Float64Array(this.counts.length * classes);
    for (const row of rows) {
      for (let at = 0; at < classes; at++) this.all[at] += amounts[row * classes + at];
    }
  }

  /** The score of all the rows together. */
  get unsplit(): number {
    return this.weights.score(this.all);
  }

  /** A row's value is `values[offset + row]`. There is no split if all are the same. */
  best(values: Int32Array, offset: number): Split | undefined {
    const { rows, all, below, other, group, totals, counts } = this;
    const { classes, amounts, score } = this.weights;
    let [low, high] = [Infinity, -Infinity];
    for (let index = 0; index < rows.length; index++) {
      low = Math.min(low, values[offset + rows[index]]);
      high = Math.max(high, values[offset + rows[index]]);
    }
    if (low >= high) return undefined;
    const sorted =
      high - low < NARROW ? undefined : Int32Array.from(rows, (row) => values[offset + row]).sort();
    const groupCount = sorted ? rows.length : high - low + 1;
    totals.fill(0, 0, groupCount * classes);
    counts.fill(0, 0, groupCount);
    for (let index = 0; index < rows.length; index++) {
      const value = values[offset + rows[index]];
      const place = sorted ? firstPlaceOf(value, sorted) : value - low;
      counts[place]++;
      for (let at = 0; at < classes; at++) {
        totals[place * classes + at] += amounts[rows[index] * classes + at];
      }
    }

    const parted = (side: Float64Array): number => {
      for (let at = 0; at < classes; at++) other[at] = all[at] - side[at];
      return score(side) + score(other);
    };
    let best: Split | undefined;
    let previous = low;
    below.fill(0);
    for (let place = 0; place < groupCount; place++) {
      if (counts[place] === 0) continue;
      const value = sorted ? sorted[place] : low + place;
      const above = value > low ? parted(below) : Infinity;
      if (above < (best?.score ?? Infinity) - 1e-9) {
        best = { operator: '>', low: previous, high: value - 1, score: above };
      }
      for (let at = 0; at < classes; at++) below[at] += group[at] = totals[place * classes + at];
      const equal = value > low && value < high ? parted(group) : Infinity;
      if (equal < (best?.score ?? Infinity) - 1e-9) {
        best = { operator: '==', low: value, high: value, score: equal };
      }
      previous = value;
    }
    return best;
  }
}

function firstPlaceOf(value: number, sorted: Int32Array): number {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The ways to write the split as a test on `term`. One that does not hold above the bound holds below it. */
export function testsOf(
  term: Term,
  isBoolean: boolean,
  { operator, low, high }: Split,
): { test: Term; holdsAbove: boolean }[] {
  if (isBoolean) return [{ test: term, holdsAbove: true }];
  if (operator === '==') return [{ test: binary('==', term, number(low)), holdsAbove: true }];
  // Of limits that cost the same, the first is kept.
  const limitsFrom = (least: number, most: number): number[] => [
    ...new Set([roundest(least, most), least, most]),
  ];
  return [
    ...limitsFrom(low, high).map((limit) => ({
      test: binary('>', term, number(limit)),
      holdsAbove: true,
    })),
    ...limitsFrom(low + 1, high + 1).map((limit) => ({
      test: binary('<', term, number(limit)),
      holdsAbove: false,
    })),
  ];
}

/** The number from `low` to `high` that a person would pick: a round one near the middle. */
function roundest(low: number, high: number): number {
  if (low <= 0 && high >= 0) return 0;
  const middle = (low + high) / 2;
  for (let step = 1e9; step > 1; step /= 10) {
    for (const size of [step, step / 2]) {
      const round = Math.round(middle / size) * size;
      if (round >= low && round <= high) return round;
    }
  }
  return Math.floor(middle);
}
