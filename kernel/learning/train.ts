// Filling a sketch's holes from examples.
import { Binder } from '../dvm/binding.ts';
import type { Program } from '../dvm/program.ts';
import type { Example } from '../examples/example.ts';
import { checkExamples } from '../examples/read.ts';
import { fail } from '../language/diagnostics.ts';
import { isInteger32 } from '../language/operators.ts';
import { findMisses, type Miss, MOST_TURNS } from './evaluate.ts';
import type { Model } from './model.ts';
import { descend } from './network/descent.ts';
import { putToWork } from './policy.ts';
import { Problem } from './problem.ts';
import { Random } from './random.ts';
import type { Candidate } from './search.ts';

const LEARNERS = { network: descend };

export type Learner = keyof typeof LEARNERS;
export const LEARNER_NAMES = Object.keys(LEARNERS) as Learner[];

export interface TrainingProgress {
  /** The share of the budget that is used up, from 0 to 1. Most trainings end long before 1. */
  readonly spent: number;
  /** The latest mean cross-entropy of an output cell, once gradient descent has run. */
  readonly loss?: number;
  /** The share of the examples that the best model so far explains, once there is one. */
  readonly explained?: number;
}

export interface TrainOptions {
  /** The same seed, sketch and examples give the same model. By default 1. */
  readonly seed?: number;
  readonly learner?: Learner;
  /** How much work it may do before it gives up, as a multiple of the usual: some seconds' worth. */
  readonly budget?: number;
  /** Is called often; a display should choose its own pace. */
  readonly onProgress?: (progress: TrainingProgress) => void;
  /** Is called every few milliseconds, and may throw to stop. */
  readonly checkpoint?: () => void;
}

export interface Training {
  readonly model: Model;
  readonly examples: number;
  /** How many of them the model gets wholly right. */
  readonly explained: number;
  /** The others. */
  readonly misses: Miss[];
  readonly seconds: number;
}

/** The work that a training may do; see `Problem.work`. */
const BUDGET = 6e9;

export function train(
  { executable, source }: Program,
  examples: readonly Example[],
  options: TrainOptions = {},
): Training {
  const started = performance.now();
  const {
    seed = 1,
    learner = 'network',
    budget = 1,
    onProgress,
    checkpoint = () => undefined,
  } = options;
  if (!isInteger32(seed)) fail(undefined, `the seed must be a 32-bit integer, not ${String(seed)}`);
  if (!LEARNER_NAMES.includes(learner))
    fail(undefined, `there is no learner '${learner}'`, `there are ${LEARNER_NAMES.join(', ')}`);
  if (!(budget > 0)) fail(undefined, `the budget must be a positive number, not ${budget}`);
  if (executable.decisions.length === 0)
    fail(undefined, `${source.name} has no holes, so there is nothing to learn`);
  const binder = new Binder(executable);
  const bound = binder.bindAll(checkExamples(examples));
  const random = new Random(seed);
  const problem = new Problem(executable, binder, bound, random.fork(), checkpoint);

  const allowed = budget * BUDGET;
  let best: Candidate | undefined;
  for (const { loss, current, ...step } of LEARNERS[learner](problem, random)) {
    const candidate = step.candidate ?? (problem.work > allowed ? current?.() : undefined);
    if (candidate && candidate.unexplained < (best?.unexplained ?? Infinity)) best = candidate;
    const explained = best && 1 - best.unexplained / problem.examples.length;
    onProgress?.({ spent: Math.min(1, problem.work / allowed), loss, explained });
    if (best && (best.unexplained === 0 || problem.work > allowed)) break;
  }

  const holes = executable.ir.holes.map(({ observed, layers, decisions }) => ({
    observed,
    layers,
    decisions,
  }));
  const untested = {
    learner,
    seed,
    examples: bound.length,
    explained: 0,
    holes,
    fillings: best!.fillings,
  };
  // What is reported is what the model does as it is stored, not what its learner believed.
  const { policy } = putToWork(executable, untested);
  const misses = findMisses(
    binder,
    problem.engine,
    bound,
    policy,
    Math.min(16 * problem.turnLimit, MOST_TURNS),
  );
  const explained = bound.length - misses.length;
  const seconds = (performance.now() - started) / 1000;
  return { model: { ...untested, explained }, examples: bound.length, explained, misses, seconds };
}
