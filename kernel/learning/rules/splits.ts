// The best way to part some rows by one expression's value: `value > k` or `value == k`.
import { INT_MIN } from '../../core/operators.ts';
import { binary, number, type Term } from '../../core/term.ts';
import { Sorter } from './sorter.ts';

export interface Split {
  readonly operator: '>' | 'u>' | '==';
  /** Every `k` from `low` to `high` parts the rows alike. They are unsigned if the operator is. */
  readonly low: number;
  readonly high: number;
  readonly score: number;
  /** The one value below the bound, if there is only one. */
  readonly lone?: number;
}

/** A number for each row and class: `amounts[row * classes + class]`. */
export interface Weights {
  readonly classes: number;
  readonly amounts: Float64Array;
  /** Scores one side of a split from its total for each class. Lower is better. */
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

/** The work of scoring one class on both sides of a split. Entropy takes logarithms. */
const SCORE_WORK = { least: 8, entropy: 30 };

export class Splitter {
  /** The work of all calls of `best` so far; see `Problem.work`. */
  work = 0;
  private readonly all: Float64Array;
  private readonly below: Float64Array;
  private readonly other: Float64Array;
  private readonly group: Float64Array;
  private readonly sorter: Sorter;
  private flipped?: Int32Array;

  constructor(
    private readonly weights: Weights,
    private readonly rows: readonly number[],
  ) {
    const { classes, amounts } = weights;
    [this.all, this.below, this.other, this.group] = [0, 1, 2, 3].map(
      () => new Float64Array(classes),
    );
    this.sorter = new Sorter(rows);
    for (const row of rows) {
      for (let at = 0; at < classes; at++) this.all[at] += amounts[row * classes + at];
    }
  }

  /** The score of all the rows together. */
  get unsplit(): number {
    return this.weights.score(this.all);
  }

  /** A row's value is `values[offset + row]`. There is no split if all are the same. */
  best(values: Int32Array, offset: number, isUnsigned = false): Split | undefined {
    if (!isUnsigned) return this.bestSigned(values, offset);
    // With the highest bit flipped, unsigned values are in the order of signed ones.
    const flipped = (this.flipped ??= new Int32Array(
      this.weights.amounts.length / this.weights.classes,
    ));
    for (const row of this.rows) flipped[row] = values[offset + row] ^ INT_MIN;
    const split = this.bestSigned(flipped, 0);
    if (!split) return undefined;
    const [low, high] = [split.low - INT_MIN, split.high - INT_MIN];
    return split.operator === '>'
      ? {
          ...split,
          operator: 'u>',
          low,
          high,
          lone: split.lone === undefined ? undefined : low | 0,
        }
      : { ...split, low: low | 0, high: high | 0 };
  }

  private bestSigned(values: Int32Array, offset: number): Split | undefined {
    const { rows, below, group, sorter } = this;
    const { classes, amounts } = this.weights;
    let low = values[offset + rows[0]];
    let high = low;
    for (let index = 1; index < rows.length; index++) {
      const value = values[offset + rows[index]];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    this.work += 3 * rows.length;
    if (rows.length === 0 || low === high) return undefined;
    const order = sorter.sort(values, offset, low, high);
    this.work += sorter.work + rows.length * (4 + 2 * classes);

    let best: Split | undefined;
    let [lowest, previous] = [Infinity, low];
    below.fill(0);
    for (let index = 0; index < order.length;) {
      const value = values[offset + order[index]];
      const above = value > low ? this.scoreApart(below) : Infinity;
      if (above < lowest - 1e-9) {
        best = {
          operator: '>',
          low: previous,
          high: value - 1,
          score: (lowest = above),
          lone: previous === low ? low : undefined,
        };
      }
      for (let at = 0; at < classes; at++) group[at] = 0;
      for (; index < order.length && values[offset + order[index]] === value; index++) {
        for (let at = 0; at < classes; at++) group[at] += amounts[order[index] * classes + at];
      }
      for (let at = 0; at < classes; at++) below[at] += group[at];
      const equal = value > low && value < high ? this.scoreApart(group) : Infinity;
      if (equal < lowest - 1e-9) {
        best = { operator: '==', low: value, high: value, score: (lowest = equal) };
      }
      previous = value;
    }
    return best;
  }

  /** Of one side, which has these totals, and of the other. */
  private scoreApart(side: Float64Array): number {
    const { all, other } = this;
    const { classes, score } = this.weights;
    for (let at = 0; at < classes; at++) other[at] = all[at] - side[at];
    this.work += classes * (score === least ? SCORE_WORK.least : SCORE_WORK.entropy);
    return score(side) + score(other);
  }
}

/** The ways to write the split as a test on `term`. One that does not hold above the bound holds below it. */
export function testsOf(
  term: Term,
  isBoolean: boolean,
  { operator, low, high, lone }: Split,
): { test: Term; holdsAbove: boolean }[] {
  if (isBoolean) return [{ test: term, holdsAbove: true }];
  if (operator === '==') return [{ test: binary('==', term, number(low)), holdsAbove: true }];
  // A remainder or a field is a label more than a size.
  if (lone !== undefined && term.kind === 'binary' && ['%', 'u%', '&'].includes(term.operator)) {
    return [{ test: binary('==', term, number(lone)), holdsAbove: false }];
  }
  // Of limits that cost the same, the first is kept.
  const limitsFrom = (least: number, most: number): number[] => [
    ...new Set([roundest(least, most), least, most]),
  ];
  return [
    ...limitsFrom(low, high).map((limit) => ({
      test: binary(operator, term, number(limit | 0)),
      holdsAbove: true,
    })),
    ...[...limitsFrom(low + 1, high + 1), ...powerOfTwoIn(low + 1, high + 1)].map((limit) => ({
      test: binary(operator === '>' ? '<' : 'u<', term, number(limit | 0)),
      holdsAbove: false,
    })),
  ];
}

function powerOfTwoIn(low: number, high: number): number[] {
  const power = 2 ** Math.floor(Math.log2(high));
  return power >= low ? [power] : [];
}

/** The number from `low` to `high` that a person would pick: a round one near the middle. */
export function roundest(low: number, high: number): number {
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
