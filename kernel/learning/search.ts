// What a learner is: a search that says how it stands after each of its steps.
import type { Globals } from '../dvm/binding.ts';
import type { Example } from '../examples/example.ts';
import type { Filling } from './model.ts';

export interface Candidate {
  readonly fillings: readonly Filling[];
  /** How many of the problem's examples it gets wrong. */
  readonly unexplained: number;
}

export interface Standing {
  /** The latest mean cross-entropy of an output cell, once gradient descent has run. */
  readonly loss?: number;
  /** The share of the examples that the best candidate gets wrong, once there is one. */
  readonly unexplainedShare?: number;
}

/** Another filling that explains the examples as well. An example with this input would settle it. */
export interface Rival {
  /** Such as "hole 2 (carry)". */
  readonly hole: string;
  readonly rule: string;
  readonly input: Example['input'];
  /** What the model gives for that input, and what it would give with the rival. */
  readonly output: Globals;
  readonly rivalOutput: Globals;
}

/** How a model that was fitted without some of the examples did on those. */
export interface HeldBack {
  readonly examples: number;
  readonly correct: number;
}

export interface Learned {
  readonly fillings: readonly Filling[];
  readonly rivals: Rival[];
  /** Is there whenever the learner held examples back, whatever it concluded from them. */
  readonly heldBack?: HeldBack;
}

/** It ends by itself, at the latest soon after the problem's budget is spent. */
export type Learning = Generator<Standing, Learned>;
