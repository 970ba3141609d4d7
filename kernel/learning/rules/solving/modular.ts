// Weighted sums modulo a number, such as `(421 * x + 1663) % 2003`, and those that wrap, as a hash's do.
import { binary, number, plus, type Term } from '../../../core/term.ts';
import { LinearSystem } from '../../constants/linear.ts';
import { weightedSum } from '../sums.ts';
import type { Feature, Points } from './points.ts';

/** Each equation beyond the unknowns halves the chance of a false modulus, at the least. */
const SPARE_ROWS = 6;

/** Over the integers the numbers double in length with each unknown. */
const MOST_UNKNOWNS_FOR_MODULUS = 7;

/** The modulus is sought among so many divisors of the discrepancy. */
const MOST_COFACTOR = 64;

/** With more weights than this, only those nearest to zero and those above it are tried. */
const MOST_SIGNED = 4;

function equationsOf(
  points: Points,
  features: readonly Feature[],
  rows: readonly number[],
  modulus: number,
): LinearSystem {
  const system = new LinearSystem(features.length + 1, BigInt(modulus));
  for (const row of rows) {
    points.spend((modulus === 0 ? 300 * 2 ** system.unknowns : 0) + 400 * system.unknowns ** 2);
    const isTaken = system.add(
      [1, ...features.map(({ values }) => values[row])],
      points.values[row],
    );
    if (!isTaken && modulus !== 0) break;
  }
  return system;
}

/** C's remainder has the sign of the sum, so it matters whether a weight is `w` or `w - modulus`. */
function signings(weights: readonly number[], modulus: number): number[][] {
  const nearest = weights.map((weight) => (2 * weight > modulus ? weight - modulus : weight));
  if (weights.length > MOST_SIGNED) return [nearest, [...weights]];
  return weights.reduce<number[][]>(
    (all, weight) =>
      all.flatMap((some) =>
        (weight === 0 ? [0] : [weight, weight - modulus]).map((each) => [...some, each]),
      ),
    [[]],
  );
}

function remainders(
  points: Points,
  terms: readonly Term[],
  solution: number[],
  modulus: number,
  least: number,
): Term[] {
  const sumOf = ([offset, ...weights]: number[]): Term => weightedSum(terms, weights, offset);
  const [offset, ...weights] = solution;
  if (modulus === 2 ** (32 - points.space.lostBits)) {
    const { lostBits } = points.space;
    return [sumOf(solution.map((weight) => (weight << lostBits) >> lostBits)), sumOf(solution)];
  }
  const size = number(modulus | 0);
  const hasNegatives = points.values.some((value) => value < least);
  return signings(
    [(((offset - least) % modulus) + modulus) % modulus, ...weights],
    modulus,
  ).flatMap((each) => {
    const sum = sumOf(each);
    const rest = binary('%', sum, size);
    const positive = Number.isInteger(Math.log2(modulus))
      ? binary('&', sum, number(modulus - 1))
      : binary('%', binary('+', rest, size), size);
    // Where no remainder is negative, a sum that may be would fail on its first small input.
    const isSafe = hasNegatives || each.every((weight) => weight >= 0);
    return (isSafe ? [rest, positive] : [positive]).map((term) => plus(term, least));
  });
}

/** Terms of which one is right on some rows, if a sum of the features modulo any number is. */
export function fitModular(points: Points, features: readonly Feature[]): Term[] {
  const rows = points.sample(features.length + 1 + SPARE_ROWS);
  if (rows.length <= features.length + 2) return [];
  const [low, high] = points.rangeAround(rows);
  const smallest = low < 0 ? Math.max(-low, high) + 1 : high - low + 1;
  const moduli = new Set([
    smallest,
    high + 1,
    2 ** Math.ceil(Math.log2(smallest)),
    2 ** (32 - points.space.lostBits),
  ]);
  if (features.length < MOST_UNKNOWNS_FOR_MODULUS && smallest * 8 > points.rows.length) {
    const discrepancy = Number(equationsOf(points, features, rows, 0).discrepancy);
    const first = Math.max(1, Math.floor(discrepancy / (4 * smallest)));
    for (let by = first; by <= MOST_COFACTOR && discrepancy >= by * smallest; by++) {
      if (discrepancy % by === 0) moduli.add(discrepancy / by);
    }
  }
  const terms = features.map(({ term }) => term);
  return [...moduli].flatMap((modulus) => {
    if (modulus < smallest || modulus > 2 ** 32) return [];
    if (equationsOf(points, features, rows, modulus).discrepancy !== 0n) return [];
    // A few rows may leave a choice, as when all their values are even.
    const more = equationsOf(points, features, [...rows, ...points.sample(SPARE_ROWS)], modulus);
    const least = high < modulus ? 0 : low;
    return remainders(points, terms, more.solution()!.map(Number), modulus, least);
  });
}
