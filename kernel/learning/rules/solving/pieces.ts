// Outcomes that follow several linear formulas, each on its own part of the points. The formulas are found
// first, and what chooses between them afterwards (divide and conquer: Alur, Radhakrishna and Udupa, 2017).
import { binary, number, type Term } from '../../../core/term.ts';
import { type Fit, fitLinear } from './linear.ts';
import type { Feature, Points } from './points.ts';

const MOST_PIECES = 8;

/** The sums with small weights that are tried as they are. A plane through neighbours seldom finds one among many values. */
const SUMS = 80;

/** A piece must be right at one point for so many of its bits, or it is no shorter than a list of them. */
const BITS_A_POINT = 8;

/** The search for a piece ends when so many planes in a row have not beaten the best. */
const PATIENCE = 12;

function neighbours(
  points: Points,
  features: readonly Feature[],
  rows: readonly number[],
  count: number,
): number[] {
  const centre = points.random.pick(rows);
  const distances = new Float64Array(rows.length);
  for (const { values } of features) {
    for (let at = 0; at < rows.length; at++) {
      distances[at] += Math.abs(values[rows[at]] - values[centre]);
    }
  }
  points.spend(rows.length * (50 + 3 * features.length));
  const furthest = distances.toSorted()[Math.min(count, rows.length) - 1];
  return rows.filter((_, at) => distances[at] <= furthest);
}

function commonest({ words }: Points, rows: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const row of rows) counts.set(words[row], (counts.get(words[row]) ?? 0) + 1);
  return [...counts].reduce((best, each) => (each[1] > best[1] ? each : best))[0];
}

/** Linear formulas of which one is right at nearly every point, or else none. */
export function* linearPieces(points: Points, effort: number): Generator<undefined, Term[]> {
  const { space, observed, random } = points;
  const given = [...space.grammar.observed, ...space.sums(SUMS)].map((term): Fit => ({
    term,
    hits: points.hits(term),
  }));
  const worthOf = ({ term, hits }: Fit): number =>
    hits.length - space.grammar.bitsOf(term) / BITS_A_POINT;
  const pieces: Term[] = [];
  let rows = points.rows;
  while (rows.length > 0 && pieces.length < MOST_PIECES) {
    const [constant, isLeft] = [number(commonest(points, rows)), new Set(rows)];
    let best = given
      .map(({ term, hits }): Fit => ({ term, hits: hits.filter((row) => isLeft.has(row)) }))
      .reduce((first, second) => (worthOf(second) > worthOf(first) ? second : first), {
        term: constant,
        hits: points.hits(constant, rows),
      });
    for (let vain = 0; vain < effort * PATIENCE && best.hits.length < rows.length; vain++) {
      const features =
        vain % 2 === 0
          ? observed
          : points.sample(1 + random.below(2), [...observed.keys()]).map((at) => observed[at]);
      // A few more points than weights fix an exact formula. One that rounds needs many.
      const count = features.length + (vain % 3 === 2 ? 10 : 3);
      const seed = neighbours(points, vain % 4 === 3 ? features : observed, rows, count);
      const fit = fitLinear(points, features, seed, {
        rows,
        least: Math.max(best.hits.length, features.length + 1),
      });
      if (fit && worthOf(fit) > worthOf(best)) [best, vain] = [fit, 0];
      yield;
    }
    if (worthOf(best) <= 0 || best.hits.length * 2 * MOST_PIECES < rows.length) break;
    pieces.push(best.term);
    const isHit = new Set(best.hits);
    rows = rows.filter((row) => !isHit.has(row));
  }
  return 5 * rows.length <= points.rows.length ? pieces : [];
}

type Extreme = 'min' | 'max';

/** The `outer` of the `inner` of each set of pieces, with what sets have in common taken out. */
function factored(
  sets: readonly number[],
  pieces: readonly Term[],
  outer: Extreme,
  inner: Extreme,
): Term {
  const counts = pieces.map((_, piece) => sets.filter((set) => (set >> piece) & 1).length);
  const piece = counts.indexOf(Math.max(...counts));
  const within = sets.filter((set) => (set >> piece) & 1).map((set) => set ^ (1 << piece));
  const others = sets.filter((set) => !((set >> piece) & 1));
  const join = (operator: Extreme, left: Term, right: Term): Term =>
    left.kind === 'number' ? binary(operator, right, left) : binary(operator, left, right);
  const first = within.includes(0)
    ? pieces[piece]
    : join(inner, pieces[piece], factored(within, pieces, outer, inner));
  return others.length === 0 ? first : join(outer, first, factored(others, pieces, outer, inner));
}

/**
 * The pieces joined by `min` and `max` alone, which needs no limits. Whatever is continuous and piecewise linear
 * is a greatest of leasts of its pieces, and a least of greatests (Ovchinnikov, 2002).
 */
export function* extremesOf(points: Points, given: readonly Term[]): Generator<Term> {
  const pieces = given.toSorted((first, second) => indexOf(first) - indexOf(second));
  const columns = pieces.map((piece) => points.feature(piece).values);
  for (const [outer, inner, sign] of [
    ['max', 'min', 1],
    ['min', 'max', -1],
  ] as const) {
    const setOf = (row: number, side: number): number =>
      columns.reduce(
        (set, values, piece) => set | (+(side * (values[row] - points.values[row]) >= 0) << piece),
        0,
      );
    // Told for `max` of `min`: a set may stand if its least is nowhere too high, and it serves where none is too low.
    let rest = points.rows
      .map((row) => ({ below: setOf(row, -sign), above: setOf(row, sign) }))
      .filter(({ below, above }) => below & above);
    const sound = Array.from({ length: 2 ** pieces.length }, (_, set) => set).filter((set) =>
      rest.every(({ below }) => below & set),
    );
    const sets: number[] = [];
    while (rest.length > 0) {
      points.spend(10 * rest.length * (sound.length + 4 * pieces.length));
      const served = sound.map((set) => rest.filter(({ above }) => (above & set) === set).length);
      const most = Math.max(0, ...served);
      if (most === 0) break;
      const best = sound[served.indexOf(most)];
      sets.push(best);
      rest = rest.filter(({ above }) => (above & best) !== best);
    }
    if (sets.length > 0) {
      yield points.space.grammar.signs.asInC(factored(sets, pieces, outer, inner));
    }
  }
}

/** Puts `a` before `b`, and both before anything else. */
function indexOf(term: Term): number {
  return term.kind === 'observed' ? term.index : 2 ** 20;
}
