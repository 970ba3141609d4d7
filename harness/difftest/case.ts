// What differential testing is made of: cases, ways of running them, and checks of single cases.
import type { Example, Globals, Model, Program } from '../../kernel/index.ts';

/** One run of one sketch. It ends, perhaps with a fault, within `MOST_TURNS` on the exact engine. */
export interface Case {
  readonly text: string;
  readonly program: Program;
  readonly model: Model;
  readonly input: Example['input'];
  /** For whatever else is random. Shrinking keeps it. */
  readonly seed: number;
  /** With its holes filled it is C, and means the same to every C compiler under `-fwrapv`. */
  readonly isPlainC: boolean;
  /** It is one of many that go to every way, so a slow way may pass it over. */
  readonly isInSurvey?: boolean;
}

/** Loop turns and calls. */
export const MOST_TURNS = 1_000_000;

/** How a run ended. A way leaves out what it cannot see, and only what two ways both saw is compared. */
export interface Ending {
  /** One character for each byte. */
  readonly printed?: string;
  /** Of `main`, or `null` if there is none. */
  readonly result?: number | null;
  /** The low byte of the result, which is all that a process gives. */
  readonly status?: number;
  readonly globals?: Globals;
  /** The message that stopped the run, or `true` if only the stop was seen. Such a run has no result. */
  readonly fault?: string | true;
  /** Of the sketch, where the fault is. */
  readonly line?: number;
  /** The way itself failed: it threw, hung or did not build. That is always a disagreement. */
  readonly crash?: string;
}

/** Reasons are counted, so a reason does not name its case. */
export interface Abstention {
  readonly abstains: string;
}

export function isAbstention(answer: unknown): answer is Abstention {
  return typeof answer === 'object' && answer !== null && 'abstains' in answer;
}

export interface Way {
  readonly name: string;
  /** It runs the exact engine's own instructions, and so must meet the very same fault. */
  readonly sharesIr?: boolean;
  /** The outside programs that it starts, each with how to get it. */
  readonly needs?: Readonly<Record<string, string>>;
  /**
   * Gives an answer for each case. They come in batches, since outside programs start slowly.
   * `expected` is how the exact engine ended each, which may be a reason to abstain.
   */
  run(cases: readonly Case[], expected: readonly Ending[]): Promise<(Ending | Abstention)[]>;
}

/** A disagreement in words, or nothing if all is well. */
export type Finding = string | undefined;

/** A comparison that is not one of endings. To throw is to disagree. */
export interface Check {
  readonly name: string;
  check(subject: Case): Finding | Abstention | Promise<Finding | Abstention>;
}
