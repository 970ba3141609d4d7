// `harness reproduce`: runs experiments' jobs, judges the paper's claims, and writes the evidence.
import { join } from 'node:path';
import { command, HncpError, STATUS, UsageError } from '../../kernel/index.ts';
import { printVerdicts } from '../claims/verdict-table.ts';
import { type Experiment, headingOf, PROFILES } from '../experiments/experiment.ts';
import { EXPERIMENTS } from '../experiments/experiments.ts';
import { describeJob } from '../jobs/job.ts';
import { runJobs } from '../jobs/run-jobs.ts';
import { METHODS } from '../methods/methods.ts';
import { findingsOf, jobsOf, type Selection, verdictsOf } from '../results/findings.ts';
import { keptIn } from '../results/kept.ts';
import { feasibleOf, measure, type Measured } from '../results/measured.ts';
import { makeFolder, WORKING_FOLDER, writeTogether } from './output-folder.ts';
import { EXECUTOR, watchedBy } from './running.ts';

function labelsOf(kind: Experiment['kind']): string[] {
  return EXPERIMENTS.filter((each) => each.kind === kind).map(({ label }) => label);
}

function chosenBy(flags: { figure?: string; table?: string; all: boolean }): Experiment[] {
  const chosen = EXPERIMENTS.filter(({ kind, label }) => flags.all || flags[kind] === label);
  if (chosen.length > 0) return chosen;
  const message = 'say what to run, with --figure, --table or --all';
  throw new UsageError({ message, hint: 'see harness reproduce --help' });
}

function checkMethod({ experiments, profile, method }: Selection): void {
  const methods = new Set(jobsOf({ experiments, profile }).map((job) => job.method));
  if (!method || methods.has(method)) return;
  const hint = methods.size > 0 ? `it has ${[...methods].join(', ')}` : 'leave --method out';
  throw new UsageError({ message: `this experiment does not have the method ${method}`, hint });
}

export const reproduceCommand = command({
  name: 'reproduce',
  summary: "Run the paper's experiments and judge its claims",
  options: {
    figure: {
      type: 'string',
      choices: labelsOf('figure'),
      requiresArg: true,
      describe: "A figure's number in the paper",
    },
    table: {
      type: 'string',
      choices: labelsOf('table'),
      requiresArg: true,
      describe: "A table's number in the paper",
    },
    all: { type: 'boolean', default: false, describe: 'Every figure and table' },
    method: {
      choices: METHODS.map(({ name }) => name),
      requiresArg: true,
      describe: 'Run only this method',
    },
    profile: {
      choices: PROFILES,
      requiresArg: true,
      default: PROFILES[0],
      describe: 'The short version or the whole',
    },
    out: {
      type: 'string',
      requiresArg: true,
      default: 'runs/latest',
      describe: 'The folder to write to',
    },
    executor: EXECUTOR,
    cache: {
      type: 'boolean',
      default: true,
      describe: 'Take finished jobs from the cache. --no-cache runs them again',
    },
  },
  async perform(flags, workspace) {
    const { figure, table, method, profile, out, executor, cache } = flags;
    const started = new Date();
    const chosen = chosenBy(flags);
    checkMethod({ experiments: chosen, profile, method });
    // A measured experiment has none of the methods.
    const wanted = chosen.filter(({ instrument }) => !(method && instrument));
    const { feasible: experiments, notices } = feasibleOf(wanted);
    if (experiments.length === 0) throw new HncpError(wanted[0].instrument!.lack()!);
    const selection = { experiments, profile, method };
    const kept = keptIn(out, experiments);
    for (const name of ['results', 'paper-figures']) makeFolder(out, name);

    const outcomes = await runJobs(jobsOf(selection), {
      executor,
      folder: join(out, WORKING_FOLDER),
      useCache: cache,
      ...watchedBy(workspace),
    });
    const finished = outcomes.filter((outcome) => 'result' in outcome);
    const failed = outcomes.filter((outcome) => 'failure' in outcome);
    const measurements = new Map<Experiment, Measured>();
    for (const experiment of experiments.filter(({ instrument }) => instrument)) {
      measurements.set(
        experiment,
        await measure(experiment, profile, watchedBy(workspace).progress),
      );
    }
    const findings = await findingsOf({ selection, jobs: finished, measurements });

    const { filesOf } = await import('../results/publish.ts');
    const occasion = { selection, executor, started, finished, failed, measurements };
    const contents = await filesOf(findings, occasion, kept);
    writeTogether(out, contents);

    const files = [...contents.keys()].map((path) => join(out, path));
    const failures = failed.map(({ job, failure }) => `${describeJob(job)} failed: ${failure}`);
    const cached = finished.filter(({ isCached }) => isCached).length;
    const paragraphs = [
      ...findings.flatMap(({ experiment, lines, judgements }) => [
        [`${headingOf(experiment)} (${profile} profile)`, ...lines],
        printVerdicts(judgements),
      ]),
      files.map((file) => `wrote ${file}`),
    ].filter((lines) => lines.length > 0);
    const text = `${paragraphs.map((lines) => lines.join('\n')).join('\n\n')}\n`;
    return {
      report: {
        figure,
        table,
        profile,
        summary: findings.flatMap(({ summary = [] }) => summary),
        claims: verdictsOf(findings),
        jobs: { ran: finished.length - cached, cached, failed: failed.length },
        failures,
        skipped: notices.map(({ message }) => message),
        files,
        text,
      },
      text,
      notices: [...notices, ...failures.map((message) => ({ message }))],
      status: failed.length > 0 ? STATUS.fault : STATUS.done,
    };
  },
});
