// Beyond the paper: each learner on every task in `datasets/`. A job trains on the task's whole set,
// then on half of it, and so on, until the test fails.
import { range } from 'd3-array';
import { learnersChart } from '../figures/learners-chart.ts';
import { PASSING_ACCURACY } from '../jobs/job.ts';
import { hasSucceeded, needOf, plainCount } from '../measures/examples-needed.ts';
import { type Reading, readingOf } from '../measures/measure.ts';
import { bySeed, bySeries, columnsOf, type Run } from '../measures/runs.ts';
import { hncp, hncpNetwork, hncpPaper } from '../methods/hncp.ts';
import type { Sample } from '../tasks/task.ts';
import { TASKS } from '../tasks/tasks.ts';
import type { Experiment } from './experiment.ts';

const title = 'Examples needed and success, by learner';
const LEARNERS = [hncpPaper, hncpNetwork, hncp];
const SEEDS = { quick: 1, full: 5 };

const passes = ({ tests }: Run): boolean => tests[0].accuracy >= PASSING_ACCURACY;

function halvings({ examples, lengths }: Sample): Sample[] {
  const count = Math.floor(Math.log2(examples)) + 1;
  return range(count).map((times) => ({ examples: examples >> times, lengths }));
}

/** A seed that fails on the whole set has only a lower bound. */
function needs(runs: readonly Run[]): Reading[] {
  return bySeries(runs)
    .flatMap(bySeed)
    .map((ladder) => readingOf(ladder[0], needOf(ladder, passes, plainCount)));
}

function describe(method: string, readings: Reading[]): string[] {
  const tasks = bySeries(readings.filter((reading) => reading.method === method));
  const always = tasks.filter((seeds) => seeds.every(hasSucceeded)).length;
  const never = tasks.filter((seeds) => !seeds.some(hasSucceeded)).length;
  const line = `${method} learns ${always} of ${tasks.length} tasks on every seed, and ${never} on none`;
  return tasks.length > 0 ? [line] : [];
}

export const figureLearners: Experiment<Run> = {
  kind: 'figure',
  label: 'learners',
  title,
  jobs: (profile) =>
    LEARNERS.flatMap((method) =>
      TASKS.flatMap((task) =>
        range(1, SEEDS[profile] + 1).map((seed) => ({
          method: method.name,
          task: task.name,
          seed,
          settings: {},
          trainings: halvings(task.train),
          tests: [task.test],
        })),
      ),
    ),
  present(runs) {
    const readings = needs(runs);
    return {
      rows: runs.map((run) => ({ ...columnsOf(run), ...run.tests[0], passes: passes(run) })),
      spec: learnersChart(title, readings),
      lines: LEARNERS.flatMap(({ name }) => describe(name, readings)),
    };
  },
  claims: [],
};
