// Filling a sketch's holes from examples and properties.
import { perceives, shapeOfHole } from '../core/holes.ts';
import { isInteger32 } from '../core/operators.ts';
import { checkProgramAndOptions } from '../diagnostics/arguments.ts';
import { type Diagnostic, fail } from '../diagnostics/diagnostics.ts';
import { Binder, type BoundExample } from '../dvm/binding.ts';
import { evaluateBound, type Evaluation } from '../dvm/evaluate.ts';
import { findMisses, type Miss, MOST_TURNS } from '../dvm/misses.ts';
import type { Model } from '../dvm/model/model.ts';
import { putToWork } from '../dvm/model/policy.ts';
import type { Program } from '../dvm/program.ts';
import type { Executable } from '../dvm/steps.ts';
import { spreadThinly } from '../dvm/tuning.ts';
import type { GivenExample } from '../examples/example.ts';
import { noticesAboutNames } from '../examples/names.ts';
import { checkExamples } from '../examples/read.ts';
import { learnAutomatically } from './auto/learner.ts';
import type { Cause } from './causes/cause.ts';
import { Diagnosis } from './causes/diagnosis.ts';
import { learnNetworks } from './network/learner.ts';
import { PAPER_RECIPE } from './network/paper-recipe.ts';
import { WAVE_RECIPE } from './network/wave-recipe.ts';
import type { Snapshot } from './perception/resuming.ts';
import { trainOnReals } from './perception/train.ts';
import type { HeldBackScore } from './perception/verdict.ts';
import { plainFillings } from './plain-fillings.ts';
import { Problem } from './problem.ts';
import { type CheckedProperty, reportOn } from './properties/check.ts';
import { Teacher } from './properties/teacher.ts';
import { causesOfFailures, judgeWithProperties } from './properties/verdict.ts';
import { Random } from './random.ts';
import { causesWithKept, withKeptDoubts } from './reuse/blame.ts';
import { allFillings, withFixed } from './reuse/fixing.ts';
import {
  functionsToKeep,
  type KeptFunction,
  type KeptReport,
  reportOnKept,
  type Reuse,
} from './reuse/match.ts';
import type { Learned, Learning } from './search.ts';
import { judge, type Judgement, UNEXPLAINED, withTest } from './verdict/verdict.ts';
import { beatsGuessing } from './verdict/worth-showing.ts';

/** The first is the default. */
const LEARNERS = {
  auto: learnAutomatically,
  network: (problem, random) => learnNetworks(problem, random, WAVE_RECIPE),
  paper: (problem, random) => learnNetworks(problem, random, PAPER_RECIPE),
} satisfies Record<string, (problem: Problem, random: Random) => Learning>;

export type Learner = keyof typeof LEARNERS;
export const LEARNER_NAMES = Object.keys(LEARNERS) as Learner[];

export interface TrainingProgress {
  /** The share of the budget that is used up, from 0 to 1. Most trainings end long before 1. */
  readonly spent: number;
  /** The latest mean cross-entropy of an output cell, once gradient descent has run. */
  readonly loss?: number;
  /** The share of the examples that the best model so far explains, once there is one. With real numbers, of those held back. */
  readonly explained?: number;
  /** Before a training on real numbers takes its first step: the share of the examples that it has looked at. */
  readonly prepared?: number;
  /** For a training on real numbers: the examples in all of this call's steps so far, and an estimate of the time to come. */
  readonly examplesSeen?: number;
  readonly secondsLeft?: number;
}

export interface TrainOptions {
  /** The same seed, sketch and examples give the same model. By default 1. */
  readonly seed?: number;
  /**
   * `auto`, the default, finds rules and tables as well as networks. `network` is gradient descent
   * alone, and `paper` is the same on one-hot values.
   */
  readonly learner?: Learner;
  /** How much work it may do before it gives up, as a multiple of the usual, which takes 5 to 10 seconds. */
  readonly budget?: number;
  /** Examples that are never learned from, but on which the model is scored. */
  readonly test?: readonly GivenExample[];
  /** Earlier models. What they learned for a function with the same name and holes is kept as it is. */
  readonly reuse?: Reuse;
  /** Whether to look for the causes of a failure, which may take half as long again. By default true. */
  readonly findsCauses?: boolean;
  /** Is called often, and last with the final model's share. A display should choose its own pace. */
  readonly onProgress?: (progress: TrainingProgress) => void;
  /** A training on real numbers calls this now and then. */
  readonly onSnapshot?: (snapshot: Snapshot) => void;
  /** It goes on from there, if that is of the same sketch, examples and options, and gives the model that it would have. */
  readonly resume?: Snapshot;
  /** Is called every few milliseconds, and may throw to stop. */
  readonly checkpoint?: () => void;
}

