// Training by gradient descent, to a recipe. A training that is stuck starts again from another place.
import { boxSize, rangesOf } from '../../dvm/model/tuples.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { Batches } from './batches.ts';
import { candidateOf, type NetworkCandidate, RollingCheck } from './checks.ts';
import type { Student } from './student.ts';
import type { Residual } from './waves.ts';

/** Progress is judged after this many steps. */
const WINDOW = 8;

/** A window that keeps more than this share of the loss has stalled. */
const PLATEAU = 0.85;

/** What makes networks larger when descent stalls. */
export interface Growth {
  /** `progress` is what the last window took off the `loss`. `residuals` has one list a hole. */
  consider(residuals: Residual[][], progress: number, loss: number): void;
}

export interface Recipe {
  /** Small networks for a `shortcut`, if such may be right about all examples after learning from a few. */
  beginSmall?(problem: Problem, random: Random): Student;
  /** Whether its learner may hold examples back, to stop before it fits noise. */
  readonly holdsBack?: boolean;
  /** New networks for each attempt, of which the first has number 0. */
  begin(problem: Problem, random: Random, attempt: number): { student: Student; growth?: Growth };
  /** How long `settle` may go on, given the largest share of a hole's range that no example shows. */
  settling(problem: Problem, unseenShare: number): { steps: number; work: number };
}

export interface DescentStep {
  readonly loss?: number;
  /** The examples are explained, and a candidate is on its way. A caller should not stop here. */
  readonly isSettling?: boolean;
  /** Where an attempt has ended. */
  readonly candidate?: NetworkCandidate;
  /** Where the attempt stands, for a caller that stops here. Finding that out takes work. */
  readonly current?: () => NetworkCandidate;
}

/** Goes on for as long as it is asked to. */
export function* descend(
  problem: Problem,
  random: Random,
  recipe: Recipe,
): Generator<DescentStep, void> {
  for (let attempt = 0; ; attempt++) yield* train(problem, random.fork(), recipe, attempt);
}

/** Ends when every example is explained, or after some windows without a new lowest loss. */
function* train(
  problem: Problem,
  random: Random,
  recipe: Recipe,
  attempt: number,
): Generator<DescentStep, void> {
  const { student, growth } = recipe.begin(problem, random, attempt);
  const batches = new Batches(problem, student.table, random);
  const patience = 8 + 2 * attempt;
  const check = new RollingCheck(problem, student);
  let [lowest, previous, stalled] = [Infinity, Infinity, 0];
  while (stalled < patience) {
    const residuals = student.networks.map((): Residual[] => []);
    let [total, cells, last] = [0, 0, { loss: 0, cells: 0 }];
    for (let step = 1; step <= WINDOW; step++) {
      last = student.step(batches.next(), 1, step === WINDOW ? residuals : undefined);
      total += last.loss;
      cells += last.cells;
      const fit = check.isDue ? check.fit() : undefined;
      if (fit) {
        yield { candidate: yield* settle(fit, problem, student, recipe, batches) };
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
      growth?.consider(residuals, (previous - loss) * last.cells, last.loss);
    }
    [lowest, previous] = [Math.min(lowest, loss), loss];
  }
  yield { candidate: candidateOf(problem, student) };
}

/**
 * Networks that have only just fitted the examples lie close to some of them, and are wrong about
 * their unseen neighbours. So descent goes on, slowing to a halt, while the penalty does its work.
 */
function* settle(
  first: NetworkCandidate,
  problem: Problem,
  student: Student,
  recipe: Recipe,
  batches: Batches,
): Generator<DescentStep, NetworkCandidate> {
  const unseenShares = first.fillings.map(({ tuples }) =>
    tuples.length === 0 ? 0 : 1 - tuples.length / boxSize(rangesOf(tuples, tuples[0].length)),
  );
  const { steps, work } = recipe.settling(problem, Math.max(...unseenShares));
  if (steps < 1 || work <= 0) return first;
  const started = problem.work;
  for (let step = 0, done = 0; done < 1; step++) {
    const { loss, cells } = student.step(batches.next(), 1 - done);
    yield { loss: loss / Math.max(1, cells), isSettling: true };
    done = Math.max((step + 1) / steps, (problem.work - started) / work);
  }
  const last = candidateOf(problem, student);
  return last.unexplained === 0 ? last : first;
}
