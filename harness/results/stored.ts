// Reading back a run that `harness reproduce` wrote.
import { join } from 'node:path';
import * as v from 'valibot';
import { BACKENDS, HncpError, readSource } from '../../kernel/index.ts';
import { type Experiment, PROFILES, stemOf } from '../experiments/experiment.ts';
import { EXPERIMENTS } from '../experiments/experiments.ts';
import type { Job, JobResult } from '../jobs/job.ts';
import type { Evidence } from './findings.ts';
import { type Measured, measuredFile } from './measured.ts';
import { FORMAT, type Provenance } from './provenance.ts';

export const JOBS_FILE = 'results/jobs.jsonl';
export const REPORT_FILE = 'results/report.html';
export const PROVENANCE_FILE = 'results/provenance.json';

export const PICTURE_FORMATS = ['svg', 'png', 'pdf'] as const;

export function pictureFile(experiment: Experiment, format: string): string {
  return `paper-figures/${stemOf(experiment)}.${format}`;
}

/** The file from which the experiment's others are made. */
export function sourceFile(experiment: Experiment): string {
  return experiment.instrument ? measuredFile(experiment) : JOBS_FILE;
}

export interface StoredJob {
  readonly job: Job;
  readonly result: JobResult;
  /** From its entry in the provenance, if it has one. */
  readonly seed?: number;
  readonly dataHash?: string;
}

export interface StoredRun extends Evidence {
  readonly provenance: Provenance;
  readonly jobs: StoredJob[];
  /** Of each file, by its path. */
  readonly hashes: Record<string, string>;
}

const ORIGIN = {
  format: v.literal(FORMAT, `only format ${FORMAT} is known here; a newer HNCP may read it`),
  profile: v.picklist(PROFILES),
  commit: v.optional(v.string()),
  versions: v.record(v.string(), v.string()),
  machine: v.string(),
  started: v.string(),
  seconds: v.number(),
};

const PROVENANCE = v.object({
  ...ORIGIN,
  method: v.optional(v.string()),
  backends: v.array(v.string()),
  executor: v.string(),
  failures: v.array(v.object({ job: v.string(), cause: v.string() })),
  experiments: v.pipe(v.array(v.picklist(EXPERIMENTS.map(stemOf))), v.nonEmpty()),
  hashes: v.record(v.string(), v.string()),
  jobs: v.array(
    v.object({
      job: v.string(),
      seed: v.number(),
      backend: v.optional(v.picklist(BACKENDS)),
      codeHash: v.string(),
      dataHash: v.string(),
      seconds: v.number(),
      cpuSeconds: v.number(),
      isCached: v.boolean(),
    }),
  ),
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

function readJobs(folder: string, provenance: Provenance): StoredJob[] {
  const { name, text } = readSource(join(folder, JOBS_FILE));
  return (text.match(/.+/g) ?? []).map((line, index) => {
    const { seed, dataHash } = provenance.jobs.at(index) ?? {};
    return { ...parse(LINE, line, `${name}:${index + 1}`), seed, dataHash };
  });
}

function readMeasured(folder: string, experiment: Experiment): Measured {
  const { name, text } = readSource(join(folder, measuredFile(experiment)));
  const samples = v.pipe(v.array(experiment.instrument!.schema), v.nonEmpty());
  return parse(v.object({ ...ORIGIN, samples }), text, name);
}

/** Reads only what the `wanted` experiments need. */
export function readRun(folder: string, wanted = EXPERIMENTS): StoredRun {
  const { name, text } = readSource(join(folder, PROVENANCE_FILE));
  const { hashes, ...provenance } = parse(PROVENANCE, text, name);
  const experiments = wanted.filter((each) => provenance.experiments.includes(stemOf(each)));
  const measured = experiments.filter(({ instrument }) => instrument);
  return {
    selection: { experiments, profile: provenance.profile, method: provenance.method },
    provenance,
    jobs: experiments.length > measured.length ? readJobs(folder, provenance) : [],
    measurements: new Map(measured.map((each) => [each, readMeasured(folder, each)])),
    hashes,
  };
}
