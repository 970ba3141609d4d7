// Fillings laid out as tables, with a record of which examples read which entry. What changing one
// entry would do is then found by running only the examples that read it.
import { type Policy, refuse } from '../../dvm/exact/engine.ts';
import type { Problem } from '../problem.ts';
import { TupleIndex } from '../tuples.ts';

export interface TableEntry {
  readonly decision: number;
  readonly tuple: number[];
  /** NaN where a rule has no answer. */
  outcome: number;
  /** Positions among the problem's examples. */
  readonly readers: Set<number>;
}

/** Gives an entry its first outcome. */
export type Guess = (decision: number, tuple: readonly number[]) => number;

const noAnswer = (): { message: string } => ({ message: 'a hole has no answer' });

/** Entries that come into being when a run first asks for them. */
export class Tables {
  readonly entries: TableEntry[][];
  private readonly indexes: TupleIndex[];

  constructor(
    { executable }: Problem,
    private readonly guess: Guess,
  ) {
    this.indexes = executable.decisions.map(({ hole }) => new TupleIndex(hole.observed.length));
    this.entries = this.indexes.map(() => []);
  }

  entry(decision: number, observed: ArrayLike<number>): TableEntry {
    const number = this.indexes[decision].add(observed);
    const tuple = this.indexes[decision].tuples[number];
    return (this.entries[decision][number] ??= {
      decision,
      tuple,
      outcome: this.guess(decision, tuple),
      readers: new Set(),
    });
  }

  readonly policy: Policy = (decision, observed) => {
    const { outcome } = this.entry(decision, observed);
    return Number.isNaN(outcome) ? refuse(noAnswer) : outcome;
  };
}

export class Trial extends Tables {
  /** Each example's errors, in bits. */
  readonly penalties: number[];
  readonly reads: TableEntry[][];
  /** Of all examples together. */
  penalty = 0;
  unexplained = 0;

  constructor(
    readonly problem: Problem,
    guess: Guess,
  ) {
    super(problem, guess);
    this.penalties = problem.examples.map(() => 0);
    this.reads = problem.examples.map(() => []);
    for (const example of problem.examples.keys()) this.record(example);
  }

  /** The entries of a decision that some example reads. */
  reached(decision: number): TableEntry[] {
    return this.entries[decision].filter(({ readers }) => readers.size > 0);
  }

  /** How much the errors of `examples` would grow if `entry` had `outcome`. It may stop once past `limit`. */
  changeIf(
    entry: TableEntry,
    outcome: number,
    examples: readonly number[],
    limit = Infinity,
  ): number {
    const { problem, penalties } = this;
    const before = entry.outcome;
    entry.outcome = outcome;
    // Each example is taken to come right until it has been run, so the sum only grows.
    let change = examples.reduce((total, example) => total - penalties[example], 0);
    for (let at = 0; at < examples.length && change <= limit; at++) {
      change += problem.penaltyOf(problem.examples[examples[at]], this.policy);
    }
    entry.outcome = before;
    return change;
  }

  set(entry: TableEntry, outcome: number): void {
    entry.outcome = outcome;
    for (const example of [...entry.readers]) this.record(example);
  }

  private record(example: number): void {
    for (const { readers } of this.reads[example]) readers.delete(example);
    const reads: TableEntry[] = [];
    const penalty = this.problem.penaltyOf(this.problem.examples[example], (decision, observed) => {
      const entry = this.entry(decision, observed);
      if (entry.readers.size < entry.readers.add(example).size) reads.push(entry);
      return Number.isNaN(entry.outcome) ? refuse(noAnswer) : entry.outcome;
    });
    this.problem.spend(200 + 120 * reads.length);
    this.penalty += penalty - this.penalties[example];
    this.unexplained += Math.sign(penalty) - Math.sign(this.penalties[example]);
    [this.penalties[example], this.reads[example]] = [penalty, reads];
  }
}
