// An experiment declares which jobs to run and how to read their results. It runs and writes nothing.
import type { TopLevelSpec } from 'vega-lite';
import type { Method } from '../methods/method.ts';
import type { Task } from '../tasks/task.ts';
import type { Claim } from './claims.ts';
import type { Job, JobResult } from './job.ts';

export const PROFILES = ['quick', 'full'] as const;
export type Profile = (typeof PROFILES)[number];

export interface Experiment {
  /** The figure's number in the paper. */
  readonly figure: string;
  readonly title: string;
  readonly methods: readonly Method[];
  readonly tasks: readonly Task[];
  /** How many seeds each profile runs. They count from 1. */
  readonly seeds: Readonly<Record<Profile, number>>;
  /** The lengths to test at. */
  readonly lengths: readonly number[];
  readonly measure: Measure;
  readonly chart: (title: string, results: readonly JobResult[]) => TopLevelSpec;
  readonly claims: readonly Claim[];
}

export type Row = Readonly<Record<string, string | number | boolean>>;

export interface Measure {
  /** One job's rows of the CSV. */
  rows(result: JobResult): Row[];
  /** All the jobs in brief: as data, and as lines for a person. */
  summarise(results: readonly JobResult[]): { summary: object[]; lines: string[] };
}

export function jobsOf({ methods, tasks, seeds, lengths }: Experiment, profile: Profile): Job[] {
  return methods.flatMap((method) =>
    tasks.flatMap((task) =>
      Array.from({ length: seeds[profile] }, (_, index) => ({
        method,
        task,
        seed: index + 1,
        lengths,
      })),
    ),
  );
}
