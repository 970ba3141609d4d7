// One training of a calibration: what it said of itself, and how right it really is.
import { evaluate, parse, train, type Verdict } from '../../kernel/index.ts';
import { SUITE_TASKS } from '../tasks/suites/suites.ts';
import { drawExamples, sketchOf, type Task } from '../tasks/task.ts';
import { TASKS } from '../tasks/tasks.ts';

export interface Order {
  readonly task: string;
  readonly examples: number;
  readonly seed: number;
}

export interface Trial extends Order {
  /** It had the task's usual number of examples. */
  readonly isUsual: boolean;
  readonly verdict: Verdict;
  /** On fresh inputs like the examples. */
  readonly accuracy: number;
}

const FRESH_INPUTS = 500;

export const CALIBRATED: readonly Task[] = [...TASKS, ...SUITE_TASKS];

/** The share of the seeds that the suites get. Each seed takes them two minutes on two cores. */
const SUITE_SEEDS = 1 / 5;

/** 2, 4, 8… and then the task's usual number. */
function sizesOf({ train: { examples } }: Task): number[] {
  const sizes = [];
  for (let size = 2; size < examples; size *= 2) sizes.push(size);
  return [...sizes, examples];
}

export function ordersOf(task: Task, seeds: readonly number[]): Order[] {
  const own = TASKS.includes(task) ? seeds : seeds.slice(0, Math.ceil(SUITE_SEEDS * seeds.length));
  return sizesOf(task).flatMap((examples) =>
    own.map((seed) => ({ task: task.name, examples, seed })),
  );
}

export function perform(order: Order): Trial {
  const { examples, seed } = order;
  const task = CALIBRATED.find(({ name }) => name === order.task)!;
  const program = parse(sketchOf(task));
  const { lengths } = task.train;
  // The fresh inputs go on where the longest training set ends.
  const drawn = drawExamples(task, 'train', seed, {
    examples: task.train.examples + FRESH_INPUTS,
    lengths,
  });
  const { model, verdict } = train(program, drawn.slice(0, examples), { seed, findsCauses: false });
  const { accuracy } = evaluate(program, drawn.slice(-FRESH_INPUTS), { model });
  return { ...order, isUsual: examples === task.train.examples, verdict, accuracy };
}
