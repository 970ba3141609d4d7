// Weighted sums of given features, such as `37 * a - 12 * b + 1000`, and their quotients, such as
// `9 * c / 5 + 32`. A plane is laid through a few points and then through all that lie near it (RANSAC:
// Fischler and Bolles, 1981), so wrong examples, and those of another branch, are left out.
import { binary, conditional, number, plus, type Term } from '../../../core/term.ts';
import { weightedSum } from '../sums.ts';
import { affineSpan, onRows } from './least-squares.ts';
import { type Feature, gcd, type Points } from './points.ts';

/** Rounding moves an outcome less than 1 from the plane. What is left of an exact fit is the error of doubles. */
const TOLERANCE = { rounded: 1, exact: 1e-3 };

const MOST_REFITS = 5;

/** Units are mostly converted by the round divisors. The points often allow a smaller one too, so each list is tried. */
const DIVISORS = {
  round: [1, 10, 100, 128, 256, 1000, 1024, 2048, 3600, 4096, 8192, 10_000, 16_384, 32_768, 65_536],
  small: Array.from({ length: 1023 }, (_, at) => at + 2),
};

/** Whole weights may tilt the plane by this much at a typical point, over the root of the number of points. Rounding alone gives 0.3 for each weight. */
const MOST_TILT = 2.5;
const MOST_DIVISORS_CHECKED = 12;

export interface Fit {
  readonly term: Term;
  /** The rows on which it is right, among those that were asked about. */
  readonly hits: readonly number[];
}

/** The intercept comes first among the weights. */
function planeThrough(
  points: Points,
  columns: readonly Float64Array[],
  target: Float64Array,
  rows: readonly number[],
): { weights: number[]; worst: number } {
  points.spend(1500 + (columns.length + 2) ** 2 * (40 + 2 * rows.length));
  const residual = onRows(target, rows);
  const weights = affineSpan(columns, rows).solve(residual);
  let worst = 0;
  for (let at = 0; at < residual.length; at++) worst = Math.max(worst, Math.abs(residual[at]));
  return { weights, worst };
}

/** `value - weights · columns` at one row. */
function residualAt(
  row: number,
  value: number,
  columns: readonly Float64Array[],
  weights: readonly number[],
): number {
  let residual = value;
  for (let at = 0; at < columns.length; at++) residual -= weights[at] * columns[at][row];
  return residual;
}

/** The numbers that lie in most of the intervals, which start at `lows` and end at `highs`. */
function mostCovered(lows: Float64Array, highs: Float64Array): [number, number] {
  lows.sort();
  highs.sort();
  let [most, ended, best] = [0, 0, [0, 0] as [number, number]];
  for (let begun = 1; begun <= lows.length; begun++) {
    while (highs[ended] < lows[begun - 1]) ended++;
    if (begun - ended > most) [most, best] = [begun - ended, [lows[begun - 1], highs[ended]]];
  }
  return best;
}

function roundedDown(sum: Term, divisor: number): Term {
  const shift = Math.log2(divisor);
  if (Number.isInteger(shift)) return binary('>>', sum, number(shift));
  const lowered = conditional(binary('<', sum, number(0)), plus(sum, 1 - divisor), sum);
  return binary('/', lowered, number(divisor));
}

/** The terms `(weights · features + c) / divisor + k` that are right on most rows, for each likely `k`. */
function quotients(
  features: readonly Feature[],
  weights: readonly number[],
  divisor: number,
  target: Float64Array,
  rows: readonly number[],
): Term[] {
  const columns = features.map(({ values }) => values);
  const terms = features.map(({ term }) => term);
  const residuals = rows.map((row) => residualAt(row, divisor * target[row], columns, weights));
  const used = weights.filter((weight) => weight !== 0);
  const numerators = (offset: number): Term[] => {
    const sum = weightedSum(terms, weights, offset);
    if (used.length !== 1 || used[0] <= 1 || offset === 0 || offset % used[0] !== 0) return [sum];
    const subject = terms[weights.indexOf(used[0])];
    return [binary('*', plus(subject, offset / used[0]), number(used[0])), sum];
  };
  // C rounds towards zero, so a numerator is above its multiple of the divisor only where the quotient is not negative.
  const offsetFor = (added: number, roundsDown: boolean): number => {
    const [lows, highs] = [new Float64Array(residuals), new Float64Array(residuals)];
    rows.forEach((row, at) => {
      if (roundsDown || target[row] >= added) highs[at] += divisor - 1;
      if (!roundsDown && target[row] <= added) lows[at] -= divisor - 1;
    });
    const [low, high] = mostCovered(lows, highs).map((end) => end - added * divisor);
    const usual = [0, divisor >> 1, divisor - 1].find((each) => each >= low && each <= high);
    return usual ?? (low > 0 ? low : high);
  };
  if (divisor === 1) return numerators(offsetFor(0, true));
  const middle = residuals.toSorted((first, second) => first - second)[rows.length >> 1] / divisor;
  const canRoundDown = Number.isInteger(Math.log2(divisor)) || rows.some((row) => target[row] < 0);
  return [...new Set([0, Math.floor(middle), Math.floor(middle) + 1])].flatMap((added) => [
    ...numerators(offsetFor(added, false)).map((sum) =>
      plus(binary('/', sum, number(divisor)), added),
    ),
    ...(canRoundDown ? numerators(offsetFor(added, true)) : []).map((sum) =>
      plus(roundedDown(sum, divisor), added),
    ),
  ]);
}

