// Training by gradient descent. Each network starts as simple as it can be and gains a wave only when
// descent stalls without one. A training that is stuck starts again from another place.
import type { Policy } from '../../dvm/exact/engine.ts';
import type { NetworkFilling } from '../model.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import type { Candidate } from '../search.ts';
import { boxSize, compareTuples, rangesOf, TupleIndex } from '../tuples.ts';
import { type Start, Student } from './student.ts';
import type { Residual } from './waves.ts';

/** Progress is judged after this many steps. */
const WINDOW = 8;

/** A window that keeps more than this share of the loss has stalled. */
const PLATEAU = 0.85;

const MOST_WAVES = 48;

/** See `settled`. */
const SETTLING = { steps: 120, unseenShare: 0.2, work: 3e8 };

export interface DescentStep {
  readonly loss?: number;
  /** Where an attempt has ended. */
  readonly candidate?: Candidate;
  /** Where the attempt stands, for a caller that stops here. Finding that out takes work. */
  readonly current?: () => Candidate;
}

interface NetworkCandidate extends Candidate {
  readonly fillings: NetworkFilling[];
}

/** The first start is nearly blank. Later ones are random enough to break a hidden state's symmetry. */
function startOf(attempt: number): Start {
  if (attempt === 0) return { spread: 0.05, waves: 0 };
  return { spread: [1, 2, 0.3][attempt % 3], waves: attempt % 2 === 1 ? 0 : 2 + (attempt % 8) };
}

/** Goes on for as long as it is asked to. */
export function* descend(problem: Problem, random: Random): Generator<DescentStep, void> {
  for (let attempt = 0; ; attempt++) {
    yield* train(problem, new Student(problem, random.fork(), startOf(attempt)), 8 + 2 * attempt);
  }
}

/** Ends when every example is explained, or after `patience` windows without a new lowest loss. */
function* train(
  problem: Problem,
  student: Student,
  patience: number,
): Generator<DescentStep, void> {
  const check = new RollingCheck(problem, student);
  const growth = new Growth(student);
  let [lowest, previous, stalled] = [Infinity, Infinity, 0];
  while (stalled < patience) {
    const residuals = student.table.networks.map((): Residual[] => []);
    let [total, cells, last] = [0, 0, { loss: 0, cells: 0 }];
    for (let step = 1; step <= WINDOW; step++) {
      last = student.step(1, step === WINDOW ? residuals : undefined);
      total += last.loss;
      cells += last.cells;
      if (check.passes()) {
        yield { candidate: settled(problem, student) };
        return;
      }
      yield {
        loss: last.loss / Math.max(1, last.cells),
        current: () => candidateOf(problem, student),
      };
    }
    const loss = total / Math.max(1, cells);
    stalled = loss < 0.98 * lowest ? 0 : stalled + 1;
    // The penalty must not be what keeps the last examples from being fitted.
    if (stalled > 0) student.penalty /= 2;
    if (loss > PLATEAU * previous) {
      growth.consider(residuals, (previous - loss) * last.cells, last.loss);
    }
    [lowest, previous] = [Math.min(lowest, loss), loss];
  }
  yield { candidate: candidateOf(problem, student) };
}

/** Looking for a wave costs as much as many steps, so each look in vain doubles the wait for the next. */
class Growth {
  private wait = 0;
  private delay = 1;

  constructor(private readonly student: Student) {}

  /** Adds the best wave if it promises clearly more than the last window's `progress`. */
  consider(residuals: Residual[][], progress: number, loss: number): void {
    if (this.wait-- > 0) return;
    const wave = this.student.bestWave(residuals);
    const network = wave && this.student.table.networks[wave.hole];
    if (
      network &&
      network.network.waves.length < MOST_WAVES &&
      wave.gain > 2 * progress + 0.02 * loss
    ) {
      network.addWave(wave.frequencies);
    } else {
      this.wait = this.delay;
      this.delay *= 2;
    }
  }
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

/**
 * Networks that have only just fitted the examples lie close to some of them, and are wrong about
 * their unseen neighbours. So descent goes on a little, slowing to a halt, while the penalty does its
 * work: the longer, the more of the tuples in range no example has shown.
 */
function settled(problem: Problem, student: Student): Candidate {
  const first = candidateOf(problem, student);
  const unseenShares = first.fillings.map(({ tuples, network }) =>
    tuples.length === 0 ? 0 : 1 - tuples.length / boxSize(rangesOf(tuples, network.centres.length)),
  );
  const steps = SETTLING.steps * Math.min(1, Math.max(...unseenShares) / SETTLING.unseenShare);
  if (steps < 1) return first;
  const started = problem.work;
  for (let step = 0, done = 0; done < 1; step++) {
    student.step(1 - done);
    done = Math.max((step + 1) / steps, (problem.work - started) / SETTLING.work);
  }
  const last = candidateOf(problem, student);
  return last.unexplained === 0 ? last : first;
}

function candidateOf(problem: Problem, student: Student): NetworkCandidate {
  const reached = problem.executable.decisions.map(
    ({ hole }) => new TupleIndex(hole.observed.length),
  );
  const noting: Policy = (decision, observed) => {
    reached[decision].add(observed);
    return student.table.policy(decision, observed);
  };
  const unexplained = problem.examples.filter(
    (example) => !problem.explains(example, noting),
  ).length;
  const fillings = student.networks().map((network, decision) => ({
    ...network,
    tuples: reached[decision].tuples.toSorted(compareTuples),
  }));
  return { fillings, unexplained };
}
