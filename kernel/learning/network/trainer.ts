// Gradient descent on the soft engine, one update on all the examples at a time. The learners go by
// batches; this is for setting a step beside one of `DenseTrainer`, and for checking the gradient.
import { fail } from '../../diagnostics/diagnostics.ts';
import { Binder, type BoundExample } from '../../dvm/binding.ts';
import type { Program } from '../../dvm/program.ts';
import { SoftEngine } from '../../dvm/soft/engine.ts';
import type { Example } from '../../examples/example.ts';
import { checkExamples } from '../../examples/read.ts';
import { Problem } from '../problem.ts';
import { Random } from '../random.ts';
import type { Batch } from './batches.ts';
import { PAPER_RECIPE } from './paper-recipe.ts';
import type { Student } from './student.ts';
import { WAVE_RECIPE } from './wave-recipe.ts';

const RECIPES = { network: WAVE_RECIPE, paper: PAPER_RECIPE };

export interface SoftTrainerOptions {
  readonly seed?: number;
  readonly learner?: keyof typeof RECIPES;
  /** How many times the learner has started again. Some later starts of `network` have waves. */
  readonly attempt?: number;
  /** Is called every few milliseconds, and may throw to stop. */
  readonly checkpoint?: () => void;
}

export interface NetworkGradient {
  /** Of all the examples, without the learner's penalty. */
  readonly loss: number;
  /** The networks' own vectors, so a change to them shows in the next gradient. */
  readonly weights: number[][];
  readonly slopes: number[][];
  /** Each tuple that a hole observed, with the probabilities of all that hole's outcomes. */
  readonly rows: { observed: readonly number[]; probabilities: Float64Array }[];
}

/** Its networks are those with which a learner's full descent begins. */
export class SoftTrainer {
  private readonly examples: BoundExample[];
  private readonly problem: Problem;
  private readonly student: Student;
  private batch?: Batch;

  constructor(
    { executable }: Program,
    examples: readonly Example[],
    {
      seed = 1,
      learner = 'network',
      attempt = 0,
      checkpoint = () => undefined,
    }: SoftTrainerOptions = {},
  ) {
    if (executable.decisions.length === 0) fail(undefined, 'this program has no holes to train');
    const [binder, random] = [new Binder(executable), new Random(seed)];
    this.examples = binder.bindAll(checkExamples(examples));
    this.problem = new Problem(
      { executable },
      binder,
      this.examples,
      random.fork(),
      Infinity,
      checkpoint,
    );
    this.student = RECIPES[learner].begin(this.problem, random, attempt).student;
  }

  /**
   * One update. Gives the mean loss of an example before it. The first step also records the circuit,
   * and a later one does so only if unlikely paths were left out of it.
   */
  step(): number {
    if (!this.batch || this.batch.circuit.isPruned) this.batch = this.record();
    return this.student.step(this.batch, 1).loss / this.examples.length;
  }

  /** On the latest circuit. It changes no weight. */
  gradient(): NetworkGradient {
    const { table, networks } = this.student;
    this.batch ??= this.record();
    table.expire();
    const loss = this.student.differentiate(this.batch);
    const parameters = networks.flatMap((network) => network.parameters);
    const slopes = parameters.map(({ gradient }) => gradient.slice());
    for (const { gradient } of parameters) gradient.fill(0);
    const rows = this.batch.rows.map(({ hole, tuple, start }) => ({
      observed: tuple,
      probabilities: table.probabilities.slice(start, start + networks[hole].scoreSlopes.length),
    }));
    return { loss, weights: parameters.map(({ values }) => values), slopes, rows };
  }

  private record(): Batch {
    const { examples, problem, student } = this;
    const engine = new SoftEngine(problem.executable, student.table, problem);
    for (const example of examples) engine.record(example, problem.turnLimit);
    const circuit = engine.soFar();
    return { examples, circuit, rows: student.table.rowsOf(circuit.rows) };
  }
}
