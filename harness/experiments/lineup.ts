// Who meets whom on the paper's two tasks: each method, with what it is trained on and how.
import { range } from 'd3-array';
import { type Job, PASSING_ACCURACY } from '../jobs/job.ts';
import { hncp, hncpPaper } from '../methods/hncp.ts';
import type { Method, Settings } from '../methods/method.ts';
import { npi } from '../methods/npi/npi.ts';
import { NPI_REGIMENS } from '../methods/npi/regimens.ts';
import { SEQ2SEQ_LADDERS, SEQ2SEQ_RECIPES } from '../methods/seq2seq/recipes.ts';
import { seq2seq } from '../methods/seq2seq/seq2seq.ts';
import type { Sample, Task } from '../tasks/task.ts';
import type { Profile } from './experiment.ts';

const EXAMPLES_PER_TEST = 100;
const TESTS = [2, 3, 4, 6, 8, 10, 12, 16, 24, 32, 48, 64, 96, 128].map((length) => ({
  examples: EXAMPLES_PER_TEST,
  lengths: [length],
}));

export const PASSING_RULE = `A length passes when at least ${PASSING_ACCURACY * EXAMPLES_PER_TEST} of ${EXAMPLES_PER_TEST} fresh examples are wholly right.`;

interface Entrant {
  readonly method: Method;
  /** They count from 1. */
  readonly seeds: number;
  readonly settings: Settings;
  readonly training: Sample;
  /** The numbers of examples that Figure 9 tries. */
  readonly ladder: readonly number[];
}

const SEEDS = { hncp: { quick: 3, full: 10 }, baselines: { quick: 2, full: 5 } };

function entrants(task: Task, profile: Profile): Entrant[] {
  const ours = [hncpPaper, hncp].map((method) => ({
    method,
    seeds: SEEDS.hncp[profile],
    settings: {},
    training: task.train,
    ladder: range(-4, 4).map((power) => task.train.examples * 2 ** power),
  }));
  const seeds = SEEDS.baselines[profile];
  const n = NPI_REGIMENS[task.name as 'sort'];
  const npis = [
    { ...n.short, ladder: [] },
    { ...n.long, ladder: n.ladder },
  ].map((each) => ({ ...each, method: npi, seeds }));
  const lstms = Object.entries(SEQ2SEQ_RECIPES[profile]).flatMap(([variant, { short, long }]) =>
    [short, long]
      .filter((each) => each?.task === task.name)
      .map((each) => ({
        method: seq2seq,
        seeds,
        settings: each!.settings,
        training: each!.sample,
        ladder: each === long ? (SEQ2SEQ_LADDERS[variant as 'sort'] ?? []) : [],
      })),
  );
  return [...ours, ...npis, ...lstms];
}

function jobsOf(
  tasks: readonly Task[],
  profile: Profile,
  sizesOf: (entrant: Entrant) => readonly number[],
): Job[] {
  return tasks.flatMap((task) =>
    entrants(task, profile).flatMap((entrant) =>
      range(1, entrant.seeds + 1).flatMap((seed) =>
        sizesOf(entrant).map((examples) => ({
          method: entrant.method.name,
          task: task.name,
          seed,
          settings: entrant.settings,
          trainings: [{ examples, lengths: entrant.training.lengths }],
          tests: TESTS,
        })),
      ),
    ),
  );
}

/** Each entrant on its usual number of examples. */
export function usualJobs(tasks: readonly Task[], profile: Profile): Job[] {
  return jobsOf(tasks, profile, ({ training }) => [training.examples]);
}

export function ladderJobs(tasks: readonly Task[], profile: Profile): Job[] {
  return jobsOf(tasks, profile, ({ ladder }) => ladder);
}
