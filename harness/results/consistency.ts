// Whether a stored run's files agree with its results, and with the experiments as they now are.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { identityOf } from '../jobs/cache.ts';
import { describeJob } from '../jobs/job.ts';
import { documentsOf, findingsOf, jobsOf } from './findings.ts';
import { measuredFile } from './measured.ts';
import { hashOf } from './provenance.ts';
import {
  JOBS_FILE,
  PICTURE_FORMATS,
  pictureFile,
  PROVENANCE_FILE,
  REPORT_FILE,
  type StoredRun,
} from './stored.ts';

function firstDifference(path: string, stored: string, remade: string): string {
  const [has, due] = [stored, remade].map((text) => text.split('\n'));
  const differs = (_: string, index: number): boolean => has[index] !== due[index];
  const index = (has.length > due.length ? has : due).findIndex(differs);
  const quote = (lines: string[]): string => JSON.stringify(lines.at(index)?.trimStart() ?? '');
  return `${path}:${index + 1} has ${quote(has)}, but the stored results give ${quote(due)}`;
}

/** Each job that the experiments declare must be there once, and no other. One that failed is not. */
function misplacedJobs({ selection, jobs }: StoredRun): string[] {
  const awaited = new Map(jobsOf(selection).map((job) => [identityOf(job), job]));
  const extra = jobs.flatMap(({ job, seed }, index) => {
    const place = `${JOBS_FILE}:${index + 1}`;
    if (!awaited.delete(identityOf(job))) {
      return `${place} repeats a job, or has one that no experiment declares`;
    }
    return seed === job.seed ? [] : `${place} has another seed than ${PROVENANCE_FILE} records`;
  });
  return [
    ...[...awaited.values()].map((job) => `${JOBS_FILE} lacks ${describeJob(job)}`),
    ...extra,
  ];
}

/** One sentence for each thing that is wrong. */
export async function inconsistenciesIn(folder: string, run: StoredRun): Promise<string[]> {
  const findings = await findingsOf(run);
  const remade = documentsOf(findings);
  const pictures = findings.flatMap(({ experiment }) =>
    PICTURE_FORMATS.map((format) => pictureFile(experiment, format)),
  );
  const sources = [JOBS_FILE, ...[...run.measurements.keys()].map(measuredFile)];
  const altered = [...remade.keys(), ...pictures, ...sources, REPORT_FILE].flatMap((path) => {
    if (!statSync(join(folder, path), { throwIfNoEntry: false })?.isFile()) {
      return `${path} is missing`;
    }
    const content = readFileSync(join(folder, path));
    const due = remade.get(path);
    if (due && content.toString() !== due) return firstDifference(path, content.toString(), due);
    if (hashOf(content) === run.hashes[path]) return [];
    return `${path} does not have the hash that ${PROVENANCE_FILE} records`;
  });
  return [...misplacedJobs(run), ...altered];
}
