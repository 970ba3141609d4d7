// Gradient descent on the soft engine, one update on all the examples at a time. The learners go by
// batches; this is for setting a step beside one of `DenseTrainer`.
import { Binder, type BoundExample } from '../../dvm/binding.ts';
import type { Program } from '../../dvm/program.ts';
import { SoftEngine } from '../../dvm/soft/engine.ts';
import type { Example } from '../../examples/example.ts';
import { checkExamples } from '../../examples/read.ts';
import { fail } from '../../language/diagnostics.ts';
import { Problem } from '../problem.ts';
import { Random } from '../random.ts';
import type { Batch } from './batches.ts';
import type { Student } from './student.ts';
import { WAVE_RECIPE } from './wave-recipe.ts';

/** Its networks are those with which the full descent of `--learner network` begins. */
export class SoftTrainer {
  private readonly examples: BoundExample[];
  private readonly problem: Problem;
  private readonly student: Student;
  private batch?: Batch;

  constructor({ executable }: Program, examples: readonly Example[], { seed = 1 } = {}) {
    if (executable.decisions.length === 0) fail(undefined, 'this program has no holes to train');
    const [binder, random] = [new Binder(executable), new Random(seed)];
    this.examples = binder.bindAll(checkExamples(examples));
    this.problem = new Problem(
      executable,
      binder,
      this.examples,
      random.fork(),
      Infinity,
      () => undefined,
    );
    this.student = WAVE_RECIPE.begin(this.problem, random, 0).student;
  }

  /**
   * One update. Gives the mean loss of an example before it. The first step also records the circuit,
   * and a later one does so only if unlikely paths were left out of it.
   */
  step(): number {
    if (!this.batch || this.batch.circuit.isPruned) this.batch = this.record();
    return this.student.step(this.batch, 1).loss / this.examples.length;
  }

  private record(): Batch {
    const { examples, problem, student } = this;
    const engine = new SoftEngine(problem.executable, student.table);
    for (const example of examples) engine.record(example, problem.turnLimit);
    const circuit = engine.soFar();
    return { examples, circuit, rows: student.table.rowsOf(circuit.rows) };
  }
}
