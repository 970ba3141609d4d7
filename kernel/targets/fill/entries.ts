// What a table or a network answers, as a list of entries.
import { canEncode } from '../../dvm/model/encoders.ts';
import type { NetworkFilling, TableFilling } from '../../dvm/model/model.ts';
import { chooserOf } from '../../dvm/model/policy.ts';
import {
  boxSize,
  compareTuples,
  type Range,
  rangesOf,
  TupleIndex,
  tuplesWithin,
} from '../../dvm/model/tuples.ts';
import type { DecisionSite } from '../../dvm/steps.ts';

export interface Entry {
  /** One value for each that the hole observes. */
  readonly observed: number[];
  /**
   * The value, or the number of the action. A table has none for an entry that was not reached, and
   * a network none for a value that it cannot encode.
   */
  readonly outcome: number | null;
  /** Whether some example came to it in training. */
  readonly reached: boolean;
}

export interface Tabulation {
  /** Of each observed value, the least and the greatest that the examples reached. */
  readonly ranges: Range[];
  /** How many tuples lie within the ranges. */
  readonly size: number;
  /** In ascending order: all `size` of them, or only those that were reached if that is too many. */
  readonly entries: Entry[];
}

/** Lists the entries that were not reached too, if that makes no more than `most` in all. */
export function tabulate(
  site: DecisionSite,
  filling: TableFilling | NetworkFilling,
  most: number,
): Tabulation {
  const width = site.hole.observed.length;
  const ranges = rangesOf(filling.tuples, width);
  if (filling.tuples.length === 0) return { ranges, size: 0, entries: [] };
  const size = boxSize(ranges);
  const known = TupleIndex.of(filling.tuples, width);
  const choose = chooserOf(site, filling);
  const tuples = size <= most ? tuplesWithin(ranges) : known.tuples.toSorted(compareTuples);
  const entries = tuples.map((observed): Entry => {
    const reached = known.find(observed) >= 0;
    const answers =
      reached ||
      (filling.kind === 'network' && observed.every((value) => canEncode(filling.network, value)));
    return { observed, outcome: answers ? choose(Int32Array.from(observed)) : null, reached };
  });
  return { ranges, size, entries };
}
