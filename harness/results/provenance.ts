// Where a run's results came from. All that changes from run to run is kept here, and out of the CSVs.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_FOLDER, VERSION } from '../../kernel/index.ts';
import type { Profile } from '../experiments/experiment.ts';
import { describeJob } from '../jobs/job.ts';
import type { ExecutorName, Failed, Finished } from '../jobs/run-jobs.ts';
import type { Selection } from './findings.ts';
import type { Measurements } from './measured.ts';

/** Of the files in `results/`. */
export const FORMAT = 1;

/** Of the jobs, or of an experiment's measurements. */
export interface Origin {
  readonly format: typeof FORMAT;
  readonly profile: Profile;
  /** Ends in `-dirty` if the code differed from it. An installed package has none. */
  readonly commit?: string;
  readonly versions: Record<string, string>;
  /** Of the machine that ran the harness, which under Slurm is not the one that ran the jobs. */
  readonly machine: string;
  readonly started: string;
  readonly seconds: number;
}

/** It lists every experiment in the folder. The rest is about the jobs alone. */
export interface Provenance extends Origin {
  readonly experiments: string[];
  readonly method?: string;
  /** Those of TensorFlow.js that jobs ran on. */
  readonly backends: string[];
  readonly executor: string;
  readonly failures: { readonly job: string; readonly cause: string }[];
  /** In the order of `jobs.jsonl`. */
  readonly jobs: JobProvenance[];
}

export interface JobProvenance extends Omit<Finished, 'job' | 'result'> {
  readonly job: string;
  readonly seed: number;
}

export interface Occasion {
  readonly selection: Selection;
  readonly executor: ExecutorName;
  readonly started: Date;
  readonly finished: readonly Finished[];
  readonly failed: readonly Failed[];
  readonly measurements: Measurements;
}

export function hashOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

function currentCommit(): string | undefined {
  // Git would otherwise go up, and name a commit of the project that installed us.
  if (!existsSync(join(PACKAGE_FOLDER, '.git'))) return undefined;
  const git = (...words: string[]): string =>
    spawnSync('git', words, { cwd: PACKAGE_FOLDER, encoding: 'utf8' }).stdout?.trim() ?? '';
  const changes = git(
    'status',
    '--porcelain',
    'kernel',
    'harness',
    'datasets',
    'package-lock.json',
  );
  return `${git('rev-parse', 'HEAD')}${changes ? '-dirty' : ''}` || undefined;
}

const hundredths = (seconds: number): number => Math.round(100 * seconds) / 100;

export function originOf(profile: Profile, started: Date, versions: Origin['versions']): Origin {
  return {
    format: FORMAT,
    profile,
    commit: currentCommit(),
    versions: { hncp: VERSION, node: process.versions.node, ...versions },
    machine: `${availableParallelism()} cores of ${cpus()[0]?.model ?? process.arch}, ${process.platform}`,
    started: started.toISOString(),
    seconds: hundredths((Date.now() - started.getTime()) / 1000),
  };
}

export function provenanceOf(occasion: Occasion): Omit<Provenance, 'experiments'> {
  const { selection, executor, started, finished, failed } = occasion;
  const tensorFlow = createRequire(import.meta.url)('@tensorflow/tfjs/package.json') as {
    version: string;
  };
  return {
    ...originOf(selection.profile, started, { tfjs: tensorFlow.version }),
    method: selection.method,
    backends: [...new Set(finished.flatMap(({ backend }) => backend ?? []))],
    executor,
    failures: failed.map(({ job, failure }) => ({ job: describeJob(job), cause: failure })),
    jobs: finished.map(({ job, seconds, cpuSeconds, backend, codeHash, dataHash, isCached }) => ({
      job: describeJob(job),
      seed: job.seed,
      backend,
      codeHash,
      dataHash,
      seconds: hundredths(seconds),
      cpuSeconds: hundredths(cpuSeconds),
      isCached,
    })),
  };
}
