// How many examples each method needs to reach its own best generalization, as in the paper's Figure 9.
import type { Published } from '../claims/claim.ts';
import { spreadChart, type SpreadRow } from '../figures/spread-chart.ts';
import { asNumber, median, printBounds } from '../measures/bounds.ts';
import {
  bestGen,
  bestReach,
  countsSteps,
  EXAMPLES_NEEDED,
  paperCount,
  SAMPLES_NEEDED,
} from '../measures/examples-needed.ts';
import { genColumns, genOf } from '../measures/generalization.ts';
import { describeSeries, type Measure } from '../measures/measure.ts';
import { bySeries, columnsOf, labelOf, type Run } from '../measures/runs.ts';
import { type Experiment, type Figure, presented } from './experiment.ts';
import { markOn, publishedRows } from './published.ts';

/** NPI gets a row for each way of counting. */
function rowsOf(series: Run[], numbers: readonly Published[]): SpreadRow[] {
  const [first] = series;
  const label = labelOf(first);
  const { low } = bestReach(series);
  const remark = low > 0 ? `to pass length ${asNumber(low)}` : 'passes no length';
  const rowOf = (label: string, measure: Measure): SpreadRow => {
    const readings = measure.read(series);
    return {
      label,
      readings,
      text: [printBounds(median(readings.map(({ value }) => value))), remark],
    };
  };
  if (countsSteps(first)) {
    return [
      rowOf(`${label}: examples`, EXAMPLES_NEEDED),
      rowOf(`${label}: trace steps`, SAMPLES_NEEDED),
    ];
  }
  return [{ ...rowOf(label, EXAMPLES_NEEDED), paper: markOn(first, numbers) }];
}

export function examplesNeeded(figure: Figure): Experiment<Run> {
  const { title, published } = figure;
  const numbers = published.filter(({ measure }) => ['examples', 'samples'].includes(measure));
  return presented(figure, (runs) => ({
    rows: bySeries(runs).flatMap((series) => {
      const best = bestGen(series).low;
      return series.map((run) => ({
        ...columnsOf(run),
        samples: paperCount(run),
        ...genColumns(genOf(run)),
        best_gen: best,
      }));
    }),
    spec: spreadChart({
      title,
      notes: [
        'Each method is held to the longest length that it passes at any size, which stands at the right.',
        'A size counts only if every larger one succeeds too.',
        ...(runs.some(countsSteps)
          ? ["NPI's trace steps are counted by the formulas of the paper's section 3.2."]
          : []),
      ],
      axis: {
        title: `Training examples${runs.some(countsSteps) ? ', or steps of their traces' : ''}`,
        base: 10,
      },
      rows: [
        ...bySeries(runs).flatMap((series) => rowsOf(series, numbers)),
        ...publishedRows(runs, numbers),
      ],
    }),
    lines: [
      ...describeSeries(EXAMPLES_NEEDED, runs),
      ...describeSeries(SAMPLES_NEEDED, runs.filter(countsSteps)),
    ],
  }));
}
