// An experiment declares which jobs to run, or what to measure, and how to present the results. It
// writes nothing.
import type { GenericSchema } from 'valibot';
import type { TopLevelSpec } from 'vega-lite';
import type { Diagnostic } from '../../kernel/index.ts';
import type { Workspace } from '../../kernel/internal.ts';
import type { Claim, Published, Sample } from '../claims/claim.ts';
import type { Job } from '../jobs/job.ts';
import type { Run } from '../measures/runs.ts';

export const PROFILES = ['quick', 'full'] as const;
export type Profile = (typeof PROFILES)[number];

export type Row = Readonly<Record<string, string | number | boolean>>;

export interface Exhibit {
  /** The CSV. */
  readonly rows: Row[];
  readonly spec: TopLevelSpec;
  /** The results in brief, for a person. */
  readonly lines: string[];
  /** The same for `--json`, where there is more to say than the lines do. */
  readonly summary?: object[];
}

/**
 * Takes samples of time and memory. Unlike a job's result they depend on the machine and on what else
 * it is doing, so they are taken here, one after another.
 */
export interface Instrument<Taken extends Sample = Sample> {
  readonly expectedSeconds: Readonly<Record<Profile, number>>;
  /** Of a stored sample. */
  readonly schema: GenericSchema<unknown, Taken>;
  /**
   * What it needs and this machine does not have, if anything, with how to get it. To repeat samples, it also
   * needs the `versions` that they depend on.
   */
  lack(versions?: Readonly<Record<string, string>>): Diagnostic | undefined;
  /** Of what it measures and how. Stored samples that have the same need not be taken again. */
  codeHash(): string;
  measure(
    profile: Profile,
    progress: Workspace['progress'],
  ): Promise<{ versions: Record<string, string>; samples: Taken[] }>;
}

export interface Experiment<Read extends Sample = Sample> {
  readonly kind: 'figure' | 'table';
  /** What follows `--figure` or `--table`: its number in the paper, if it has one. */
  readonly label: string;
  readonly title: string;
  /** Whose experiment it is, if not the HNCP paper's. */
  readonly authors?: string;
  /** Whether it is ours, though a paper's study has it. */
  readonly isBeyond?: boolean;
  readonly jobs: (profile: Profile) => Job[];
  /** With one, its samples are what that takes. Without, they are the runs of its jobs. */
  readonly instrument?: Instrument<Read>;
  /** A pure function, so `harness verify` can make every file again from what is stored. */
  present(samples: readonly Read[]): Exhibit | Promise<Exhibit>;
  readonly claims: readonly Claim<Read>[];
}

/** What a study says of one of its figures. */
export interface Figure extends Pick<Experiment, 'label' | 'title' | 'jobs'> {
  readonly claims: readonly Claim[];
  /** The test length that sums up a series, if not its longest. */
  readonly length?: number;
  /** All the study's. */
  readonly published: readonly Published[];
}

export function presented(
  { label, title, jobs, claims }: Figure,
  present: Experiment<Run>['present'],
): Experiment<Run> {
  return { kind: 'figure', label, title, jobs, claims, present };
}

/** "figure-8", which its files are called. */
export function stemOf({ kind, label }: Experiment): string {
  return `${kind}-${label}`;
}

/** "Figure 8: Generalization…" */
export function headingOf({ kind, label, title, authors, isBeyond }: Experiment): string {
  if (authors) return `After ${authors}: ${title}`;
  if (isBeyond) return `Beyond the paper: ${title}`;
  if (!/^[A-Z]?\d+$/.test(label)) return title;
  return `${kind === 'figure' ? 'Figure' : 'Table'} ${label}: ${title}`;
}
