// Figure 9: how many examples each method needs to reach its own best generalization.
import { PAPER_SAMPLES, SAMPLE_CLAIMS } from '../claims/claims.ts';
import { spreadChart, type SpreadRow } from '../figures/spread-chart.ts';
import { printBounds } from '../measures/bounds.ts';
import {
  bestGen,
  EXAMPLES_NEEDED,
  paperCount,
  SAMPLES_NEEDED,
} from '../measures/examples-needed.ts';
import { genColumns, genOf } from '../measures/generalization.ts';
import { describeSeries } from '../measures/measure.ts';
import { bySeries, columnsOf, labelOf, type Run } from '../measures/runs.ts';
import { add } from '../tasks/add.ts';
import { sort } from '../tasks/sort.ts';
import type { Experiment } from './experiment.ts';
import { ladderJobs } from './lineup.ts';

const title = 'Examples needed to reach the best generalization';

/** NPI gets a row for each way of counting. */
function rowsOf(series: Run[]): SpreadRow[] {
  const [first] = series;
  const label = labelOf(first);
  const remark = `for Gen ${printBounds(bestGen(series))}`;
  const examples = { label, remark, readings: EXAMPLES_NEEDED.read(series) };
  if (first.method === 'npi') {
    return [
      { ...examples, label: `${label}: examples` },
      { label: `${label}: trace steps`, remark, readings: SAMPLES_NEEDED.read(series) },
    ];
  }
  const samples: Record<string, number> = first.method === 'hncp-paper' ? PAPER_SAMPLES : {};
  return [{ ...examples, paper: samples[first.task] }];
}

export const figure9: Experiment<Run> = {
  kind: 'figure',
  label: '9',
  title,
  jobs: (profile) => ladderJobs([sort, add], profile),
  present: (runs) => ({
    rows: bySeries(runs).flatMap((series) =>
      series.map((run) => ({
        ...columnsOf(run),
        samples: paperCount(run),
        ...genColumns(genOf(run)),
        best_gen: bestGen(series).low,
      })),
    ),
    spec: spreadChart({
      title,
      notes: [
        'Each method is held to its own best Gen, which stands at the right.',
        "NPI's trace steps are counted by the formulas of the paper's section 3.2.",
      ],
      axis: { title: 'Training examples, or steps of their traces', base: 10 },
      rows: bySeries(runs).flatMap(rowsOf),
    }),
    lines: [
      ...describeSeries(EXAMPLES_NEEDED, runs),
      ...describeSeries(
        SAMPLES_NEEDED,
        runs.filter(({ method }) => method === 'npi'),
      ),
    ],
  }),
  claims: SAMPLE_CLAIMS,
};
