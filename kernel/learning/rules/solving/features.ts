// What a weighted sum may be a sum of, apart from the observed values themselves.
import { binary, number, type Term } from '../../../core/term.ts';
import { affineSpan, dot, onRows } from './least-squares.ts';
import type { Feature, Points } from './points.ts';
import type { Window } from './window.ts';

/** A quadratic in six values has 27. */
const MOST_FEATURES = 28;

/** People write numbers in these. */
const RADIXES = [10, 16, 256, 2];
const MOST_DIGITS = 12;

/** The products of up to `degree` observed values, unless they are too many. */
export function monomials(points: Points, degree: number): Feature[] {
  const { observed } = points.space.grammar;
  let latest = observed.map((term, last) => ({ term, last }));
  let all = observed;
  for (let factors = 2; factors <= degree && all.length <= MOST_FEATURES; factors++) {
    latest = latest.flatMap(({ term, last }) =>
      observed
        .slice(last)
        .map((factor, at) => ({ term: binary('*', term, factor), last: last + at })),
    );
    all = [...latest.map(({ term }) => term), ...all];
  }
  return all.length > MOST_FEATURES ? [] : all.map((term) => points.feature(term));
}

function digitsOf({ term, values }: Feature, radix: number): Term[] {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const width = Math.log2(radix);
  const isBinary = Number.isInteger(width);
  const digits: Term[] = [];
  for (let place = 0; radix ** place <= largest; place++) {
    const shifted = isBinary
      ? binary('>>', term, number(place * width))
      : binary('/', term, number(radix ** place));
    const rest = place === 0 ? term : shifted;
    const digit = isBinary
      ? binary('&', rest, number(radix - 1))
      : binary('%', rest, number(radix));
    digits.unshift(radix ** (place + 1) > largest ? rest : digit);
  }
  return digits;
}

/** For each radix, the digits of the observed values. */
export function* digitFamilies(points: Points): Generator<Feature[]> {
  for (const radix of RADIXES) {
    const digits = points.observed.flatMap((value) => digitsOf(value, radix));
    if (digits.length > points.observed.length && digits.length <= MOST_DIGITS) {
      yield digits.map((digit) => points.feature(digit));
    }
  }
}

/** A projection that is less than this share of a column's length is the error of doubles. */
const NOTHING = 1e-9;

/**
 * Finds the one or two among many terms that, with the observed values, have the outcomes as a weighted sum.
 * Once the observed values and the outcomes are projected away, the one is nothing and the two are parallel,
 * so one pass finds them. It gives their places in the window.
 */
export function* completions(points: Points, window: Window): Generator<number[]> {
  const { rows, terms } = window;
  const span = affineSpan(
    points.observed.map(({ values }) => values),
    rows,
  );
  const outcomes = onRows(points.values, rows);
  const [first, second, third] = [0, 1, 2].map(() => outcomes.map(() => points.random.around(1)));
  if (![outcomes, first, second, third].every((column) => span.add(column))) return;
  const directions = new Map<number, { term: number; share: number }>();
  const values = new Float64Array(rows.length);
  for (let term = 0; term < terms.length; term++) {
    window.read(term, values);
    points.spend(200 + 6 * rows.length);
    const least = NOTHING * Math.sqrt(dot(values, values));
    const [along, across] = [dot(values, outcomes), dot(values, first)];
    if (Math.abs(across) <= least) {
      if (Math.abs(along) > 1000 * least) yield [term];
      continue;
    }
    const direction =
      Math.fround(dot(values, second) / across) +
      Math.PI * Math.fround(dot(values, third) / across);
    const [other, share] = [directions.get(direction), along / across];
    if (!other) directions.set(direction, { term, share });
    // Two that differ only by observed values are parallel too, but have the same share of the outcomes.
    else if (Math.abs(share - other.share) > 1e-4 * (1 + Math.abs(share))) yield [other.term, term];
  }
}
