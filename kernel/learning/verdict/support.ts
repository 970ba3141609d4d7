// Which examples hold each entry of a model in place: for each other outcome, the first that it would spoil.
import type { Clue } from '../rules/evidence.ts';
import type { TableEntry } from '../tables/tables.ts';
import type { Trial, TrialEntry } from '../tables/trial.ts';

/** Of more outcomes than this, only some are tried, and the rest are taken to fare as those do. */
const MOST_OUTCOMES = 32;
const OUTCOMES_OF_MANY = 6;

/** An outcome that so many readers accept is taken to be open. A rival is checked on all of them anyway. */
const MOST_READERS = 48;

/** Entries that so much work does not get to, as in very long examples, are taken to be open too. */
const MOST_WORK = 2e9;

/** In bits. It is more than any rival may cost, so that no proposal spoils an example. */
const SPOILING = 200;

interface Objection {
  readonly outcome: number;
  /** A position among the examples, or Infinity if none objects. */
  readonly example: number;
}

export class Support {
  private readonly objections = new Map<TableEntry, Objection[]>();

  /** The `trial` explains every example. */
  constructor(private readonly trial: Trial) {
    const { problem } = trial;
    problem.outcomes.forEach((_, decision, { length }) => {
      const lastWork = problem.work + MOST_WORK / length;
      for (const entry of trial.reached(decision)) {
        const readers = problem.work < lastWork ? [...entry.readers].slice(0, MOST_READERS) : [];
        this.objections.set(entry, this.objectionsTo(entry, readers));
      }
    });
  }

  /** The other outcomes that the first `count` examples leave open for an entry. */
  openOutcomes(entry: TableEntry, count = Infinity): number[] {
    const objections = this.objections.get(entry);
    if (!objections) return this.othersThan(entry);
    return objections.filter(({ example }) => example >= count).map(({ outcome }) => outcome);
  }

  /** What the first `count` examples say about a decision. */
  clues(decision: number, count = Infinity): Clue[] {
    return this.trial.reached(decision).flatMap((entry) => {
      const open = this.openOutcomes(entry, count);
      if (open.length === this.objections.get(entry)!.length) return [];
      const outcomes = [entry.outcome, ...open];
      return { tuple: entry.tuple, outcomes, regrets: outcomes.map(() => 0), otherwise: SPOILING };
    });
  }

  private othersThan({ decision, outcome }: TableEntry): number[] {
    const all = this.trial.problem.outcomes[decision];
    if (all.length <= MOST_OUTCOMES) return all.filter((other) => other !== outcome);
    const at = all.indexOf(outcome);
    const step = Math.ceil(all.length / OUTCOMES_OF_MANY);
    return all.filter(
      (other, place) => other !== outcome && (place % step === 0 || Math.abs(place - at) === 1),
    );
  }

  private objectionsTo(entry: TrialEntry, readers: readonly number[]): Objection[] {
    const { trial } = this;
    return this.othersThan(entry).map((outcome) => ({
      outcome,
      example: readers.find((reader) => trial.changeIf(entry, outcome, [reader]) > 0) ?? Infinity,
    }));
  }
}
