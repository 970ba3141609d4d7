// Running a study: its jobs, the verdicts on its claims, and the files that hold the evidence.
import { join } from 'node:path';
import { HncpError } from '../../kernel/index.ts';
import { counted, didYouMean, type Outcome, STATUS, UsageError } from '../../kernel/internal.ts';
import { printVerdicts } from '../claims/verdict-table.ts';
import {
  type Experiment,
  headingOf,
  type Profile,
  PROFILES,
  stemOf,
} from '../experiments/experiment.ts';
import { studyHashOf } from '../jobs/code-hash.ts';
import { describeJob } from '../jobs/job.ts';
import { EXECUTOR_NAMES, runJobs } from '../jobs/run-jobs.ts';
import { findingsOf, verdictsOf } from '../results/findings.ts';
import { addToFolder, inspectFolder, prepareFolder } from '../results/folder.ts';
import { feasibleOf, measure, type Measured } from '../results/measured.ts';
import { LATEST } from '../results/owner.ts';
import { describeParts, jobsOf, overlap, partsOf, type Selection } from '../results/parts.ts';
import { runOriginOf, storedJobOf } from '../results/provenance.ts';
import { Holdings } from '../results/renewal.ts';
import { WORKING_FOLDER } from '../results/turns.ts';
import { checkedRecipes } from './check-jobs.ts';
import { commandOf } from './command-line.ts';
import { type DryReport, dryRun } from './dry-run.ts';
import type { StudyOptions, StudyReport } from './options.ts';
import {
  describeTests,
  failureNotices,
  postponedNotices,
  unjudgedNotices,
  writtenNotices,
} from './remarks.ts';
import type { Study } from './study.ts';
import { unfittedNotices } from './unfitted.ts';

function checkChoice(
  kind: string,
  name: string | undefined,
  known: readonly string[],
  where = 'this study',
): void {
  if (name === undefined || known.includes(name)) return;
  const all = known.length > 0 ? `it has ${known.join(', ')}` : `leave --${kind} out`;
  const hint = didYouMean(name, known) ?? all;
  throw new UsageError({ message: `${where} does not have the ${kind} ${name}`, hint });
}

function selectionOf(
  study: Study,
  { figures, method, profile: asked, executor }: StudyOptions,
): Selection {
  const labels = study.experiments.map(({ label }) => label);
  for (const label of figures ?? []) checkChoice('figure', label, labels);
  checkChoice('profile', asked, PROFILES);
  checkChoice('executor', executor, EXECUTOR_NAMES, 'the harness');
  const profile = study.profiles.find((each) => each === asked) ?? study.profiles[0];
  const experiments = study.experiments.filter(
    ({ label }) => !figures?.length || figures.includes(label),
  );
  const methodsIn = (each: Profile): string[] => [
    ...new Set(jobsOf({ study, experiments, profile: each }).map((job) => job.method)),
  ];
  const having = study.profiles.filter((each) => method && methodsIn(each).includes(method));
  if (having.length > 0 && !having.includes(profile)) {
    const message = `the ${profile} profile does not have the method ${method}`;
    throw new UsageError({ message, hint: `add --profile ${having[0]}` });
  }
  checkChoice('method', method, methodsIn(profile), figures ? 'this experiment' : 'this study');
  return { study, experiments, profile, method };
}

