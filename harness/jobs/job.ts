// A job trains one method on one task with one seed, and tests what it learned. Both the job and its
// result are plain data, so they can cross to another process or machine. The result depends on no
// other job and on no clock.
import type { Settings } from '../methods/method.ts';
import type { Sample } from '../tasks/task.ts';

export interface Job {
  readonly method: string;
  readonly task: string;
  readonly seed: number;
  readonly settings: Settings;
  /** What to train on, afresh each time. The job ends early at a training that passes no test. */
  readonly trainings: readonly Sample[];
  readonly tests: readonly Sample[];
}

/** An accuracy is the share of the examples whose whole output is right, from 0 to 1. */
export interface Trained {
  /** How many it was trained on. */
  readonly examples: number;
  readonly converged: boolean;
  readonly trainingAccuracy: number;
  /** One for each of the job's tests. */
  readonly accuracies: readonly number[];
}

/** One for each training that took place. */
export type JobResult = readonly Trained[];

/** A test passes at this accuracy or above. */
export const PASSING_ACCURACY = 0.95;

/** "npi on sort, seed 2, 128 examples of length 2 to 8" */
export function describeJob({
  method,
  task,
  seed,
  trainings: [{ examples, lengths }],
}: Job): string {
  const span = [...new Set([Math.min(...lengths), Math.max(...lengths)])].join(' to ');
  return `${method} on ${task}, seed ${seed}, ${examples} examples of length ${span}`;
}