/** The divisors that make the slopes nearly whole, with those whole weights. */
function* fractionsNear(
  divisors: readonly number[],
  slopes: readonly number[],
  spreads: readonly number[],
): Generator<{ divisor: number; weights: number[] }> {
  for (const divisor of divisors) {
    let tilt = 0;
    for (let at = 0; at < slopes.length; at++) {
      tilt += Math.abs(Math.round(slopes[at] * divisor) / divisor - slopes[at]) * spreads[at];
    }
    if (tilt > MOST_TILT) continue;
    const weights = slopes.map((slope) => Math.round(slope * divisor));
    // Fine fractions of many features come near any smooth function.
    const isTooFine = divisor > 1024 && weights.filter((weight) => weight !== 0).length > 3;
    if (!isTooFine && weights.reduce(gcd, divisor) === 1) yield { divisor, weights };
  }
}

function spreadOf(values: Float64Array): number {
  const mean = values.reduce((total, value) => total + value, 0) / values.length;
  return Math.sqrt(values.reduce((total, value) => total + (value - mean) ** 2, 0) / values.length);
}

/**
 * The best term whose plane goes through the `seed` rows, if it comes near more than `least` of `rows`.
 * The outcomes are multiples of `step`.
 */
export function fitLinear(
  points: Points,
  features: readonly Feature[],
  seed: readonly number[],
  {
    rows = points.rows,
    least = seed.length,
    step = 1,
  }: { rows?: readonly number[]; least?: number; step?: number },
): Fit | undefined {
  const { grammar } = points.space;
  const columns = features.map(({ values }) => values);
  const target = step === 1 ? points.values : points.values.map((value) => value / step);
  let plane = planeThrough(points, columns, target, seed);
  if (plane.worst > TOLERANCE.rounded) return undefined;
  const isExact = plane.weights.every(
    (weight) => Math.abs(weight - Math.round(weight)) + plane.worst < TOLERANCE.exact,
  );
  const tolerance = isExact ? TOLERANCE.exact : TOLERANCE.rounded;
  let near: readonly number[] = [];
  for (let refits = 0; refits < MOST_REFITS; refits++) {
    const [intercept, ...slopes] = isExact ? plane.weights.map(Math.round) : plane.weights;
    const before = near.length;
    near = rows.filter(
      (row) => Math.abs(residualAt(row, target[row] - intercept, columns, slopes)) <= tolerance,
    );
    points.spend(rows.length * (10 + 3 * columns.length));
    if (isExact || near.length <= before || near.length < seed.length) break;
    plane = planeThrough(points, columns, target, near);
  }
  if (near.length <= least) return undefined;

  // Rounding towards zero leaves a step there, which would tilt the plane.
  if (!isExact) plane = planeThrough(points, [...columns, target.map(Math.sign)], target, near);
  const slopes = plane.weights.slice(1, columns.length + 1);
  const spreads = columns.map((column) =>
    isExact ? 0 : spreadOf(onRows(column, near)) * Math.sqrt(near.length),
  );
  const reciprocals = slopes
    .map((slope) => Math.round(1 / Math.abs(slope)))
    .filter((each) => each > 1024 && each < 2 ** 31);
  let best: Fit | undefined;
  if (!isExact) points.spend(3000 * (2 + columns.length));
  for (const divisors of isExact ? [[1]] : [DIVISORS.round, [...DIVISORS.small, ...reciprocals]]) {
    let checked = 0;
    for (const { divisor, weights } of fractionsNear(divisors, slopes, spreads)) {
      points.spend(5000 + (isExact ? 100 : 600) * near.length);
      let most = 0;
      for (const quotient of quotients(features, weights, divisor, target, near)) {
        const term = grammar.signs.asInC(
          step === 1 ? quotient : binary('*', quotient, number(step | 0)),
        );
        const hits = points.hits(term, rows);
        const gain = hits.length - (best?.hits.length ?? least);
        if (gain > 0 || (best && gain === 0 && grammar.bitsOf(term) < grammar.bitsOf(best.term))) {
          best = { term, hits };
        }
        most = Math.max(most, hits.length);
      }
      if (most >= near.length || ++checked === MOST_DIVISORS_CHECKED) break;
    }
  }
  return best;
}