/** `folder` is the study's as the user named it, which `harness reproduce` does not. */
export async function carryOut(
  study: Study,
  asked: StudyOptions & { readonly dryRun?: boolean },
  folder?: string,
): Promise<Outcome<StudyReport | DryReport>> {
  const started = new Date();
  const {
    out = join(folder ?? '', LATEST),
    force = false,
    executor = 'local',
    cache = true,
  } = asked;
  const { progress = () => undefined } = asked;
  const chosen = selectionOf(study, asked);
  const { profile, method } = chosen;
  const command = commandOf(chosen, { ...asked, folder });
  // A measured experiment has none of the methods.
  const wanted = chosen.experiments.filter(({ instrument }) => !(method && instrument));
  const { feasible: experiments, notices } = feasibleOf(wanted);
  if (experiments.length === 0) throw new HncpError(wanted[0].instrument!.lack()!);
  const selection = { ...chosen, experiments };
  const parts = partsOf(selection);
  const jobs = jobsOf(selection);
  const { recipeOf, named } = await checkedRecipes(study, jobs);
  if (!asked.dryRun) prepareFolder(out);
  const holdings = new Holdings(await inspectFolder(study, out, parts, force), recipeOf);
  const options = { recipeOf, executor, folder: join(out, WORKING_FOLDER), useCache: cache };
  if (asked.dryRun) {
    return {
      ...(await dryRun(selection, holdings, options)),
      notices: [...study.notices, ...notices],
    };
  }

  const held = jobs.map((job) => (cache ? holdings.freshJob(job) : undefined));
  const due = jobs.filter((_, index) => !held[index]);
  // Taken now, since the study may be edited while they run.
  const studyHashes = new Map(due.map((job) => [job, studyHashOf(recipeOf(job))]));
  const outcomes = await runJobs(due, {
    ...options,
    expectedSeconds: study.expectedSeconds,
    progress,
  });
  const finished = outcomes.filter((outcome) => 'result' in outcome);
  const failed = outcomes.filter((outcome) => 'failure' in outcome);
  const measurements = new Map<Experiment, Measured>();
  const taken = due.length < jobs.length ? [counted(jobs.length - due.length, 'job')] : [];
  for (const experiment of experiments.filter(({ instrument }) => instrument)) {
    const stored = cache ? holdings.freshMeasurements(experiment, profile) : undefined;
    if (stored) taken.push(`the measurements of ${stemOf(experiment)}`);
    measurements.set(experiment, stored ?? (await measure(experiment, profile, progress, command)));
  }
  const origin = runOriginOf(selection, command, executor, started, failed);
  const unmeasured = parts.filter(({ experiment }) => !experiment.instrument);
  const done = new Map(
    finished.map((outcome) => [
      outcome.job,
      storedJobOf(outcome, origin, studyHashes.get(outcome.job)),
    ]),
  );
  const results = jobs.flatMap((job, index) => held[index] ?? done.get(job) ?? []);
  const run = { origin, parts: unmeasured, jobs: results };
  const fresh = { study, runs: [run], measurements, named };
  const findings = await findingsOf(fresh);
  const added = await addToFolder(out, fresh, origin, force);

  // The paper's recipe is known to fail often.
  const unfitted = folder === undefined ? [] : await unfittedNotices(results, recipeOf, out);

  const { written: files, kept } = added;
  const holdsMore = added.parts.some((part) => !parts.some((own) => overlap(own, part)));
  const failures = failed.map(({ job, failure }) => `${describeJob(job)} failed: ${failure}`);
  const cached = results.filter(({ provenance }) => provenance.isCached).length;
  const paragraphs = [
    ...findings.flatMap(({ experiment, lines, judgements }) => [
      [
        `${headingOf(experiment)}${study.profiles.length > 1 ? ` (${profile} profile)` : ''}`,
        ...lines,
      ],
      printVerdicts(judgements, Boolean(experiment.authors ?? study.paper)),
    ]),
    describeTests(study, jobs),
    taken.map((what) => `took ${what} from ${join(out, 'results')}: same code, same data`),
    files.map((file) => `wrote ${file}`),
    holdsMore ? [`${out} now holds ${describeParts(added.parts).join(', ')}`] : [],
  ].filter((lines) => lines.length > 0);
  const text = `${paragraphs.map((lines) => lines.join('\n')).join('\n\n')}\n`;
  return {
    report: {
      profile,
      summary: findings.flatMap(({ summary = [] }) => summary),
      claims: verdictsOf(findings),
      jobs: { ran: results.length - cached, cached, failed: failed.length },
      failures,
      skipped: notices.map(({ message }) => message),
      files,
      kept,
      text,
    },
    text,
    notices: [
      ...study.notices,
      ...notices,
      ...failureNotices(failed),
      ...unjudgedNotices(experiments, findings, failed),
      ...(profile === 'quick' && !method && failed.length === 0 ? postponedNotices(findings) : []),
      ...writtenNotices(study, due, started),
      ...added.notices,
      ...unfitted,
    ],
    status: failed.length > 0 ? STATUS.fault : STATUS.done,
  };
}
