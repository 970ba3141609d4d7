// Training by gradient descent. Each network starts as simple as it can be and gains a wave only when
// descent stalls without one. A training that is stuck starts again from another place.
import type { Filling } from '../model.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import type { Candidate, Search } from '../search.ts';
import { compareTuples, TupleIndex } from '../tuples.ts';
import { type Start, Student } from './student.ts';
import type { Residual } from './waves.ts';

/** Progress is judged after this many steps. */
const WINDOW = 8;

const MOST_WAVES = 48;

function startOf(attempt: number): Start {
  if (attempt === 0) return { spread: 0.05, waves: 0 };
  return { spread: [1, 2, 0.3][attempt % 3], waves: attempt % 2 === 1 ? 0 : 2 + (attempt % 8) };
}

export function* descend(problem: Problem, random: Random): Search {
  for (let attempt = 0; ; attempt++) {
    yield* train(problem, new Student(problem, random.fork(), startOf(attempt)), 8 + 2 * attempt);
    problem.relaxTurnLimit();
  }
}

/** Gives up after `patience` windows without a new lowest loss. */
function* train(problem: Problem, student: Student, patience: number): Search {
  const check = new RollingCheck(problem, student);
  let [lowest, stalled, previous, growthDue, growthDelay] = [Infinity, 0, Infinity, 0, 1];
  for (let window = 0; stalled < patience; window++) {
    const residuals = student.table.networks.map((): Residual[] => []);
    let [total, cells, last] = [0, 0, { loss: 0, cells: 0 }];
    for (let step = 1; step <= WINDOW; step++) {
      last = student.step(1, step === WINDOW ? residuals : undefined);
      total += last.loss;
      cells += last.cells;
      if (check.passes()) {
        yield { loss: last.loss / last.cells, candidate: candidateOf(problem, student) };
      }
    }
    const loss = total / Math.max(1, cells);
    stalled = loss < 0.98 * lowest ? 0 : stalled + 1;
    lowest = Math.min(lowest, loss);
    const progress = (previous - loss) * last.cells;
    if (window >= growthDue && loss > 0.85 * previous) {
      const wave = student.bestWave(residuals);
      const network = wave && student.table.networks[wave.hole];
      if (
        wave &&
        network!.network.waves.length < MOST_WAVES &&
        wave.gain > 2 * progress + 0.02 * last.loss
      ) {
        network!.addWave(wave.frequencies);
        growthDue = window + 2;
      } else {
        growthDue = window + (growthDelay *= 2);
      }
    }
    previous = loss;
    yield { loss };
  }
  yield { loss: previous, candidate: candidateOf(problem, student) };
}

/** Asks the exact engine whether every example is explained, at no more cost than the steps between. */
class RollingCheck {
  private next = 0;
  private due = 0;

  constructor(
    private readonly problem: Problem,
    private readonly student: Student,
  ) {}

  passes(): boolean {
    const { problem } = this;
    const { examples, work } = problem;
    if (work < this.due) return false;
    // The example that failed last is the likeliest to fail again.
    let right = 0;
    while (
      right < examples.length &&
      problem.explains(examples[this.next], this.student.table.policy)
    ) {
      this.next = (this.next + 1) % examples.length;
      right++;
    }
    this.due = 2 * problem.work - work;
    return right === examples.length;
  }
}

function candidateOf(problem: Problem, student: Student): Candidate {
  const reached = problem.executable.decisions.map(
    ({ hole }) => new TupleIndex(hole.observed.length),
  );
  const unexplained = problem.examples.filter(
    (example) =>
      !problem.explains(example, (decision, observed) => {
        reached[decision].add(observed);
        return student.table.policy(decision, observed);
      }),
  ).length;
  const fillings = student
    .networks()
    .map((network, decision): Filling => ({
      ...network,
      tuples: reached[decision].tuples.toSorted(compareTuples),
    }));
  return { fillings, unexplained };
}
