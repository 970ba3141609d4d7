// What a run asks of its holes, as plain data, for callers that answer in place of a model.
import { fail } from '../diagnostics/diagnostics.ts';
import { allowing, declaredOutcomes, nameOf } from '../dvm/model/model.ts';
import type { Executable } from '../dvm/steps.ts';

/** One decision of a hole, at one observed tuple. */
export interface Question {
  /** Its place among a model's fillings. */
  readonly decision: number;
  readonly observed: readonly number[];
  /** The values that it can give, or the numbers of its actions. */
  readonly outcomes: readonly number[];
  /** The same for the same decision and tuple, and for no other. */
  readonly key: string;
}

export interface QuestionOptions {
  /** What `id` and `manipulate` can give where the sketch has no range. */
  readonly values?: readonly number[];
  /** A run with more loop turns and calls than this does not finish. */
  readonly turnLimit?: number;
  /** Is called every few milliseconds, and may throw to stop. */
  readonly checkpoint?: () => void;
}

export const DEFAULT_TURN_LIMIT = 10_000;

export class Questions {
  /** For each decision. */
  readonly outcomes: (readonly number[])[];

  constructor(
    private readonly executable: Executable,
    values: readonly number[] = [],
  ) {
    this.outcomes = executable.decisions.map((site) => {
      const allows = allowing(site.shape) ?? (() => true);
      const outcomes = declaredOutcomes(site.shape) ?? values.filter(allows);
      if (outcomes.length > 0) return outcomes;
      const lack = allowing(site.shape) ? 'no range that is small enough to list' : 'no range';
      return fail(site.hole.span, `${nameOf(site)} has ${lack}`, 'give one, or the option values');
    });
  }

  /** `tuple` may be longer than the hole needs. */
  at(decision: number, tuple: Int32Array): Question {
    const width = this.executable.decisions[decision].hole.observed.length;
    const observed = Array.from(tuple.subarray(0, width));
    const key = `decision ${decision} at (${observed.join(', ')})`;
    return { decision, observed, outcomes: this.outcomes[decision], key };
  }
}