export interface Training extends Judgement {
  readonly model: Model;
  readonly examples: number;
  /** How many of them the model gets wholly right. */
  readonly explained: number;
  /** The others. */
  readonly misses: Miss[];
  /** The sketch's properties, decided for this model. */
  readonly properties: CheckedProperty[];
  /** The functions that were taken from the `reuse` models. */
  readonly kept: KeptReport[];
  /** If the sketch has real numbers: how the model does on those of the examples that it did not learn from. */
  readonly heldBack?: HeldBackScore;
  /** Why they stay unexplained, with the likeliest first. */
  readonly causes: Cause[];
  /** It explains most examples, and clearly more than always giving the commonest output would, or it comes near noisy ones. */
  readonly beatsGuessing: boolean;
  /** How the model does on the `test` examples. */
  readonly test?: Evaluation;
  /** For learning, and then for finding the verdict or the causes. */
  readonly seconds: number;
  readonly judgingSeconds: number;
  readonly notices: Diagnostic[];
}

/** The work that a training may do; see `Problem.work`. */
const BUDGET = 6e9;

/** The share of the budget for finding out whether a failure is due to what was kept. */
const RETRAINING = 0.5;

export type Settings = Required<Omit<TrainOptions, 'test' | 'reuse' | 'onSnapshot' | 'resume'>>;

function checked(options: TrainOptions): Settings {
  const ignore = (): void => undefined;
  const {
    seed = 1,
    learner = LEARNER_NAMES[0],
    budget = 1,
    findsCauses = true,
    onProgress = ignore,
    checkpoint = ignore,
  } = options;
  if (!isInteger32(seed)) fail(undefined, `the seed must be a 32-bit integer, not ${String(seed)}`);
  if (!(budget > 0 && budget < Infinity)) {
    fail(undefined, `the budget must be a positive number, not ${budget}`);
  }
  if (!LEARNER_NAMES.includes(learner)) {
    fail(undefined, `there is no learner '${learner}'`, `there are ${LEARNER_NAMES.join(', ')}`);
  }
  return { seed, learner, budget, findsCauses, onProgress, checkpoint };
}

/**
 * Gives the best model that it finds, also if that leaves examples unexplained or fails a property. If the
 * sketch has properties, `examples` may be empty.
 */
export function train(
  program: Program,
  examples: readonly GivenExample[] = [],
  options: TrainOptions = {},
): Training {
  checkProgramAndOptions(program, options);
  const { executable, source } = program;
  if (executable.decisions.length === 0) {
    fail(undefined, `${source.name} has no holes, so there is nothing to learn`);
  }
  const kept = functionsToKeep(executable, options.reuse);
  if (!executable.ir.holes.some(perceives)) {
    return spreadThinly(() => trainAround(kept, program, examples, options));
  }
  const settings = checked(options);
  const work = Math.max(1, settings.budget) * BUDGET;
  return trainOnReals(kept, program, examples, { ...options, ...settings }, work);
}

/** All that needs examples: learning from them, and what they say of a model. */
interface Study {
  readonly problem: Problem;
  readonly learning: Learning;
  missesOf(model: Model): Miss[];
  judge(learned: Learned, model: Model): Judgement;
  causesOf(model: Model, misses: Miss[]): Cause[];
}

function studyOf(
  kept: readonly KeptFunction[],
  program: Program,
  binder: Binder,
  bound: BoundExample[],
  random: Random,
  { seed, learner, budget, checkpoint }: Settings,
): Study {
  const { executable } = program;
  const problemOf = (of: Executable, partner?: Problem): Problem =>
    new Problem(
      { ...program, executable: of },
      binder,
      bound,
      random.fork(),
      budget * BUDGET,
      checkpoint,
      partner,
    );
  const whole = problemOf(executable);
  const diagnosis = new Diagnosis(program, whole, bound, seed);
  diagnosis.refuseSureFaults();
  const problem = kept.length > 0 ? problemOf(withFixed(executable, kept), whole) : whole;
  function* learn(): Learning {
    if (problem.executable.decisions.length === 0) return { fillings: [] };
    const learning = LEARNERS[learner](problem, random);
    for (let step = learning.next(); ; step = learning.next()) {
      if (step.done) {
        return { ...step.value, fillings: plainFillings(problem, step.value.fillings) };
      }
      yield step.value;
      diagnosis.watch(step.value);
    }
  }
  const retrain = (fewer: readonly KeptFunction[], share: number): Model => {
    const trial = { seed, budget: RETRAINING * share * budget, findsCauses: false, checkpoint };
    const examples = bound.map(({ example }) => example);
    return trainAround(fewer, program, examples, trial).model;
  };
  return {
    problem,
    learning: learn(),
    // What is reported is what the model does as it is stored, not what its learner believed.
    missesOf(model) {
      const { policy } = putToWork(executable, model);
      const turns = Math.min(16 * problem.turnLimit, MOST_TURNS);
      return findMisses(binder, whole.engine, bound, policy, turns);
    },
    judge: (learned, model) =>
      withKeptDoubts(judge(problem, learned, random), kept, whole, model, random),
    causesOf: (model, misses) =>
      causesWithKept(whole, kept, misses, retrain, () => diagnosis.causes(model, misses)),
  };
}

