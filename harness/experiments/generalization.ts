// How far beyond its training length a learned program stays right, as in the paper's Figure 8.
import type { Published } from '../claims/claim.ts';
import { rateOf } from '../claims/verdict-table.ts';
import { spreadChart, type SpreadRow } from '../figures/spread-chart.ts';
import { PASSING_ACCURACY } from '../jobs/job.ts';
import { asNumber, asShare, type Bounds, median, printBounds } from '../measures/bounds.ts';
import { GEN, genColumns, genOf, reachOf } from '../measures/generalization.ts';
import { describeSeries, readingOf } from '../measures/measure.ts';
import { bySeries, columnsOf, labelOf, type Run } from '../measures/runs.ts';
import { type Experiment, type Figure, presented } from './experiment.ts';
import { markOn, unmatched } from './published.ts';

const PASSING_RULE = `A length passes when at least ${asShare(PASSING_ACCURACY)} of its fresh examples are wholly right.`;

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

/** "≥ 128 on 9 of 10 seeds": the median seed's longest length, and how many get as far. */
function describeReach(series: Run[]): string {
  const reaches = series.map(reachOf);
  const middle = median(reaches);
  const isNone = middle.low === 0;
  const alike = reaches.filter(({ low }) => (isNone ? low === 0 : low >= middle.low));
  const rate = rateOf({ passed: alike.length, seeds: series.length });
  return `${isNone ? 'none' : printBounds(middle)} on ${rate}`;
}

/** The chart has lengths, since two methods that pass the same tests can differ in Gen by their training alone. */
function rowOf(series: Run[], numbers: readonly Published[]): SpreadRow {
  const [first] = series;
  const gen = markOn(first, numbers);
  return {
    label: labelOf(first),
    readings: series.map((run) => readingOf(run, reachOf(run))),
    text: [describeReach(series), `Gen ${printBounds(median(series.map(genOf)))}`],
    trained: first.trainingLength,
    paper: gen && gen * first.trainingLength,
  };
}

export function generalization(figure: Figure): Experiment<Run> {
  const numbers = figure.published.filter(({ measure }) => measure === 'gen');
  return presented(figure, (runs) => ({
    rows: runs.flatMap((run) =>
      run.tests.map((test) => ({ ...columnsOf(run), ...test, ...genColumns(genOf(run)) })),
    ),
    spec: spreadChart({
      title: figure.title,
      notes: [
        PASSING_RULE,
        'Grey covers the training lengths. Gen is the longest length that passes, divided by the longest of those.',
        ...unmatched(runs, numbers).map(
          ({ name, task, value }) =>
            `The published Gen of ${name} on ${task} is ${asNumber(value)}.`,
        ),
      ],
      axis: { title: 'Longest length that passes', base: 2 },
      rows: bySeries(runs).map((series) => rowOf(series, numbers)),
    }),
    lines: bySeries(runs).map(
      (series) =>
        `${describeSeries(GEN, series)[0]}; the longest length that passes is ${describeReach(series)}`,
    ),
    summary: bySeries(runs).map(summarise),
  }));
}
