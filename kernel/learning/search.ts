// What a learner is: a search that can be stopped after any of its steps.
import type { Filling } from './model.ts';

export interface Candidate {
  readonly fillings: readonly Filling[];
  /** How many of the problem's examples it gets wrong. */
  readonly unexplained: number;
}

export interface Step {
  /** The mean cross-entropy of an output cell, if the step was gradient descent. */
  readonly loss?: number;
  readonly candidate?: Candidate;
  /** Where the search stands, for a caller that stops it here. Finding that out takes work. */
  readonly current?: () => Candidate;
}

export type Search = Generator<Step, void, void>;
