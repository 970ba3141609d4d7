// Accuracy against the test length, as in the paper's Figures 10 and 11, and against the number of examples.
import { groups } from 'd3-array';
import { accuracyChart, type Curve, type Mark } from '../figures/accuracy-chart.ts';
import { accuracyAt, testAt } from '../measures/accuracy.ts';
import { asShare, exactly, median, printBounds } from '../measures/bounds.ts';
import { describeSeries } from '../measures/measure.ts';
import { bySeries, columnsOf, nameOf, type Run, trainedAt } from '../measures/runs.ts';
import { type Experiment, type Figure, presented, type Row } from './experiment.ts';

function rowsOf(runs: readonly Run[]): Row[] {
  return runs.flatMap((run) => run.tests.map((test) => ({ ...columnsOf(run), ...test })));
}

function byLength(series: Run[]): Curve {
  const [first] = series;
  const points = first.tests.map(({ length }, index) => ({
    at: length,
    accuracies: series.map(({ tests }) => tests[index].accuracy),
  }));
  return {
    task: first.task,
    method: nameOf(first),
    training: `Trained at ${trainedAt(first)}`,
    points,
  };
}

export function accuracyByLength(figure: Figure): Experiment<Run> {
  const { title, length, published } = figure;
  const marks = published.flatMap(({ name, task, measure, length, value }): Mark[] =>
    measure === 'accuracy' ? [{ name, task, at: length!, accuracy: value }] : [],
  );
  return presented(figure, (runs) => ({
    rows: rowsOf(runs),
    spec: accuracyChart(title, 'length', bySeries(runs).map(byLength), marks, length),
    lines: bySeries(runs).flatMap((series) =>
      describeSeries(accuracyAt(shownLength(series[0], length)), series),
    ),
  }));
}

/** A series that is not tested at the figure's length is shown at its longest. */
function shownLength(run: Run, length: number | undefined): number {
  return (testAt(run, length) ?? testAt(run)!).length;
}

function byExamples(series: Run[], wanted: number | undefined): Curve {
  const [first] = series;
  const length = shownLength(first, wanted);
  const points = groups(series, ({ examples }) => examples).map(([at, runs]) => ({
    at,
    accuracies: runs.map((run) => testAt(run, length)!.accuracy),
  }));
  const training = `Trained at ${trainedAt(first)}, tested at length ${length}`;
  return { task: first.task, method: nameOf(first), training, points };
}

function describeCurve({ method, task, training, points }: Curve): string {
  const medians = points.map(
    ({ at, accuracies }) => `${printBounds(median(accuracies.map(exactly)), asShare)} from ${at}`,
  );
  return `${method} on ${task}, ${training.toLowerCase()}: accuracy ${medians.join(', ')} examples`;
}

export function accuracyByExamples(figure: Figure): Experiment<Run> {
  return presented(figure, (runs) => {
    const curves = bySeries(runs).map((series) => byExamples(series, figure.length));
    return {
      rows: rowsOf(runs),
      spec: accuracyChart(figure.title, 'examples', curves),
      lines: curves.map(describeCurve),
    };
  });
}
