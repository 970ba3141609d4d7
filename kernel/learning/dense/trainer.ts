// Gradient descent through the literal dense engine, as the paper trains: every block runs at every
// step, on all the examples. It is the reference, and the baseline for the other learners' speed.
import type { Optimizer } from '@tensorflow/tfjs';
import { checkProgramAndOptions } from '../../diagnostics/arguments.ts';
import { counted, fail } from '../../diagnostics/diagnostics.ts';
import { Binder, type BoundExample } from '../../dvm/binding.ts';
import { type Code, codeOf } from '../../dvm/dense/code.ts';
import { DenseEngine } from '../../dvm/dense/engine.ts';
import { type Gradient, gradientOf } from '../../dvm/dense/gradient.ts';
import { type Dimensions, type Limits, Survey } from '../../dvm/dense/survey.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import type { Layout } from '../../dvm/layout.ts';
import type { Model } from '../../dvm/model/model.ts';
import { TupleIndex } from '../../dvm/model/tuples.ts';
import type { Program } from '../../dvm/program.ts';
import { loadTensorFlow, type Tf } from '../../dvm/tensorflow.ts';
import type { Example } from '../../examples/example.ts';
import { checkExamples } from '../../examples/read.ts';
import { Problem } from '../problem.ts';
import { Random } from '../random.ts';
import { DenseNetworks } from './networks.ts';

export interface DenseTrainerOptions {
  readonly seed?: number;
  /** Adam's learning rate. */
  readonly learningRate?: number;
  /** Is called every few milliseconds, and may throw to stop. */
  readonly checkpoint?: () => void;
}

/** Each update sees all the examples, so there is no noise for momentum to smooth. */
const ADAM = { learningRate: 0.1, momentum: 0.5 };

/** An operator's tensor has V³ entries here. */
const LIMITS: Limits = {
  purpose: 'train',
  width: 128,
  depth: 128,
  instructions: 10_000,
  work: 2 ** 27,
};

/** Runs with random choices that size the machine, for all the examples together. */
const LEAST_SURVEYED = 256;

/** Examples go through the machine together as long as they need no more numbers than this. */
const MOST_NUMBERS = 2 ** 28;

interface Group {
  readonly layout: Layout;
  readonly examples: BoundExample[];
  readonly dimensions: Dimensions;
}

/** The examples of each layout, with a machine large enough for them. All share the networks' V. */
function surveyGroups(
  code: Code,
  problem: Problem,
  bound: BoundExample[],
  random: Random,
): Group[] {
  const { outcomes, executable, checkpoint } = problem;
  const survey = new Survey(code, LIMITS);
  executable.decisions.forEach(({ hole }, decision) => survey.cover(outcomes[decision], hole.span));
  const policy: Policy = (decision) => random.pick(outcomes[decision]);
  const groups = [...new Set(bound.map(({ layout }) => layout))].map((layout) => {
    const examples = bound.filter((example) => example.layout === layout);
    survey.keepOnlyValues();
    for (const each of examples) {
      survey.cover(each.expected.values, each.example.span);
      for (let run = 0; run < LEAST_SURVEYED / bound.length; run++) {
        survey.follow(each, policy, each.example.span);
        checkpoint();
      }
    }
    return { layout, examples, dimensions: survey.dimensions };
  });
  const { values } = survey.dimensions;
  return groups.map((group) => ({ ...group, dimensions: { ...group.dimensions, values } }));
}

/** An example takes a state for each step, and the tape of one step: a few matrices an instruction. */
function batchSize({ units }: Code, { values: { size }, rows, steps }: Dimensions): number {
  const instructions = units.reduce((sum, unit) => sum + unit.instructions.length, 0);
  const state = (rows.S + rows.R + rows.H) * size;
  const numbers = steps * state + instructions * (4 * state + size * size);
  if (numbers > MOST_NUMBERS) {
    const excess = `one example takes more than ${counted(MOST_NUMBERS, 'number')}`;
    fail(undefined, `the dense engine cannot train this: ${excess}`);
  }
  return Math.floor(MOST_NUMBERS / numbers);
}

/** Holds tensors, so `dispose` of it. */
export class DenseTrainer {
  readonly networks: DenseNetworks;
  private readonly machines: { engine: DenseEngine; examples: BoundExample[]; size: number }[];
  private readonly optimizer: Optimizer;

