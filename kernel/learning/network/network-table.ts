// The holes' networks as the engines see them: a table. A network is evaluated once for each distinct
// tuple and update, and only when some run asks for that tuple.
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import { highest } from '../../dvm/model/network.ts';
import { TupleIndex } from '../../dvm/model/tuples.ts';
import type { Odds } from '../../dvm/soft/circuit.ts';
import type { Problem } from '../problem.ts';
import { TableTooLarge } from '../table-limit.ts';
import type { HoleNetwork } from './hole-network.ts';

/** One hole's probabilities for one tuple: those of all its decisions, end to end. */
export interface Row {
  readonly hole: number;
  readonly tuple: readonly number[];
  readonly start: number;
  /** The update for which its probabilities were last computed. */
  version: number;
}

/** A decision's scores among those of its hole. */
export interface Head {
  readonly first: number;
  readonly count: number;
}

/** How far a score may lie below the top one. Smaller probabilities change nothing, and their products are slow subnormals. */
const LOWEST_SCORE = -25;

export class NetworkTable implements Odds {
  probabilities = new Float64Array(1024);
  /** The loss's slope by each probability. */
  gradient = new Float64Array(1024);
  private readonly tuples: TupleIndex[];
  private readonly rows: Row[][];
  private readonly rowsByEntry = new Map<number, Row>();
  private length = 0;
  private version = 0;

  /** `heads` has one for each decision, and `networks` one for each hole. */
  constructor(
    private readonly problem: Problem,
    readonly networks: readonly HoleNetwork[],
    readonly heads: readonly Head[],
  ) {
    this.tuples = problem.probed.map(({ width }) => new TupleIndex(width));
    this.rows = networks.map(() => []);
    this.headsOfHole = networks.map((_, hole) =>
      heads.filter((_, at) => problem.executable.decisions[at].holeIndex === hole),
    );
  }

  private readonly headsOfHole: Head[][];

  /** Each decision takes its most likely outcome. */
  readonly policy: Policy = (decision, observed) => {
    const entry = this.row(decision, observed);
    return this.outcomes(decision)[highest(this.probabilities, entry, this.heads[decision].count)];
  };

  outcomes(decision: number): readonly number[] {
    return this.problem.outcomes[decision];
  }

  row(decision: number, observed: Int32Array): number {
    const hole = this.problem.executable.decisions[decision].holeIndex;
    const number = this.tuples[hole].add(observed);
    if (number >= LIMITS.tableEntries || this.length > LIMITS.probabilities) {
      throw new TableTooLarge(this.problem.executable.decisions[decision], number);
    }
    const row = (this.rows[hole][number] ??= this.newRow(hole, this.tuples[hole].tuples[number]));
    this.refresh(row);
    return row.start + this.heads[decision].first;
  }

  /** The rows to which a circuit's entries belong. */
  rowsOf(entries: readonly number[]): Row[] {
    return [...new Set(entries.map((entry) => this.rowsByEntry.get(entry)!))];
  }

  /** Says that the networks have changed. */
  expire(): void {
    this.version++;
  }

  refresh(row: Row): void {
    if (row.version === this.version) return;
    row.version = this.version;
    const network = this.networks[row.hole];
    const scores = network.scores(row.tuple);
    const { probabilities } = this;
    const heads = this.headsOfHole[row.hole];
    for (let head = 0; head < heads.length; head++) {
      const { first, count } = heads[head];
      const top = scores[first + highest(scores, first, count)];
      let total = 0;
      for (let at = first; at < first + count; at++) {
        total += probabilities[row.start + at] = Math.exp(Math.max(scores[at] - top, LOWEST_SCORE));
      }
      for (let at = first; at < first + count; at++) probabilities[row.start + at] /= total;
    }
    this.problem.spend(150 + 4 * network.size + 15 * scores.length);
  }

  /** Carries the row's gradient through the softmax into its network, and clears it. */
  backward({ hole, tuple, start }: Row): number[] {
    const { probabilities, gradient } = this;
    const network = this.networks[hole];
    const slopes = network.scoreSlopes;
    const heads = this.headsOfHole[hole];
    for (let head = 0; head < heads.length; head++) {
      const { first, count } = heads[head];
      let mean = 0;
      for (let at = start + first; at < start + first + count; at++) {
        mean += probabilities[at] * gradient[at];
      }
      for (let at = first; at < first + count; at++) {
        slopes[at] = probabilities[start + at] * (gradient[start + at] - mean);
        gradient[start + at] = 0;
      }
    }
    this.problem.spend(200 + 8 * network.size);
    return network.backward(tuple);
  }

  private newRow(hole: number, tuple: readonly number[]): Row {
    this.networks[hole].meet?.(tuple);
    const row = { hole, tuple, start: this.length, version: -1 };
    for (const { first, count } of this.headsOfHole[hole]) {
      this.rowsByEntry.set(row.start + first, row);
      this.length += count;
    }
    if (this.length > this.probabilities.length) {
      const larger = new Float64Array(2 * this.length);
      larger.set(this.probabilities);
      [this.probabilities, this.gradient] = [larger, new Float64Array(larger.length)];
    }
    this.problem.spend(300);
    return row;
  }
}
