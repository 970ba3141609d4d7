// The results of jobs, in the form that measures read: one run for each training.
import { groups } from 'd3-array';
import type { Job, JobResult, Trained } from '../jobs/job.ts';

/** The runs of a series differ only in their seeds and their numbers of examples. */
export interface Series {
  readonly method: string;
  /** How examples are laid out for the method, or empty if it has no choice. */
  readonly layout: string;
  readonly task: string;
  /** The longest, if the examples differ. */
  readonly trainingLength: number;
}

export interface Run extends Series, Omit<Trained, 'accuracies'> {
  readonly seed: number;
  /** Which of ours its method and its task are, if any. Without this, their names say. */
  readonly uses?: { readonly method?: string; readonly task?: string };
  /** Its training examples take these in turn. */
  readonly lengths: readonly number[];
  readonly tests: readonly { readonly length: number; readonly accuracy: number }[];
}

export function seriesOf({ method, task, settings, trainings }: Job): Series {
  const trainingLength = Math.max(...trainings[0].lengths);
  return { method, layout: String(settings.layout ?? ''), task, trainingLength };
}

export function keyOfSeries({ method, layout, task, trainingLength }: Series): string {
  return JSON.stringify([method, layout, task, trainingLength]);
}

/** In the order of their first members. */
export function bySeries<Item extends Series>(items: readonly Item[]): Item[][] {
  return groups(items, keyOfSeries).map(([, members]) => members);
}

export function bySeed<Item extends { readonly seed: number }>(items: readonly Item[]): Item[][] {
  return groups(items, ({ seed }) => seed).map(([, members]) => members);
}

/**
 * A job that failed has no result. Its seed then leaves all the method's series on that task, since its other
 * runs would tell a story with a gap in it: a ladder without a size, or a rival without its best regimen.
 */
export function runsOf(jobs: readonly Job[], resultOf: (job: Job) => JobResult | undefined): Run[] {
  const labelled = jobs.map((job) => ({ ...seriesOf(job), seed: job.seed, job }));
  const keyOf = ({ method, task, seed }: Job): string => JSON.stringify([method, task, seed]);
  const broken = new Set(jobs.filter((job) => !resultOf(job)).map(keyOf));
  return bySeries(labelled.filter(({ job }) => !broken.has(keyOf(job))))
    .flatMap(bySeed)
    .flat()
    .flatMap(({ job, ...label }) =>
      resultOf(job)!.map(({ accuracies, ...trained }, index) => ({
        ...label,
        ...trained,
        lengths: job.trainings[index].lengths,
        tests: job.tests.map(({ lengths }, at) => ({
          length: Math.max(...lengths),
          accuracy: accuracies[at],
        })),
      })),
    );
}

/** "seq2seq (aligned)" */
export function nameOf({ method, layout }: Series): string {
  return layout ? `${method} (${layout})` : method;
}

/** "length 2", "lengths up to 8" */
export function trainedAt({ trainingLength, lengths = [2] }: Series & Partial<Run>): string {
  return Math.min(...lengths) < trainingLength
    ? `lengths up to ${trainingLength}`
    : `length ${trainingLength}`;
}

/** "npi, length 2" */
export function labelOf(series: Series): string {
  return `${nameOf(series)}, ${trainedAt(series)}`;
}

/** The columns with which every table of runs begins. */
export function columnsOf(run: Run): Record<string, string | number | boolean> {
  return {
    method: run.method,
    layout: run.layout,
    task: run.task,
    seed: run.seed,
    training_length: run.trainingLength,
    examples: run.examples,
    converged: run.converged,
    training_accuracy: run.trainingAccuracy,
  };
}
