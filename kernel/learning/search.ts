// What a learner is: a search that says how it stands after each of its steps.
import type { Filling } from '../dvm/model/model.ts';

export interface Candidate {
  readonly fillings: readonly Filling[];
  /** How many of the problem's examples it gets wrong. */
  readonly unexplained: number;
}

/** Yields after each small piece of work, and with fillings whenever it has some worth scoring. */
export type Finding = Generator<readonly Filling[] | undefined, void>;

/** One of the default learner's searches. */
export interface Finder {
  /** How much of the work it gets, where an ordinary search gets 1. */
  readonly share: number;
  /** It joins in once an ordinary search has had this much work. Less than 0 is a head start. */
  readonly delay?: number;
  readonly finding: Finding;
}

export interface Standing {
  /** The latest mean cross-entropy of an output cell, once gradient descent has run. */
  readonly loss?: number;
  /** The share of the examples that the best candidate gets wrong, once there is one. */
  readonly unexplainedShare?: number;
}

/** How a model that was fitted without some of the examples did on those. */
export interface HeldBack {
  readonly examples: number;
  readonly correct: number;
}

export interface Learned {
  readonly fillings: readonly Filling[];
  /** Is there whenever the learner held examples back, whatever it concluded from them. */
  readonly heldBack?: HeldBack;
}

/** It ends by itself, at the latest soon after the problem's budget is spent. */
export type Learning = Generator<Standing, Learned>;
