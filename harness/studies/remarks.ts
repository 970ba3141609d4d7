// What a run says beside its results: what failed, what it could not judge, and how rows were shared out.
import { statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { groups } from 'd3-array';
import type { Diagnostic } from '../../kernel/index.ts';
import { counted, grouped } from '../../kernel/internal.ts';
import { isOf } from '../claims/claim.ts';
import type { Experiment } from '../experiments/experiment.ts';
import { describeJob, type Job } from '../jobs/job.ts';
import { isFile } from '../jobs/own-files.ts';
import type { Failed } from '../jobs/run-jobs.ts';
import { seriesOf } from '../measures/runs.ts';
import type { Finding } from '../results/findings.ts';
import { pathsInCommand } from './recipes.ts';
import { recipeOf, type Study } from './study.ts';

/** One for each method and cause. */
export function failureNotices(failed: readonly Failed[]): Diagnostic[] {
  return groups(failed, ({ job, failure }) => `${job.method}\n${failure}`).map(([, all]) => {
    const [{ job, failure }] = all;
    const tasks = [...new Set(all.map((each) => each.job.task))].join(', ');
    const who =
      all.length > 1
        ? `${counted(all.length, 'job')} of ${job.method} on ${tasks}`
        : describeJob(job);
    return { message: `${who} failed: ${failure}` };
  });
}

/** The claims that failed jobs have left without a verdict. */
export function unjudgedNotices(
  experiments: readonly Experiment[],
  findings: readonly Finding[],
  failed: readonly Failed[],
): Diagnostic[] {
  const judged = findings
    .flatMap(({ judgements }) => judgements)
    .filter(({ judgesPaper }) => judgesPaper);
  return experiments
    .flatMap(({ claims }) => claims)
    .filter(({ id }) => !judged.some((each) => each.id === id))
    .flatMap(({ id, task, subjects: [subject], versus }) => {
      const lacking = [subject, ...(versus?.rivals ?? [])]
        .filter((party) =>
          failed.some(({ job }) => job.task === task && isOf(party, seriesOf(job))),
        )
        .map(({ method }) => method);
      if (lacking.length === 0) return [];
      return { message: `could not judge the claim ${id}: jobs of ${lacking.join(', ')} failed` };
    });
}

/** The claims of which a quick run of all methods could say nothing. */
export function postponedNotices(findings: readonly Finding[]): Diagnostic[] {
  const ids = findings
    .filter(({ experiment }) => !experiment.instrument)
    .flatMap(({ experiment, judgements }) =>
      experiment.claims
        .map(({ id }) => id)
        .filter((id) => !judgements.some((each) => each.id === id)),
    );
  if (ids.length === 0) return [];
  return [
    { message: `the quick profile cannot judge ${ids.join(', ')}`, hint: 'add --profile full' },
  ];
}

/** A command that changes a file on which its own jobs depend could never be cached or verified. */
export function writtenNotices(study: Study, ran: readonly Job[], started: Date): Diagnostic[] {
  const methods = new Set(ran.map((job) => recipeOf(study, job).method));
  return [...methods].flatMap((method) => {
    if (!('command' in method)) return [];
    const inputs = [...method.files, ...pathsInCommand(study.folder, method.command)];
    return [...new Set(inputs)]
      .filter((path) => isFile(path) && statSync(path).mtime > started)
      .filter((path) => !method.writes?.some((name) => resolve(study.folder, name) === path))
      .map((path) => ({
        message: `${relative(study.folder, path)} changed during the run, and the jobs of ${method.name} depend on it`,
        hint: "if its command writes that file, list it under the method's 'writes'",
      }));
  });
}

/** How many examples each test has, for the tasks whose files decide that. */
export function describeTests(study: Study, jobs: readonly Job[]): string[] {
  const lines = jobs
    .filter((job) => 'examples' in recipeOf(study, job).task)
    .map(({ task, tests }) => {
      const each = tests.map(
        ({ examples, lengths }) => `${grouped(examples)} of length ${lengths.join(', ')}`,
      );
      return `test examples of ${task}: ${each.join(', ')}`;
    });
  return [...new Set(lines)];
}
