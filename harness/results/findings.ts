// From the jobs' results and the measurements to everything that is said about them. All of it is a pure
// function of those, which is what lets `harness verify` tell whether a file has been altered.
import papaparse from 'papaparse';
import { judge, type Judgement } from '../claims/claim.ts';
import { type Exhibit, type Experiment, type Profile, stemOf } from '../experiments/experiment.ts';
import { identityOf } from '../jobs/cache.ts';
import type { Job, JobResult } from '../jobs/job.ts';
import { runsOf } from '../measures/runs.ts';
import type { Measurements } from './measured.ts';

/** What a reviewer asked for. */
export interface Selection {
  readonly experiments: readonly Experiment[];
  readonly profile: Profile;
  /** Only this one, if given. */
  readonly method?: string;
}

export interface Finding extends Exhibit {
  readonly experiment: Experiment;
  readonly judgements: Judgement[];
}

/** What came of a selection. A job that failed is not here. */
export interface Evidence {
  readonly selection: Selection;
  readonly jobs: readonly { readonly job: Job; readonly result: JobResult }[];
  readonly measurements: Measurements;
}

function jobsIn(experiment: Experiment, { profile, method }: Selection): Job[] {
  return experiment.jobs(profile).filter((job) => !method || job.method === method);
}

/** Experiments share many of their jobs, and each is here once. */
export function jobsOf(selection: Selection): Job[] {
  const all = selection.experiments.flatMap((experiment) => jobsIn(experiment, selection));
  return [...new Map(all.map((job) => [identityOf(job), job])).values()];
}

/** An experiment that has jobs, but no result of any, finds nothing. */
export async function findingsOf({ selection, jobs, measurements }: Evidence): Promise<Finding[]> {
  const results = new Map(jobs.map(({ job, result }) => [identityOf(job), result]));
  const findings: Finding[] = [];
  for (const experiment of selection.experiments) {
    const samples =
      measurements.get(experiment)?.samples ??
      runsOf(jobsIn(experiment, selection), (job) => results.get(identityOf(job)));
    if (samples.length === 0 && experiment.jobs(selection.profile).length > 0) continue;
    const judgements = experiment.claims.flatMap((claim) => judge(claim, samples));
    findings.push({ experiment, ...(await experiment.present(samples)), judgements });
  }
  return findings;
}

export function verdictsOf(findings: readonly Finding[]): (Judgement & { figure: string })[] {
  return findings.flatMap(({ experiment, judgements }) =>
    judgements.map((judgement) => ({ figure: experiment.label, ...judgement })),
  );
}

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** The CSVs and specs of `findings`, and the verdicts of `all`, by their paths under the output folder. */
export function documentsOf(findings: readonly Finding[], all = findings): Map<string, string> {
  return new Map([
    ...findings.flatMap(({ experiment, rows, spec }): [string, string][] => [
      [`results/${stemOf(experiment)}.csv`, `${papaparse.unparse(rows, { newline: '\n' })}\n`],
      [`paper-figures/${stemOf(experiment)}.vl.json`, asJson(spec)],
    ]),
    ['results/verdicts.json', asJson(verdictsOf(all))],
  ]);
}
