// From the jobs' results to everything that is said about them. All of it is a pure function of those
// results, which is what lets `harness verify` tell whether a file has been altered.
import papaparse from 'papaparse';
import { judge, type Judgement } from '../claims/claim.ts';
import { type Exhibit, type Experiment, type Profile, stemOf } from '../experiments/experiment.ts';
import { identityOf } from '../jobs/cache.ts';
import type { Job, JobResult } from '../jobs/job.ts';
import { runsOf } from '../measures/runs.ts';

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

export type ResultOf = (job: Job) => JobResult | undefined;

function jobsIn(experiment: Experiment, { profile, method }: Selection): Job[] {
  return experiment.jobs(profile).filter((job) => !method || job.method === method);
}

/** Experiments share many of their jobs, and each is here once. */
export function jobsOf(selection: Selection): Job[] {
  const all = selection.experiments.flatMap((experiment) => jobsIn(experiment, selection));
  return [...new Map(all.map((job) => [identityOf(job), job])).values()];
}

/** An experiment that has jobs, but no result of any, finds nothing. */
export async function findingsOf(selection: Selection, resultOf: ResultOf): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const experiment of selection.experiments) {
    const runs = runsOf(jobsIn(experiment, selection), resultOf);
    if (runs.length === 0 && experiment.jobs(selection.profile).length > 0) continue;
    const judgements = experiment.claims.flatMap((claim) => judge(claim, runs));
    findings.push({ experiment, ...(await experiment.present(runs)), judgements });
  }
  return findings;
}

export function verdictsOf(findings: readonly Finding[]): (Judgement & { figure: string })[] {
  return findings.flatMap(({ experiment, judgements }) =>
    judgements.map((judgement) => ({ figure: experiment.label, ...judgement })),
  );
}

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** The CSVs, the specs and the verdicts, by their paths under the output folder. */
export function documentsOf(findings: readonly Finding[]): Map<string, string> {
  return new Map([
    ...findings.flatMap(({ experiment, rows, spec }): [string, string][] => [
      [`results/${stemOf(experiment)}.csv`, `${papaparse.unparse(rows, { newline: '\n' })}\n`],
      [`paper-figures/${stemOf(experiment)}.vl.json`, asJson(spec)],
    ]),
    ['results/verdicts.json', asJson(verdictsOf(findings))],
  ]);
}
