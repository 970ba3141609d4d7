// What the ways of solving the equations have in common.
import type { Range } from '../../dvm/model/tuples.ts';
import type { Formulas } from '../../solver/formulas.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { nearestZero, type Unknown } from './equations.ts';
import type { Tape, Values } from './tape.ts';

export interface Attempt {
  readonly unknowns: readonly Pick<Unknown, 'formula' | 'range' | 'role'>[];
  /** The examples to fit. The caller may add one that a solution has missed. */
  readonly sample: Tape[];
  /** Adds examples until the sample has so many that give equations. */
  atLeast(count: number): Generator<undefined, void>;
  readonly formulas: Formulas;
  readonly problem: Problem;
  readonly random: Random;
  readonly spend: (work: number) => void;
  /** Solutions are sought first near these values, which may be one themselves. */
  readonly known?: Values;
}

/**
 * Yields after each small piece of work, and with each solution for the sample. It returns whether it has
 * shown that there are no others.
 */
export type Solving = Generator<Values | undefined, boolean>;

export type Method = (attempt: Attempt) => Solving;

/** Where the linear methods must try all values of some unknowns, they give up after so many. */
const MOST_ASSIGNMENTS = 2 ** 17;

export function countOf({ low, high }: Range): number {
  return high - low + 1;
}

export function randomValues({ unknowns, random }: Attempt): number[] {
  return unknowns.map(({ range }) => range.low + random.below(countOf(range)));
}

/** The range's values by their distance from zero. */
function valueAt(range: Range, rank: number): number {
  const start = nearestZero(range);
  const [above, below] = [range.high - start, start - range.low];
  const paired = Math.min(above, below);
  if (rank > 2 * paired) return start + (above > below ? rank - paired : paired - rank);
  return rank % 2 === 1 ? start + (rank + 1) / 2 : start - rank / 2;
}

export function* byDistanceFromZero(range: Range): Generator<number> {
  for (let rank = 0; rank < countOf(range); rank++) yield valueAt(range, rank);
}

/** All values for the `chosen` unknowns, the small ones first, with NaN for the others. */
export function* assignments(
  { unknowns, known }: Attempt,
  chosen: readonly number[],
): Generator<number[]> {
  if (known && chosen.length > 0) {
    yield unknowns.map((_, at) => (chosen.includes(at) ? known[at] : NaN));
  }
  const ranges = chosen.map((at) => unknowns[at].range);
  const widest = Math.max(1, ...ranges.map(countOf));
  for (let [tried, reach, left] = [0, 1, MOST_ASSIGNMENTS]; tried < widest; reach *= 2) {
    const counts = ranges.map((range) => Math.min(reach, countOf(range)));
    const total = counts.reduce((product, count) => product * count, 1);
    for (let code = 0; code < total; code++) {
      const values = unknowns.map(() => NaN);
      let [rest, highest] = [code, 0];
      for (const [place, count] of counts.entries()) {
        values[chosen[place]] = valueAt(ranges[place], rest % count);
        [rest, highest] = [Math.floor(rest / count), Math.max(highest, rest % count)];
      }
      if (highest < tried) continue;
      if (left-- === 0) return;
      yield values;
    }
    tried = reach;
  }
}

/** Moves a tape that objects to the front, since it is the likeliest to object again. */
export function allPass(sample: Tape[], passes: (tape: Tape) => boolean): boolean {
  const at = sample.findIndex((tape) => !passes(tape));
  if (at > 0) [sample[0], sample[at]] = [sample[at], sample[0]];
  return at < 0;
}

export function fitsSample({ sample }: Attempt, values: Values): boolean {
  return allPass(sample, (tape) => tape.holds(values));
}

/** Solves again for as long as the caller answers a solution with another example. */
export function* whileSampleGrows(
  { sample }: Attempt,
  solve: () => Iterable<Values | undefined>,
): Generator<Values | undefined, void> {
  for (let size = -1; size < sample.length;) {
    size = sample.length;
    for (const values of solve()) {
      yield values;
      if (size < sample.length) break;
    }
  }
  yield;
}
