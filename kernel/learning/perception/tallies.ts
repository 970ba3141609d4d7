// The odds of the holes that observe only integers, while networks are learned beside them. Each entry of such a
// table keeps a fading count of its outcomes (online expectation-maximisation: Cappé and Moulines, 2009).
import { sum } from 'd3-array';
import { remembered } from '../../core/remembered.ts';
import type { Asking } from '../../dvm/diagram/diagram.ts';
import { Random } from '../random.ts';

export interface Tally {
  readonly decision: number;
  readonly tuple: Int32Array;
  readonly counts: Float64Array;
  readonly logOdds: Float64Array;
}

/** How often some runs have each outcome of each entry. */
export type Visits = Map<Tally, Float64Array>;

/** A count fades over this many visits of its entry. */
const MEMORY = 50;

/** In visits: what the first odds count for, and what every outcome keeps, so that none is ruled out for good. */
const PRIOR = { first: 4, lasting: 0.05 };

export class Tallies {
  /** By decision and tuple. It is plain data, so that a training can be stored. */
  entries = new Map<string, Tally>();
  private byAsking = new WeakMap<Asking, Tally>();

  constructor(private readonly seed: number) {}

  load(entries: Map<string, Tally>): void {
    [this.entries, this.byAsking] = [structuredClone(entries), new WeakMap()];
  }

  of(asking: Asking): Tally {
    const known = this.byAsking.get(asking);
    if (known) return known;
    const { decision, tuple, count } = asking;
    const tally = remembered(this.entries, `${decision}:${tuple.join()}`, () => {
      // Under even odds every reading of a picture would be as good as any other, and no network could start.
      const hash = tuple.reduce((all, value) => Math.imul(all, 1_000_003) + value, decision);
      const random = new Random(this.seed ^ hash);
      const draw = (): number => (-Math.log(1 - random.fraction()) * PRIOR.first) / count;
      const counts = Float64Array.from({ length: count }, draw);
      return renewed({ decision, tuple, counts, logOdds: new Float64Array(count) });
    });
    this.byAsking.set(asking, tally);
    return tally;
  }

  /** `shares` has the rows of all of a run's askings. */
  count(asking: Asking, shares: Float64Array, visits: Visits): void {
    const sums = remembered(visits, this.of(asking), () => new Float64Array(asking.count));
    for (let at = 0; at < sums.length; at++) sums[at] += shares[asking.row + at];
  }

  update(visits: Visits): void {
    for (const [tally, shares] of visits) {
      const kept = Math.exp(-Math.max(0, sum(shares)) / MEMORY);
      // Only the soft engine's approximation gives a share below 0.
      shares.forEach(
        (share, at) => (tally.counts[at] = tally.counts[at] * kept + Math.max(0, share)),
      );
      renewed(tally);
    }
  }
}

function renewed(tally: Tally): Tally {
  const { counts, logOdds } = tally;
  const total = sum(counts) + PRIOR.lasting;
  counts.forEach(
    (count, at) => (logOdds[at] = Math.log((count + PRIOR.lasting / counts.length) / total)),
  );
  return tally;
}
