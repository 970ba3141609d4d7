// Accuracy against test length. Several methods lie on 100% together, so each has its own panel.
import { extent } from 'd3-array';
import type { TopLevelSpec } from 'vega-lite';
import { exactly, median } from '../measures/bounds.ts';
import { bySeries, nameOf, type Run, trainedAt } from '../measures/runs.ts';
import { COLOURS, SCHEMA, STYLE } from './style.ts';

export function accuracyChart(title: string, runs: readonly Run[]): TopLevelSpec {
  const values = bySeries(runs).flatMap((series) =>
    series[0].tests.map(({ length }, index) => {
      const accuracies = series.map(({ tests }) => tests[index].accuracy);
      const [low, high] = extent(accuracies);
      return {
        method: nameOf(series[0]),
        training: `Trained at ${trainedAt(series[0])}`,
        length,
        accuracy: median(accuracies.map(exactly)).low,
        low,
        high,
      };
    }),
  );
  const methods = [...new Set(values.map(({ method }) => method))];
  const training = { field: 'training', type: 'nominal' as const, title: null };
  // Vega-Lite 5 joins the legends of colour and shape only if both scales are given one domain.
  const domain = [...new Set(values.map((row) => row.training))].sort();
  const y = {
    type: 'quantitative' as const,
    title: 'Outputs wholly right',
    scale: { domain: [0, 1], padding: 5, nice: false },
    axis: { format: '.0%', values: [0, 0.25, 0.5, 0.75, 1] },
  };
  return {
    $schema: SCHEMA,
    title: {
      text: title,
      subtitle: 'A line is the median of the seeds, and its band their range.',
    },
    data: { values },
    facet: { field: 'method', sort: methods, title: null },
    columns: methods.length === 4 ? 2 : 3,
    resolve: { axis: { x: 'independent' } },
    spec: {
      width: 190,
      height: 120,
      encoding: {
        x: {
          field: 'length',
          type: 'quantitative',
          title: 'Test length',
          scale: { type: 'log', base: 2, nice: false, padding: 6 },
        },
        color: {
          ...training,
          scale: { domain, range: [COLOURS[4], COLOURS[1]] },
          legend: { symbolOpacity: 1 },
        },
      },
      layer: [
        {
          mark: { type: 'area', opacity: 0.22 },
          encoding: {
            y: { field: 'low', ...y },
            y2: { field: 'high' },
          },
        },
        { mark: { type: 'line', strokeWidth: 1.5 }, encoding: { y: { field: 'accuracy', ...y } } },
        {
          mark: { type: 'point', size: 32, strokeWidth: 1.2, opacity: 1 },
          encoding: {
            y: { field: 'accuracy', ...y },
            shape: { ...training, scale: { domain, range: ['circle', 'square'] } },
          },
        },
      ],
    },
    config: STYLE,
  };
}
