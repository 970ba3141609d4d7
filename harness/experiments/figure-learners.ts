// Beyond the paper: each learner on every task in `datasets/`. A job trains on the task's whole set,
// then on half of it, and so on, until the test fails.
import { groups, range } from 'd3-array';
import { learnersChart } from '../figures/learners-chart.ts';
import { type Job, PASSING_ACCURACY } from '../jobs/job.ts';
import { hasSucceeded, needOf, plainCount } from '../measures/examples-needed.ts';
import { type Reading, readingOf } from '../measures/measure.ts';
import { bySeed, bySeries, columnsOf, type Run } from '../measures/runs.ts';
import type { Task } from '../tasks/task.ts';
import { type Experiment, type Figure, presented } from './experiment.ts';

const passes = ({ tests }: Run): boolean => tests[0].accuracy >= PASSING_ACCURACY;

export function halvingJob(
  who: Pick<Job, 'method' | 'seed' | 'settings'>,
  { name, train, test }: Task,
): Job {
  const { examples, lengths } = train;
  const count = Math.floor(Math.log2(examples)) + 1;
  const trainings = range(count).map((times) => ({ examples: examples >> times, lengths }));
  const { method, seed, settings } = who;
  return { method, task: name, seed, settings, trainings, tests: [test] };
}

/** A seed that fails on the whole set has only a lower bound. */
function needs(runs: readonly Run[]): Reading[] {
  return bySeries(runs)
    .flatMap(bySeed)
    .map((ladder) => readingOf(ladder[0], needOf(ladder, passes, plainCount)));
}

function describe(method: string, readings: Reading[]): string {
  const tasks = bySeries(readings);
  const always = tasks.filter((seeds) => seeds.every(hasSucceeded)).length;
  const never = tasks.filter((seeds) => !seeds.some(hasSucceeded)).length;
  return `${method} learns ${always} of ${tasks.length} tasks on every seed, and ${never} on none`;
}

export function figureLearners(figure: Figure): Experiment<Run> {
  const experiment = presented(figure, (runs) => {
    const readings = needs(runs);
    return {
      rows: runs.map((run) => ({ ...columnsOf(run), ...run.tests[0], passes: passes(run) })),
      spec: learnersChart(figure.title, readings),
      lines: groups(readings, ({ method }) => method).map((own) => describe(...own)),
    };
  });
  return { ...experiment, isBeyond: true };
}
