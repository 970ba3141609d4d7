// An experiment declares which jobs to run and how to present their results. It runs and writes nothing.
import type { TopLevelSpec } from 'vega-lite';
import type { Claim } from '../claims/claim.ts';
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

export interface Experiment {
  readonly kind: 'figure' | 'table';
  /** What follows `--figure` or `--table`: its number in the paper, if it has one. */
  readonly label: string;
  readonly title: string;
  jobs(profile: Profile): Job[];
  /** A pure function, so `harness verify` can make every file again from the jobs' results. */
  present(runs: readonly Run[]): Exhibit | Promise<Exhibit>;
  readonly claims: readonly Claim[];
}

/** "figure-8", which its files are called. */
export function stemOf({ kind, label }: Experiment): string {
  return `${kind}-${label}`;
}

/** "Figure 8: Generalization…" */
export function headingOf({ kind, label, title }: Experiment): string {
  if (!/\d/.test(label)) return `Beyond the paper: ${title}`;
  return `${kind === 'figure' ? 'Figure' : 'Table'} ${label}: ${title}`;
}
