// Reading back a run that `harness reproduce` wrote.
import { join } from 'node:path';
import * as v from 'valibot';
import { HncpError, readSource } from '../../kernel/index.ts';
import { type Experiment, PROFILES, stemOf } from '../experiments/experiment.ts';
import { EXPERIMENTS } from '../experiments/experiments.ts';
import type { Job, JobResult } from '../jobs/job.ts';
import type { Selection } from './findings.ts';
import { FORMAT } from './provenance.ts';

export const JOBS_FILE = 'results/jobs.jsonl';
export const REPORT_FILE = 'results/report.html';
export const PROVENANCE_FILE = 'results/provenance.json';

export const PICTURE_FORMATS = ['svg', 'png', 'pdf'] as const;

export function pictureFile(experiment: Experiment, format: string): string {
  return `paper-figures/${stemOf(experiment)}.${format}`;
}

export interface StoredJob {
  readonly job: Job;
  readonly result: JobResult;
  /** From its entry in the provenance, if it has one. */
  readonly seed?: number;
  readonly dataHash?: string;
}

export interface StoredRun {
  readonly selection: Selection;
  readonly jobs: StoredJob[];
  /** Of each file, by its path. */
  readonly hashes: Record<string, string>;
}

const PROVENANCE = v.object({
  format: v.literal(FORMAT, `only format ${FORMAT} is known here; a newer HNCP may read it`),
  experiments: v.pipe(v.array(v.picklist(EXPERIMENTS.map(stemOf))), v.nonEmpty()),
  profile: v.picklist(PROFILES),
  method: v.optional(v.string()),
  hashes: v.record(v.string(), v.string()),
  jobs: v.array(v.object({ seed: v.number(), dataHash: v.string() })),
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
  const { experiments, profile, method, hashes, jobs } = parse(
    PROVENANCE,
    provenance.text,
    provenance.name,
  );
  const chosen = EXPERIMENTS.filter((experiment) => experiments.includes(stemOf(experiment)));
  return {
    selection: { experiments: chosen, profile, method },
    jobs: (lines.text.match(/.+/g) ?? []).map((line, index) => ({
      ...parse(LINE, line, `${lines.name}:${index + 1}`),
      ...jobs.at(index),
    })),
    hashes,
  };
}
