// Figure 8: how far beyond its training length a learned program stays right.
import { GEN_CLAIMS, PAPER_GEN } from '../claims/claims.ts';
import { spreadChart } from '../figures/spread-chart.ts';
import { type Bounds, median } from '../measures/bounds.ts';
import { GEN, genColumns, genOf } from '../measures/generalization.ts';
import { describeSeries } from '../measures/measure.ts';
import { bySeries, columnsOf, labelOf, type Run, type Series } from '../measures/runs.ts';
import { add } from '../tasks/add.ts';
import { sort } from '../tasks/sort.ts';
import type { Experiment } from './experiment.ts';
import { PASSING_RULE, usualJobs } from './lineup.ts';

const title = 'Generalization beyond the training length';

/** It is marked on the series that the claim is judged on. */
function paperValue({ method, task, trainingLength }: Series): number | undefined {
  const values: Record<string, number> = PAPER_GEN;
  if (task !== 'sort') return undefined;
  return method === 'hncp-paper' ? PAPER_GEN.hncp : trainingLength > 2 ? values[method] : undefined;
}

function summarise(series: Run[]): object {
  const [{ method, layout, task, trainingLength }] = series;
  const plain = ({ low, high }: Bounds): object => ({ gen: low, isLowerBound: low < high });
  return {
    method,
    layout,
    task,
    trainingLength,
    median: plain(median(series.map(genOf))),
    seeds: series.map((run) => ({ seed: run.seed, ...plain(genOf(run)) })),
  };
}

export const figure8: Experiment<Run> = {
  kind: 'figure',
  label: '8',
  title,
  jobs: (profile) => usualJobs([sort, add], profile),
  present: (runs) => ({
    rows: runs.flatMap((run) =>
      run.tests.map((test) => ({ ...columnsOf(run), ...test, ...genColumns(genOf(run)) })),
    ),
    spec: spreadChart({
      title,
      notes: [PASSING_RULE],
      axis: { title: 'Gen = longest passing length / training length', base: 2 },
      rows: bySeries(GEN.read(runs)).map((readings) => {
        const [first] = readings;
        return {
          label: labelOf(first),
          readings,
          paper: paperValue(first),
        };
      }),
    }),
    lines: describeSeries(GEN, runs),
    summary: bySeries(runs).map(summarise),
  }),
  claims: GEN_CLAIMS,
};
