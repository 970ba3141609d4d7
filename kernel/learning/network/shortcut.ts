// A first try at learning from as few examples as will do. Most examples teach nothing that others do
// not, and the exact engine checks one for a small part of what the soft engine takes to record it. So
// descent works on a handful, and takes on an example only when the networks get it wrong.
import type { BoundExample } from '../../dvm/binding.ts';
import { boxSize, rangesOf, TupleIndex } from '../../dvm/model/tuples.ts';
import { SoftEngine } from '../../dvm/soft/engine.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import type { Candidate, Standing } from '../search.ts';
import { RollingCheck } from './checks.ts';
import type { Student } from './student.ts';

/** It starts with examples of this many gates in all, or with this many examples. */
const FIRST = { gates: 600, examples: 16 };

/** Above these sizes the quick first attempt is no faster than full training, so it is skipped. */
const MOST = { steps: 96, gates: 2 ** 20, turnLimit: 2 ** 13, budgetShare: 0.05 };

/** It gives up after this many steps in a row that fail to explain an example already taken on. */
const PATIENCE = 32;

/**
 * Whether an answer changes next to a tuple that no example reached. If not, the examples hold each
 * border between answers in place from both sides, and settling has nothing to move.
 */
function hasOpenBorder(tuples: number[][], answer: (tuple: Int32Array) => number): boolean {
  if (tuples.length === 0) return false;
  const ranges = rangesOf(tuples, tuples[0].length);
  const size = boxSize(ranges);
  if (size === tuples.length) return false;
  if (size > 2 * tuples.length) return true; // Too much is unseen to be worth going through.
  const seen = TupleIndex.of(tuples, ranges.length);
  const tuple = new Int32Array(ranges.length);
  for (let number = 0; number < size; number++) {
    for (let at = 0, rest = number; at < tuple.length; at++) {
      const count = ranges[at].high - ranges[at].low + 1;
      tuple[at] = ranges[at].low + (rest % count);
      rest = Math.floor(rest / count);
    }
    if (seen.find(tuple) >= 0) continue;
    const own = answer(tuple);
    const differs = ranges.some(({ low, high }, at) =>
      [tuple[at] - 1, tuple[at] + 1].some(
        (value) => value >= low && value <= high && answer(tuple.with(at, value)) !== own,
      ),
    );
    if (differs) return true;
  }
  return false;
}

/** Gives networks only if they explain every example and need no settling. */
export function* shortcut(
  problem: Problem,
  student: Student,
  random: Random,
): Generator<Standing, Candidate | undefined> {
  if (problem.contradictions > 0 || problem.turnLimit > MOST.turnLimit) return undefined;
  const { table } = student;
  const engine = new SoftEngine(problem.executable, table, problem);
  const check = new RollingCheck(problem, student);
  const examples: BoundExample[] = [];
  function takeOn(example: BoundExample): boolean {
    if (examples.includes(example)) return false;
    examples.push(example);
    problem.spend(engine.record(example, problem.turnLimit));
    return true;
  }

  for (let draw = 0; draw < FIRST.examples && engine.gateCount < FIRST.gates; draw++) {
    takeOn(random.pick(problem.examples));
  }
  for (let step = 0, stuck = 0; step < MOST.steps && stuck < PATIENCE; step++) {
    const circuit = engine.soFar();
    const isDear =
      engine.gateCount > MOST.gates || problem.work > MOST.budgetShare * problem.budget;
    if (circuit.isPruned || isDear) break;
    const { loss, cells } = student.step(
      { examples, circuit, rows: table.rowsOf(circuit.rows) },
      1,
    );
    yield { loss: loss / Math.max(1, cells) };
    const fit = check.fit();
    if (fit) {
      const needsSettling = fit.fillings.some(({ tuples }, decision) =>
        hasOpenBorder(tuples, (tuple) => table.policy(decision, tuple)),
      );
      return needsSettling ? undefined : fit;
    }
    stuck = takeOn(check.miss) ? 0 : stuck + 1;
  }
  return undefined;
}
