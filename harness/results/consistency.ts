// Whether a folder's files agree with its results, and with the experiments as they now are.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { hashOf } from '../../kernel/internal.ts';
import { identityOf } from '../jobs/cache.ts';
import { describeJob } from '../jobs/job.ts';
import { documentsOf, findingsOf } from './findings.ts';
import { jobsIn } from './parts.ts';
import { filesOfExperiment, JOBS_FILE, PROVENANCE_FILE, REPORT_FILE } from './paths.ts';
import type { StoredFolder, StoredJob } from './stored.ts';

function firstDifference(path: string, stored: string, remade: string): string {
  const [has, due] = [stored, remade].map((text) => text.split('\n'));
  const differs = (_: string, index: number): boolean => has[index] !== due[index];
  const index = (has.length > due.length ? has : due).findIndex(differs);
  const quote = (lines: string[]): string => JSON.stringify(lines.at(index)?.trimStart() ?? '');
  return `${path}:${index + 1} has ${quote(has)}, but the stored results give ${quote(due)}`;
}

/** The rows that a spec draws, in all its parts. There are none in a text that is not JSON. */
function dataOf(spec: string): unknown[] {
  const data: unknown[] = [];
  const reviver = (key: string, value: unknown): unknown => {
    if (key === 'data') data.push(value);
    return value;
  };
  return v.is(v.pipe(v.string(), v.parseJson({ reviver })), spec) ? data : [];
}

/** Of a spec only the data must be the same, since another version of HNCP may have drawn them otherwise. */
function agree(path: string, stored: string, remade: string): boolean {
  if (!path.endsWith('.vl.json')) return stored === remade;
  return isDeepStrictEqual(dataOf(stored), dataOf(remade));
}

/** A run must have each job that its parts declare once, and no other. One that failed is not there. */
function misplacedJobs({ runs, lines }: StoredFolder): string[] {
  const declared = new Set<StoredJob>();
  const lacking = runs.flatMap(({ parts, jobs }) => {
    const awaited = new Map(jobsIn(parts).map((job) => [identityOf(job), job]));
    for (const line of jobs) if (awaited.delete(identityOf(line.job))) declared.add(line);
    return [...awaited.values()].map((job) => `${JOBS_FILE} lacks ${describeJob(job)}`);
  });
  const extra = lines.flatMap((line, index) => {
    const place = `${JOBS_FILE}:${index + 1}`;
    if (!line || !declared.has(line)) {
      return `${place} repeats a job, or has one that no experiment declares`;
    }
    if (line.provenance.seed === line.job.seed) return [];
    return `${place} has another seed than ${PROVENANCE_FILE} records`;
  });
  return [...lacking, ...extra];
}

/** One sentence for each thing that is wrong. */
export async function inconsistenciesIn(folder: string, stored: StoredFolder): Promise<string[]> {
  const findings = await findingsOf(stored);
  const remade = documentsOf(findings);
  const own = findings.flatMap(({ experiment }) => filesOfExperiment(experiment));
  const paths = new Set([...remade.keys(), ...own, JOBS_FILE, REPORT_FILE]);
  const altered = [...paths].flatMap((path) => {
    if (!statSync(join(folder, path), { throwIfNoEntry: false })?.isFile()) {
      return `${path} is missing`;
    }
    const content = readFileSync(join(folder, path));
    const [text, due] = [content.toString(), remade.get(path)];
    if (due && !agree(path, text, due)) return firstDifference(path, text, due);
    if (hashOf(content) === stored.hashes[path]) return [];
    return `${path} does not have the hash that ${PROVENANCE_FILE} records`;
  });
  return [...misplacedJobs(stored), ...altered];
}