  /** Refuses a sketch or examples that are too large for matrices. */
  static async create(
    program: Program,
    examples: readonly Example[],
    options: DenseTrainerOptions = {},
  ): Promise<DenseTrainer> {
    checkProgramAndOptions(program, options);
    const { executable } = program;
    const { seed = 1, learningRate = ADAM.learningRate, checkpoint = () => undefined } = options;
    if (executable.decisions.length === 0) fail(undefined, 'this program has no holes to train');
    const [binder, random, code] = [
      new Binder(executable),
      new Random(seed),
      codeOf(executable, 'block'),
    ];
    const bound = binder.bindAll(checkExamples(examples));
    const problem = new Problem({ executable }, binder, bound, random.fork(), Infinity, checkpoint);
    const groups = surveyGroups(code, problem, bound, random.fork());
    const { tf } = await loadTensorFlow();
    return new DenseTrainer(tf, problem, bound, seed, { code, groups, random, learningRate });
  }

  private constructor(
    private readonly tf: Tf,
    private readonly problem: Problem,
    private readonly examples: BoundExample[],
    private readonly seed: number,
    plan: { code: Code; groups: Group[]; random: Random; learningRate: number },
  ) {
    const { code, groups, random, learningRate } = plan;
    this.machines = groups.map(({ layout, examples: ofLayout, dimensions }) => ({
      engine: new DenseEngine(tf, code, layout, dimensions),
      examples: ofLayout,
      size: batchSize(code, dimensions),
    }));
    const { algebra } = this.machines[0].engine;
    this.networks = new DenseNetworks(algebra, problem.executable, problem.outcomes, random);
    this.optimizer = tf.train.adam(learningRate, ADAM.momentum);
  }

  /** V, the rows of S, R and H, and the steps of a run, for each size of example. */
  get dimensions(): Dimensions[] {
    return this.machines.map(({ engine }) => engine.dimensions);
  }

  /** The gradient of the mean loss over the examples. */
  gradient(): Gradient {
    const { tf, networks, problem } = this;
    return tf.tidy(() => {
      const parts = this.machines.flatMap(({ engine, examples, size }) =>
        Array.from({ length: Math.ceil(examples.length / size) }, (_, batch) =>
          gradientOf(
            engine,
            examples.slice(batch * size, (batch + 1) * size),
            networks,
            problem.checkpoint,
          ),
        ),
      );
      const count = this.examples.length;
      return {
        loss: parts.reduce((sum, { loss }) => sum + loss, 0) / count,
        slopes: networks.weights.map((_, index) =>
          tf.div(tf.addN(parts.map(({ slopes }) => slopes[index])), count),
        ),
      };
    });
  }

  /** One update on all the examples. Gives the loss before it. */
  step(): number {
    const { loss, slopes } = this.gradient();
    const { weights } = this.networks;
    this.optimizer.applyGradients(
      weights.map(({ name }, index) => ({ name, tensor: slopes[index] })),
    );
    this.tf.dispose(slopes);
    return loss;
  }

  /** What the networks now prefer, as tables of the tuples that the examples reach. */
  model(): Model {
    const { problem, networks, examples, seed } = this;
    const { ir, decisions } = problem.executable;
    const tables = decisions.map(({ hole }) => ({
      known: new TupleIndex(hole.observed.length),
      outcomes: [] as number[],
    }));
    const policy: Policy = (decision, observed) => {
      const { known, outcomes } = tables[decision];
      const entry = known.add(observed);
      return (outcomes[entry] ??= networks.choose(decision, known.tuples[entry]));
    };
    return {
      learner: 'dense',
      seed,
      examples: examples.length,
      explained: examples.filter((example) => problem.explains(example, policy)).length,
      holes: ir.holes.map(({ observed, layers, decisions: shapes }) => ({
        observed,
        layers,
        decisions: shapes,
      })),
      fillings: tables.map(({ known, outcomes }) => ({
        kind: 'table',
        tuples: known.tuples,
        outcomes,
      })),
    };
  }

  dispose(): void {
    for (const { engine } of this.machines) engine.dispose();
    this.optimizer.dispose();
    this.tf.dispose(this.networks.weights);
  }
}
