// The ranges to which a property's assumptions confine its parameters. A small domain can then be tried
// whole, drawn points pass more often, and the solver gets fewer bits.
//
// An end of a range is cut off only if a run on symbols, which knows the range of each formula, shows that
// an assumption excludes all of it before anything else can happen. No solver is needed for that.
import { literal } from '../../core/build.ts';
import type { Core, Statement } from '../../core/core.ts';
import { contains } from '../../core/walk.ts';
import type { Range } from '../../dvm/model/tuples.ts';
import type { Decider } from '../decisions.ts';
import type { Subject } from './subject.ts';
import { Symbols } from './symbols.ts';

/** In all, and for one run. Past these, the remaining cells keep the range of their type. */
const NARROWING = { work: 1e8, steps: 2e4, unroll: 2 };

/** The property as far as its last assumption. */
function openingOf({ core, property: { routine, span } }: Subject): Core {
  const excludes = (statement: Statement): boolean =>
    contains(
      statement,
      (node) => node.kind === 'return' && node.value?.kind === 'number' && node.value.value === 0,
    );
  const opening = routine.body.slice(0, routine.body.findLastIndex(excludes) + 1);
  const passes: Statement = { kind: 'return', value: literal(1, span), span };
  return {
    ...core,
    start: { ...core.start, body: [...core.start.body.slice(0, -1), ...opening, passes] },
  };
}

/** A formula's range is read with a sign, so it is loose for values on both sides of these. */
function inParts({ low, high }: Range): Range[] {
  const seam = [0, 2 ** 31].find((each) => low < each && each <= high);
  return seam === undefined
    ? [{ low, high }]
    : [
        { low, high: seam - 1 },
        { low: seam, high },
      ];
}

/** The greatest count up to `most` that passes, by halving. `guess` is tried first. */
function greatest(most: number, guess: number, passes: (count: number) => boolean): number {
  let [good, bad] = [0, most + 1];
  const probe = (count: number): void => {
    if (count <= good || count >= bad) return;
    if (passes(count)) good = count;
    else bad = count;
  };
  [guess, guess + 1, 1].forEach(probe);
  while (bad - good > 1) probe(Math.floor((good + bad) / 2));
  return good;
}

/** For each cell of a point. */
export function assumedRanges(subject: Subject): Range[] {
  const ranges = subject.types.map(({ low, high }) => ({ low, high }));
  if (!subject.property.assumes) return ranges;
  const [core, lastWork] = [openingOf(subject), subject.work + NARROWING.work];
  const excludes = (cell: number, part: Range): boolean => {
    if (subject.work > lastWork) return false;
    const symbols = new Symbols(subject);
    const { formulas } = symbols;
    // Nothing is concluded from a run that asks a hole, so the ranges are right for every model.
    const refuses: Decider = () => ({ value: formulas.FALSE, isAnswered: formulas.FALSE });
    const deciders = subject.executable.decisions.map(() => refuses);
    const cells = ranges.with(cell, part).map((range) => formulas.unknown(range));
    const { finishes, result } = symbols.run(subject, cells, { ...NARROWING, core, deciders });
    return finishes === formulas.TRUE && result === formulas.FALSE;
  };
  // The cells of an array usually lose as much as each other.
  let [below, above] = [0, 0];
  for (const [cell, range] of ranges.entries()) {
    const isExcluded = (low: number, high: number): boolean =>
      inParts({ low, high }).every((part) => excludes(cell, part));
    const { low, high } = range;
    below = greatest(high - low, below, (count) => isExcluded(low, low + count - 1));
    above = greatest(high - low - below, above, (count) => isExcluded(high - count + 1, high));
    ranges[cell] = { low: low + below, high: high - above };
  }
  return ranges;
}
