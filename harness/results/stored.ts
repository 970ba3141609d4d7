// Reading back a run that `harness reproduce` wrote.
import { join } from 'node:path';
import * as v from 'valibot';
import { HncpError, readSource } from '../../kernel/index.ts';
import { PROFILES, stemOf } from '../experiments/experiment.ts';
import { EXPERIMENTS } from '../experiments/experiments.ts';
import type { Job, JobResult } from '../jobs/job.ts';
import type { Selection } from './findings.ts';
import { FORMAT } from './provenance.ts';

export const JOBS_FILE = 'results/jobs.jsonl';
export const PROVENANCE_FILE = 'results/provenance.json';

export interface StoredJob {
  readonly job: Job;
  readonly result: JobResult;
  readonly dataHash: string | undefined;
}

export interface StoredRun {
  readonly selection: Selection;
  readonly jobs: StoredJob[];
  /** The jobs that failed, as `describeJob` puts them. */
  readonly failed: string[];
  /** Of each file, by its path. */
  readonly hashes: Record<string, string>;
}

const PROVENANCE = v.object({
  format: v.literal(FORMAT, `only format ${FORMAT} is known here; a newer HNCP may read it`),
  experiments: v.array(v.picklist(EXPERIMENTS.map(stemOf))),
  profile: v.picklist(PROFILES),
  method: v.optional(v.string()),
  failures: v.array(v.object({ job: v.string() })),
  hashes: v.record(v.pipe(v.string(), v.regex(/^(results|paper-figures)\/[\w.-]+$/)), v.string()),
  jobs: v.array(v.object({ dataHash: v.string() })),
});

const SAMPLES = v.pipe(
  v.array(v.object({ examples: v.number(), lengths: v.array(v.number()) })),
  v.nonEmpty(),
);

const LINE = v.pipe(
  v.object({
    job: v.object({
      method: v.string(),
      task: v.string(),
      seed: v.number(),
      settings: v.record(v.string(), v.union([v.string(), v.number(), v.boolean()])),
      trainings: SAMPLES,
      tests: SAMPLES,
    }),
    result: v.array(
      v.object({
        examples: v.number(),
        converged: v.boolean(),
        trainingAccuracy: v.number(),
        accuracies: v.array(v.number()),
      }),
    ),
  }),
  v.check(
    ({ job, result }) =>
      result.length <= job.trainings.length &&
      result.every(({ accuracies }) => accuracies.length === job.tests.length),
    "the result does not have the job's trainings and tests",
  ),
);

function parse<Value>(schema: v.GenericSchema<unknown, Value>, text: string, place: string): Value {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const field = v.getDotPath(issue);
  throw new HncpError({ message: `${place}${field ? `, at ${field}` : ''}: ${issue.message}` });
}

export function readRun(folder: string): StoredRun {
  const [provenance, lines] = [PROVENANCE_FILE, JOBS_FILE].map((path) =>
    readSource(join(folder, path)),
  );
  const { experiments, profile, method, failures, hashes, jobs } = parse(
    PROVENANCE,
    provenance.text,
    provenance.name,
  );
  const chosen = EXPERIMENTS.filter((experiment) => experiments.includes(stemOf(experiment)));
  return {
    selection: { experiments: chosen, profile, method },
    jobs: (lines.text.match(/.+/g) ?? []).map((line, index) => ({
      ...parse(LINE, line, `${lines.name}:${index + 1}`),
      dataHash: jobs.at(index)?.dataHash,
    })),
    failed: failures.map(({ job }) => job),
    hashes,
  };
}
