// Who meets whom on the paper's two tasks: each method, with what it is trained on and how.
import { cross, range } from 'd3-array';
import { type Job, PASSING_ACCURACY } from '../jobs/job.ts';
import { hncp, hncpPaper } from '../methods/hncp.ts';
import { npi } from '../methods/npi/npi.ts';
import { NPI_REGIMENS } from '../methods/npi/regimens.ts';
import type { Regimen } from '../methods/regimen.ts';
import { SEQ2SEQ_REGIMENS } from '../methods/seq2seq/regimens.ts';
import { seq2seq } from '../methods/seq2seq/seq2seq.ts';
import { add } from '../tasks/add.ts';
import { sort } from '../tasks/sort.ts';
import type { Task } from '../tasks/task.ts';
import type { Profile } from './experiment.ts';

const EXAMPLES_PER_TEST = 100;
const TESTS = [2, 3, 4, 6, 8, 10, 12, 16, 24, 32, 48, 64, 96, 128].map((length) => ({
  examples: EXAMPLES_PER_TEST,
  lengths: [length],
}));

export const PASSING_RULE = `A length passes when at least ${PASSING_ACCURACY * EXAMPLES_PER_TEST} of ${EXAMPLES_PER_TEST} fresh examples are wholly right.`;

/** The paper's own numbers of examples, on a ladder from a sixteenth of them to eight times as many. */
const HNCP_REGIMENS = [sort, add].map(({ name, train }) => ({
  task: name,
  training: train,
  settings: {},
  ladder: range(-4, 4).map((power) => train.examples * 2 ** power),
}));

/** `seeds` is for the full profile. They count from 1. */
const ENTRANTS = [
  { method: hncpPaper, regimens: HNCP_REGIMENS, seeds: 10 },
  { method: hncp, regimens: HNCP_REGIMENS, seeds: 10 },
  { method: npi, regimens: Object.values(NPI_REGIMENS), seeds: 5 },
  { method: seq2seq, regimens: SEQ2SEQ_REGIMENS, seeds: 5 },
];

function jobsOf(
  tasks: readonly Task[],
  profile: Profile,
  quickSeeds: number,
  sizesOf: (regimen: Regimen) => readonly number[],
): Job[] {
  const isQuick = profile === 'quick';
  return tasks.flatMap(({ name: task }) =>
    ENTRANTS.flatMap(({ method, regimens, seeds }) =>
      (regimens as Regimen[])
        .filter((regimen) => regimen.task === task && (regimen.only ?? profile) === profile)
        .flatMap((regimen) =>
          cross(
            range(1, (isQuick ? quickSeeds : seeds) + 1),
            sizesOf(regimen),
            (seed, examples) => ({
              method: method.name,
              task,
              seed,
              settings: regimen.settings,
              trainings: [{ examples, lengths: regimen.training.lengths }],
              tests: TESTS,
            }),
          ),
        ),
    ),
  );
}

/** Each regimen on its usual number of examples. */
export function usualJobs(tasks: readonly Task[], profile: Profile): Job[] {
  return jobsOf(tasks, profile, 3, ({ training }) => [training.examples]);
}

export function ladderJobs(tasks: readonly Task[], profile: Profile): Job[] {
  return jobsOf(tasks, profile, 2, ({ ladder = [] }) => ladder);
}
