// Whether a stored run's files agree with its jobs' results, and with the experiments as they now are.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { identityOf } from '../jobs/cache.ts';
import { describeJob } from '../jobs/job.ts';
import { documentsOf, findingsOf, jobsOf } from './findings.ts';
import { hashOf } from './provenance.ts';
import { JOBS_FILE, PROVENANCE_FILE, type StoredRun } from './stored.ts';

function firstDifference(path: string, stored: string, remade: string): string {
  const [has, due] = [stored, remade].map((text) => text.split('\n'));
  const differs = (_: string, index: number): boolean => has[index] !== due[index];
  const index = (has.length > due.length ? has : due).findIndex(differs);
  const quote = (lines: string[]): string => JSON.stringify(lines.at(index)?.trimStart() ?? '');
  return `${path}:${index + 1} has ${quote(has)}, but ${JOBS_FILE} gives ${quote(due)}`;
}

/** One sentence for each thing that is wrong. */
export async function inconsistenciesIn(folder: string, run: StoredRun): Promise<string[]> {
  const results = new Map(run.jobs.map(({ job, result }) => [identityOf(job), result]));
  const missing = jobsOf(run.selection)
    .filter((job) => !results.has(identityOf(job)) && !run.failed.includes(describeJob(job)))
    .map((job) => `${JOBS_FILE} lacks ${describeJob(job)}, as the experiments now declare it`);

  const remade = documentsOf(
    await findingsOf(run.selection, (job) => results.get(identityOf(job))),
  );
  const paths = new Set([...remade.keys(), ...Object.keys(run.hashes)]);
  const altered = [...paths].flatMap((path) => {
    if (!existsSync(join(folder, path))) return `${path} is missing`;
    const content = readFileSync(join(folder, path));
    const due = remade.get(path);
    if (due && content.toString() !== due) return firstDifference(path, content.toString(), due);
    if (hashOf(content) === run.hashes[path]) return [];
    return `${path} does not have the hash that ${PROVENANCE_FILE} records`;
  });
  return [...missing, ...altered];
}
