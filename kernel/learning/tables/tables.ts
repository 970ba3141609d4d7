// A table for each decision, whose entries come into being when a run first asks for them.
import { LIMITS } from '../../diagnostics/limits.ts';
import { type Policy, refuse } from '../../dvm/exact/engine.ts';
import type { TableFilling } from '../../dvm/model/model.ts';
import { compareTuples, TupleIndex } from '../../dvm/model/tuples.ts';
import type { Problem } from '../problem.ts';

export interface TableEntry {
  readonly decision: number;
  readonly tuple: number[];
  /** NaN where a rule has no answer. */
  outcome: number;
}

/** Gives an entry its first outcome. */
export type Guess = (decision: number, tuple: readonly number[]) => number;

/** A larger table no longer fits the processor's cache, and each look-up costs more. */
const CACHED_ENTRIES = 2 ** 13;

const noAnswer = (): { message: string } => ({ message: 'a hole has no answer' });

/** Ends the run if there is no outcome. */
export function answered(outcome: number): number {
  return Number.isNaN(outcome) ? refuse(noAnswer) : outcome;
}

export class Tables<Entry extends TableEntry = TableEntry> {
  readonly entries: Entry[][];
  private readonly indexes: TupleIndex[];

  constructor(
    readonly problem: Problem,
    private readonly create: (decision: number, tuple: number[]) => Entry,
  ) {
    this.indexes = problem.executable.decisions.map(
      ({ hole }) => new TupleIndex(hole.observed.length),
    );
    this.entries = this.indexes.map(() => []);
  }

  static guessing(problem: Problem, guess: Guess): Tables {
    return new Tables(problem, (decision, tuple) => ({
      decision,
      tuple,
      outcome: guess(decision, tuple),
    }));
  }

  entry(decision: number, observed: ArrayLike<number>): Entry {
    const entries = this.entries[decision];
    const index = this.indexes[decision];
    const number =
      entries.length < LIMITS.tableEntries ? index.add(observed) : index.find(observed);
    if (number < 0) return this.beyondLimit(decision, Array.from(observed).slice(0, index.width));
    if (number === entries.length) {
      entries.push(this.create(decision, index.tuples[number]));
      this.problem.spend(500);
    }
    if (entries.length > CACHED_ENTRIES) this.problem.spend(150);
    return entries[number];
  }

  readonly policy: Policy = (decision, observed) =>
    answered(this.entry(decision, observed).outcome);

  /** A guess can be made again each time, so it need not be kept. */
  protected beyondLimit(decision: number, tuple: number[]): Entry {
    this.problem.spend(500);
    return this.create(decision, tuple);
  }
}

export function tableOf(entries: readonly TableEntry[]): TableFilling {
  const sorted = entries
    .filter(({ outcome }) => !Number.isNaN(outcome))
    .sort((first, second) => compareTuples(first.tuple, second.tuple));
  return {
    kind: 'table',
    tuples: sorted.map(({ tuple }) => tuple),
    outcomes: sorted.map(({ outcome }) => outcome),
  };
}
