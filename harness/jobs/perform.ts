// Doing one job, in this process.
import type { Example } from '../../kernel/index.ts';
import type { Method } from '../methods/method.ts';
import { METHODS } from '../methods/methods.ts';
import { drawExamples, type Task } from '../tasks/task.ts';
import { TASKS } from '../tasks/tasks.ts';
import { type Job, type JobResult, PASSING_ACCURACY, type Trained } from './job.ts';

/** All the examples that a job meets. */
export interface JobData {
  readonly trainings: Example[][];
  readonly tests: Example[][];
}

export function methodOf(job: Job): Method {
  return METHODS.find(({ name }) => name === job.method)!;
}

export function taskOf(job: Job): Task {
  return TASKS.find(({ name }) => name === job.task)!;
}

export function dataOf(job: Job): JobData {
  const task = taskOf(job);
  return {
    trainings: job.trainings.map((sample) => drawExamples(task, 'train', job.seed, sample)),
    tests: job.tests.map((sample) => drawExamples(task, 'test', job.seed, sample)),
  };
}

export async function perform(job: Job, { trainings, tests } = dataOf(job)): Promise<JobResult> {
  const { seed, settings } = job;
  const result: Trained[] = [];
  for (const examples of trainings) {
    const learned = await methodOf(job).learn({ task: taskOf(job), examples, seed, settings });
    const accuracyOn = (some: Example[]): number => learned.countCorrect(some) / some.length;
    const accuracies = tests.map(accuracyOn);
    result.push({
      examples: examples.length,
      converged: learned.converged,
      trainingAccuracy: accuracyOn(examples),
      accuracies,
    });
    if (accuracies.every((accuracy) => accuracy < PASSING_ACCURACY)) break;
  }
  return result;
}
