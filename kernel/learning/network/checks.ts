// What the exact engine says of networks in training: which examples they explain, on which tuples.
import type { BoundExample } from '../../dvm/binding.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import type { NetworkFilling } from '../../dvm/model/model.ts';
import { compareTuples, TupleIndex } from '../../dvm/model/tuples.ts';
import type { Problem } from '../problem.ts';
import type { Candidate } from '../search.ts';
import type { Student } from './student.ts';

export interface NetworkCandidate extends Candidate {
  readonly fillings: NetworkFilling[];
  readonly missed: readonly BoundExample[];
}

/** The student's answers as it stands, and the tuples that they were asked for. */
class Answers {
  private readonly reached: TupleIndex[];
  private readonly given: number[][];

  constructor(
    { executable }: Problem,
    private readonly student: Student,
  ) {
    this.reached = executable.decisions.map(({ hole }) => new TupleIndex(hole.observed.length));
    this.given = this.reached.map(() => []);
  }

  readonly policy: Policy = (decision, observed) =>
    (this.given[decision][this.reached[decision].add(observed)] ??= this.student.table.policy(
      decision,
      observed,
    ));

  fillings(): NetworkFilling[] {
    return this.student.fillings(this.reached.map(({ tuples }) => tuples.toSorted(compareTuples)));
  }
}

export function candidateOf(problem: Problem, student: Student): NetworkCandidate {
  const answers = new Answers(problem, student);
  const missed = problem.examples.filter((example) => !problem.explains(example, answers.policy));
  return { fillings: answers.fillings(), unexplained: missed.length, missed };
}

/** Goes round the examples, from the one that failed last, which is the likeliest to fail again. */
export class RollingCheck {
  private next = 0;
  private due = 0;

  constructor(
    private readonly problem: Problem,
    private readonly student: Student,
  ) {}

  /** Waiting for this keeps the checks from costing more than the steps between them. */
  get isDue(): boolean {
    return this.problem.work >= this.due;
  }

  /** The example at which the last check stopped. */
  get miss(): BoundExample {
    return this.problem.examples[this.next];
  }

  /** The networks, if they explain every example. */
  fit(): NetworkCandidate | undefined {
    const { problem } = this;
    const { examples, work } = problem;
    const answers = new Answers(problem, this.student);
    let right = 0;
    while (right < examples.length && problem.explains(examples[this.next], answers.policy)) {
      this.next = (this.next + 1) % examples.length;
      right++;
    }
    this.due = 2 * problem.work - work;
    return right === examples.length
      ? { fillings: answers.fillings(), unexplained: 0, missed: [] }
      : undefined;
  }
}
