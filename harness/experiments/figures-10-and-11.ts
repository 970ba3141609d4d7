// Figures 10 and 11: accuracy against test length, for ADD and for SORT.
import type { Claim } from '../claims/claim.ts';
import { ADD_ACCURACY_CLAIMS, MUCH_LONGER, SORT_ACCURACY_CLAIMS } from '../claims/claims.ts';
import { accuracyChart } from '../figures/accuracy-chart.ts';
import { accuracyAt } from '../measures/accuracy.ts';
import { describeSeries } from '../measures/measure.ts';
import { columnsOf, type Run } from '../measures/runs.ts';
import { add } from '../tasks/add.ts';
import { sort } from '../tasks/sort.ts';
import type { Task } from '../tasks/task.ts';
import type { Experiment } from './experiment.ts';
import { usualJobs } from './lineup.ts';

function accuracyFigure(label: string, task: Task, claims: readonly Claim[]): Experiment<Run> {
  const title = `Accuracy on ${task.name.toUpperCase()} by test length`;
  return {
    kind: 'figure',
    label,
    title,
    jobs: (profile) => usualJobs([task], profile),
    present: (runs) => ({
      rows: runs.flatMap((run) => run.tests.map((test) => ({ ...columnsOf(run), ...test }))),
      spec: accuracyChart(title, runs),
      lines: describeSeries(accuracyAt(MUCH_LONGER), runs),
    }),
    claims,
  };
}

export const figure10 = accuracyFigure('10', add, ADD_ACCURACY_CLAIMS);
export const figure11 = accuracyFigure('11', sort, SORT_ACCURACY_CLAIMS);
