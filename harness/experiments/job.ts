// A job trains one method on one task with one seed, and tests it at each length. Its result is
// plain data that depends on no other job and on no clock.
import type { Learned, Method } from '../methods/method.ts';
import { drawExamples, type Task } from '../tasks/task.ts';

export interface Job {
  readonly method: Method;
  readonly task: Task;
  readonly seed: number;
  /** The lengths to test at. */
  readonly lengths: readonly number[];
}

export interface Score {
  /** The longest, if the examples differ. */
  readonly length: number;
  /** The share of the examples whose whole output is right, from 0 to 1. */
  readonly accuracy: number;
}

export interface JobResult {
  readonly method: string;
  readonly task: string;
  readonly seed: number;
  readonly training: Score;
  readonly tests: readonly Score[];
}

export const EXAMPLES_PER_TEST = 100;

export function runJob({ method, task, seed, lengths }: Job): JobResult {
  const given = drawExamples(task, 'train', seed);
  const learned = method.learn({ task, examples: given, seed, settings: {} }) as Learned;
  const countCorrect = learned.countCorrect.bind(learned);
  const tests = lengths.map((length): Score => {
    const sample = { examples: EXAMPLES_PER_TEST, lengths: [length] };
    const fresh = drawExamples(task, 'test', seed, sample);
    return { length, accuracy: countCorrect(fresh) / fresh.length };
  });
  const training = {
    length: Math.max(...task.train.lengths),
    accuracy: countCorrect(given) / given.length,
  };
  return { method: method.name, task: task.name, seed, training, tests };
}

/** Peers have the same method and task, and differ only in their seeds. */
export function isPeerOf({
  method,
  task,
}: Pick<JobResult, 'method' | 'task'>): (result: JobResult) => boolean {
  return (result) => result.method === method && result.task === task;
}
