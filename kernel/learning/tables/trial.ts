// Tables with a record of which examples read which entry. What changing one entry would do is then
// found by running only the examples that read it.
import type { Problem } from '../problem.ts';
import { TableTooLarge } from '../table-limit.ts';
import { answered, type Guess, type TableEntry, Tables } from './tables.ts';

export interface TrialEntry extends TableEntry {
  /** Positions among the problem's examples. */
  readonly readers: Set<number>;
}

/** The records of more examples no longer fit the processor's cache, and keep the garbage collector busy. */
const CACHED_EXAMPLES = 2 ** 13;

export class Trial extends Tables<TrialEntry> {
  /** Each example's errors, in bits. */
  readonly penalties: number[];
  readonly reads: TrialEntry[][];
  /** The errors of all examples together, in bits. */
  penalty = 0;
  unexplained = 0;

  constructor(problem: Problem, guess: Guess) {
    super(problem, (decision, tuple) => ({
      decision,
      tuple,
      outcome: guess(decision, tuple),
      readers: new Set(),
    }));
    this.penalties = problem.examples.map(() => 0);
    this.reads = problem.examples.map(() => []);
    for (const example of problem.examples.keys()) this.record(example);
  }

  /** The entries of a decision that some example reads. */
  reached(decision: number): TrialEntry[] {
    return this.entries[decision].filter(({ readers }) => readers.size > 0);
  }

  /** How much the errors of `examples` would grow if `entry` had `outcome`. It may stop once past `limit`. */
  changeIf(
    entry: TrialEntry,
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

  set(entry: TrialEntry, outcome: number): void {
    entry.outcome = outcome;
    for (const example of [...entry.readers]) this.record(example);
  }

  protected override beyondLimit(decision: number): never {
    throw new TableTooLarge(
      this.problem.executable.decisions[decision],
      this.entries[decision].length,
    );
  }

  private record(example: number): void {
    for (const { readers } of this.reads[example]) readers.delete(example);
    const reads: TrialEntry[] = [];
    const penalty = this.problem.penaltyOf(this.problem.examples[example], (decision, observed) => {
      const entry = this.entry(decision, observed);
      if (entry.readers.size < entry.readers.add(example).size) reads.push(entry);
      return answered(entry.outcome);
    });
    this.problem.spend((this.reads.length > CACHED_EXAMPLES ? 1200 : 300) + 200 * reads.length);
    this.penalty += penalty - this.penalties[example];
    this.unexplained += Math.sign(penalty) - Math.sign(this.penalties[example]);
    [this.penalties[example], this.reads[example]] = [penalty, reads];
  }
}
