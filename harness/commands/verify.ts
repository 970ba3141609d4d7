// `harness verify`: checks stored results against themselves, and against what it runs again.
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_FOLDER } from '../../kernel/index.ts';
import { command, makeFolder, STATUS } from '../../kernel/internal.ts';
import { stemOf } from '../experiments/experiment.ts';
import { identityOf } from '../jobs/cache.ts';
import type { Job } from '../jobs/job.ts';
import { runJobs } from '../jobs/run-jobs.ts';
import {
  alterationsIn,
  followsEarlierProtocol,
  hasJobsOfStudy,
  inconsistenciesIn,
} from '../results/consistency.ts';
import { changedVerdicts, feasibleOf, measure } from '../results/measured.ts';
import { findStudy, resultsAt } from '../results/owner.ts';
import { disagreementsOf, sampleOf } from '../results/rerun.ts';
import { readFolder } from '../results/stored.ts';
import { checkedRecipes } from '../studies/check-jobs.ts';
import { loadStudy } from '../studies/load.ts';
import { EXECUTOR, progressTo } from './running.ts';

const MOST_SHOWN = 20;

export const verifyCommand = command({
  name: 'verify',
  summary: 'Check stored results, and rerun some of their jobs',
  subject: {
    name: 'folder',
    describe: "A study, or a folder that a run wrote. By default, the paper's committed results",
  },
  options: {
    all: { type: 'boolean', default: false, describe: 'Rerun every job' },
    rerun: { type: 'boolean', default: true, describe: '--no-rerun checks only the files' },
    seed: {
      type: 'number',
      takes: { holds: Number.isInteger, text: 'a whole number' },
      requiresArg: true,
      default: 1,
      describe: 'Picks the sample of jobs',
    },
    executor: EXECUTOR,
    study: {
      type: 'string',
      requiresArg: true,
      describe: "The study's folder, if the results have been moved away from it",
    },
  },
  async perform({ subject = PACKAGE_FOLDER, all, rerun, seed, executor, ...flags }, workspace) {
    const where = resultsAt(subject);
    const study = await loadStudy(flags.study ?? findStudy(where));
    const results = readFolder(study, where);
    const isEarlier = await followsEarlierProtocol(where, results);
    const differences = isEarlier
      ? alterationsIn(where, results)
      : await inconsistenciesIn(where, results);
    if (isEarlier && rerun && !hasJobsOfStudy(results)) {
      differences.push('their jobs cannot be rerun: give --no-rerun, or run the study again');
    }
    const progress = progressTo(workspace);
    const lines = results.lines.filter((line) => line !== undefined);
    const stored = [...new Map(lines.map(({ job }) => [identityOf(job), job])).values()];
    const taken = new Map(lines.map(({ job, provenance }) => [job, provenance.seconds]));
    const expectedSeconds = (job: Job): number =>
      Math.max(study.expectedSeconds(job), taken.get(job)!);
    // Files that disagree are reported at once, and not after minutes.
    const goesOn = rerun && differences.length === 0;
    const jobs = !goesOn ? [] : all ? stored : sampleOf(stored, seed, expectedSeconds);
    if (jobs.length > 0) {
      const { recipeOf } = await checkedRecipes(study, jobs);
      // A cluster's nodes share the working folder, but not the temporary one.
      const folder = mkdtempSync(join(makeFolder('.', 'runs'), 'verify-'));
      const options = { recipeOf, executor, folder, useCache: false, expectedSeconds, progress };
      const outcomes = await runJobs(jobs, options).finally(() =>
        rmSync(folder, { recursive: true }),
      );
      differences.push(
        ...outcomes.flatMap((outcome) => disagreementsOf(outcome, lines, recipeOf(outcome.job))),
      );
    }
    const { feasible, notices } = feasibleOf(
      goesOn ? [...results.measurements.keys()] : [],
      results.measurements,
    );
    for (const experiment of feasible) {
      const before = results.measurements.get(experiment)!;
      const now = await measure(experiment, before.profile, progress);
      differences.push(...changedVerdicts(experiment, before, now));
    }

    const measured = feasible.map(stemOf);
    const files = Object.keys(results.hashes).length;
    const hidden = differences.length - MOST_SHOWN;
    const said = [
      ...(isEarlier
        ? [
            `these results follow an earlier protocol than their study now declares, so only their files' hashes${jobs.length > 0 ? ' and their jobs' : ''} are checked`,
          ]
        : []),
      ...differences.slice(0, MOST_SHOWN),
      ...(hidden > 0 ? [`and ${hidden} more, which --json lists`] : []),
      ...measured.map((stem) => `measured ${stem} again, and compared its verdicts`),
      `${differences.length === 0 ? 'verified' : 'not verified'}: checked ${files} files, and reran ${jobs.length} of ${stored.length} jobs`,
    ];
    return {
      report: {
        verified: differences.length === 0,
        earlierProtocol: isEarlier,
        files,
        reran: jobs.length,
        measured,
        skipped: notices.map(({ message }) => message),
        differences,
      },
      text: `${said.join('\n')}\n`,
      notices,
      status: differences.length > 0 ? STATUS.fault : STATUS.done,
    };
  },
});
