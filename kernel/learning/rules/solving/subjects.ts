// Finds the expressions `e` of which the outcomes may be a simple function, whatever its numbers are:
// `(w * e + c) / d`, `(w * e + c) % m`, or bits of `e`. Each has a quick test that nearly all other expressions fail.
import { binary, number, type Term } from '../../../core/term.ts';
import { roundest } from '../splits.ts';
import { onRows } from './least-squares.ts';
import { gcd, type Points } from './points.ts';
import type { Window } from './window.ts';

export interface Subject {
  readonly term: Term;
  readonly form: 'line' | 'remainder' | 'bits';
}

/** So many of the shortest expressions are tried above and below the line in `w * e / f`. */
const RATIO = { above: 64, below: 24 };

/** Whether the values lie on a line with the outcomes, to within `tolerance`. `ends` are the rows of the extreme outcomes. */
function isLine(
  values: Float64Array,
  outcomes: Float64Array,
  [low, high]: number[],
  tolerance: number,
): boolean {
  const slope = (outcomes[high] - outcomes[low]) / (values[high] - values[low]);
  for (let at = 0; at < values.length; at++) {
    if (
      !(Math.abs((values[at] - values[low]) * slope - outcomes[at] + outcomes[low]) <= tolerance)
    ) {
      return false;
    }
  }
  return true;
}

/** The same in arithmetic that wraps. */
function isWrappedLine(
  values: Float64Array,
  outcomes: Float64Array,
  [low, high]: number[],
  lostBits: number,
): boolean {
  const [run, rise] = [values[high] - values[low], outcomes[high] - outcomes[low]];
  for (let at = 0; at < values.length; at++) {
    const area =
      Math.imul(values[at] - values[low], rise) - Math.imul(outcomes[at] - outcomes[low], run);
    if (area << lostBits !== 0) return false;
  }
  return run !== 0;
}

/** The same modulo some number. That divides twice the area of each triangle of points, and passes half their range. */
function isModularLine(
  values: Float64Array,
  outcomes: Float64Array,
  [low, high]: number[],
): boolean {
  const [run, rise] = [values[high] - values[low], outcomes[high] - outcomes[low]];
  let common = 0;
  for (let at = 0; at < values.length; at++) {
    const area = (values[at] - values[low]) * rise - (outcomes[at] - outcomes[low]) * run;
    if (Math.abs(area) > 2 ** 52) return false;
    common = gcd(area, common);
    if (common > 0 && 2 * common <= rise) return false;
  }
  return run !== 0 && common > 0;
}

/** Whether each of `bits` of the outcomes is some bit of the values, or its opposite. */
function hasBits(values: Float64Array, outcomes: Float64Array, bits: readonly number[]): boolean {
  for (const bit of bits) {
    let sources = -1;
    for (let at = 1; at < values.length && sources !== 0; at++) {
      sources &= values[at] ^ values[0] ^ ((((outcomes[at] ^ outcomes[0]) >>> bit) & 1) - 1);
    }
    if (sources === 0) return false;
  }
  return true;
}

/** Only the first `modular` expressions, and those outside the bank, are tried with any modulus, which is slow. */
export function* subjectsOf(points: Points, window: Window, modular: number): Generator<Subject> {
  const outcomes = onRows(points.values, window.rows);
  const ends = [Math.min(...outcomes), Math.max(...outcomes)].map((end) => outcomes.indexOf(end));
  const varying = outcomes.reduce((all, outcome) => all | (outcome ^ outcomes[0]), 0);
  if (new Set(outcomes).size < 4) return;
  const bits = [...Array(32).keys()].filter((bit) => (varying >>> bit) & 1);
  const values = new Float64Array(outcomes.length);
  for (let at = 0; at < window.terms.length; at++) {
    const [term, isModular] = [window.terms[at], at < modular || at >= window.count];
    window.read(at, values);
    points.spend(isModular ? 500 : 150);
    if (isLine(values, outcomes, ends, 2 * points.step)) yield { term, form: 'line' };
    else if (
      isWrappedLine(values, outcomes, ends, points.space.lostBits) ||
      (isModular && isModularLine(values, outcomes, ends))
    ) {
      yield { term, form: 'remainder' };
    }
    if (hasBits(values, outcomes, bits)) yield { term, form: 'bits' };
  }
}

/** Rules such as `100 * a / b`. The largest ratio fixes the weight best. */
export function* ratios(points: Points, window: Window): Generator<Term> {
  const outcomes = onRows(points.values, window.rows);
  const columns = window.terms
    .slice(0, RATIO.above)
    .map((_, at) => window.read(at, new Float64Array(outcomes.length)));
  const row = outcomes.reduce(
    (best, outcome, at) => (Math.abs(outcome) > Math.abs(outcomes[best]) ? at : best),
    0,
  );
  points.spend(60 * RATIO.above * RATIO.below);
  for (const [below, divisors] of columns.slice(0, RATIO.below).entries()) {
    for (const [above, values] of columns.entries()) {
      let [least, most] = [2, Infinity];
      for (let step = 0; step < outcomes.length && least <= most; step++) {
        const at = (row + step) % outcomes.length;
        const [size, ratio] = [Math.abs(outcomes[at]), Math.abs(divisors[at] / values[at])];
        if (size === 0 && ratio === Infinity) continue;
        least = Math.max(least, Math.ceil(size * ratio - 1e-9));
        most = Math.min(most, Math.ceil((size + 1) * ratio - 1e-9) - 1);
      }
      if (!(least <= most && most < 2 ** 31)) continue;
      const [term, weight] = [window.terms[above], number(roundest(least, most))];
      const isOne = term.kind === 'number' && term.value === 1;
      yield binary('/', isOne ? weight : binary('*', weight, term), window.terms[below]);
    }
  }
}