function trainAround(
  kept: readonly KeptFunction[],
  program: Program,
  given: readonly GivenExample[],
  options: TrainOptions,
): Training {
  const started = performance.now();
  const { executable } = program;
  const settings = checked(options);
  const { seed, learner, findsCauses, onProgress, checkpoint } = settings;
  const [binder, budget] = [new Binder(executable), settings.budget * BUDGET];
  const hasProperties = program.core?.properties !== undefined;
  const examples =
    hasProperties && Array.isArray(given) && given.length === 0 ? [] : checkExamples(given);
  const bound = binder.bindAll(examples);
  // A mistake among the tests is reported before the budget is spent.
  const tests = options.test && binder.bindAll(checkExamples(options.test));
  const random = new Random(seed);
  const study =
    bound.length > 0 ? studyOf(kept, program, binder, bound, random, settings) : undefined;
  const teacher = hasProperties
    ? new Teacher({ program, kept, examples, budget, checkpoint }, new Random(seed))
    : undefined;

  const spent = (): number =>
    Math.min(1, ((study?.problem.work ?? 0) + (teacher?.work ?? 0)) / budget);
  const follow = (learning: Learning): Learned => {
    for (let step = learning.next(); ; step = learning.next()) {
      if (step.done) return step.value;
      const { loss, unexplainedShare } = step.value;
      const explained = unexplainedShare === undefined ? undefined : 1 - unexplainedShare;
      onProgress({ spent: spent(), loss, explained });
    }
  };
  const holes = executable.ir.holes.map(shapeOfHole);
  const attemptWith = (learned: Learned): { learned: Learned; model: Model; misses: Miss[] } => {
    const fillings = allFillings(executable, kept, learned.fillings);
    const untested = { learner, seed, examples: bound.length, explained: 0, holes, fillings };
    const misses = study?.missesOf(untested) ?? [];
    return { learned, misses, model: { ...untested, explained: bound.length - misses.length } };
  };
  // The examples go first, so a property that holds anyway changes nothing.
  const first = study && attemptWith(follow(study.learning));
  const start = first && {
    learned: first.learned,
    work: study.problem.work,
    explainsAll: first.misses.length === 0,
  };
  const { learned, model, misses } = teacher
    ? attemptWith(follow(teacher.learn(LEARNERS[learner], start)))
    : first!;
  const { explained } = model;
  const properties =
    teacher?.subjects.map((subject, at) => reportOn(subject, teacher.rulings[at])) ?? [];
  const failing = teacher ? causesOfFailures(teacher) : [];
  onProgress({
    spent: spent(),
    explained: study ? explained / bound.length : 1 - failing.length / properties.length,
  });

  const seconds = (performance.now() - started) / 1000;
  const byExamples =
    misses.length + failing.length > 0 ? UNEXPLAINED : study?.judge(learned, model);
  const own = teacher ? judgeWithProperties(teacher, learned.fillings, byExamples) : byExamples!;
  const causes = findsCauses ? [...(study?.causesOf(model, misses) ?? []), ...failing] : [];
  const judgingSeconds = (performance.now() - started) / 1000 - seconds;
  const test = tests && evaluateBound(executable, binder, tests, { model, checkpoint });
  const judgement = withTest(own, test);
  return {
    ...judgement,
    model: { ...model, verdict: judgement.verdict },
    examples: bound.length,
    explained,
    misses,
    properties,
    kept: kept.map(reportOnKept),
    causes,
    beatsGuessing: causes[0]?.kind === 'noise' || beatsGuessing(bound, explained),
    test,
    seconds,
    judgingSeconds,
    notices: noticesAboutNames(bound.map(({ example }) => example)),
  };
}
