// Gen by task and method: a bar for the median, and a mark for every seed so that none is hidden.
import type { TopLevelSpec } from 'vega-lite';
import { PASSING_ACCURACY, printGen, summariseGen } from '../experiments/generalization.ts';
import { EXAMPLES_PER_TEST, type JobResult } from '../experiments/job.ts';
import { INK, SCHEMA, STYLE } from './style.ts';

const WIDTH = 400;
const HEIGHT_PER_SEED = 8;
const MEASURED = 'One seed';
const LOWER_BOUND = 'Lower bound: no length failed';

export function genChart(title: string, results: readonly JobResult[]): TopLevelSpec {
  const summary = summariseGen(results);
  const values = summary.flatMap(({ method, task, median, seeds }) =>
    seeds.map(({ seed, gen, isLowerBound }, index) => ({
      method,
      task: task.toUpperCase(),
      seed,
      gen,
      kind: isLowerBound ? LOWER_BOUND : MEASURED,
      offset: HEIGHT_PER_SEED * (index - (seeds.length - 1) / 2),
      median: median.gen,
      label: printGen(median),
    })),
  );
  const seeds = summary[0].seeds.length;
  const trainedAt = [...new Set(results.map(({ training }) => training.length))];
  const ticks = ticksFor(results);
  const gen = {
    type: 'quantitative' as const,
    title: 'Gen = longest passing length / training length',
    // Logarithmic, but with a place for the 0 of a seed that passes nothing.
    scale: { type: 'symlog' as const, constant: 0.5, domain: [0, Math.max(...ticks)], nice: false },
    axis: { values: ticks, format: 'd', labelFlush: false },
  };
  const oncePerBar = [{ aggregate: [], groupby: ['method', 'median', 'label'] }];

  return {
    $schema: SCHEMA,
    title: {
      text: title,
      subtitle: [
        `Trained at length ${trainedAt.join(' or ')}. Bars and numbers give the median of ${seeds} seeds.`,
        `A length passes when at least ${PASSING_ACCURACY * EXAMPLES_PER_TEST} of ${EXAMPLES_PER_TEST} fresh examples are wholly right.`,
      ],
    },
    data: { values },
    facet: {
      row: {
        field: 'task',
        sort: [...new Set(values.map(({ task }) => task))],
        title: null,
        header: { labelOrient: 'top', labelAnchor: 'start', labelPadding: 3 },
      },
    },
    spacing: 10,
    spec: {
      width: WIDTH,
      height: { step: HEIGHT_PER_SEED * (seeds + 2) },
      encoding: {
        y: {
          field: 'method',
          type: 'nominal',
          sort: null,
          title: null,
          axis: { ticks: false, domain: false, labelPadding: 8 },
        },
      },
      layer: [
        {
          transform: oncePerBar,
          mark: { type: 'bar', size: 20 },
          encoding: {
            x: { field: 'median', stack: null, ...gen },
            color: { field: 'method', type: 'nominal', sort: null, legend: null },
          },
        },
        {
          transform: oncePerBar,
          mark: { type: 'text', x: WIDTH + 14, align: 'left', fontWeight: 'bold' },
          encoding: { text: { field: 'label' } },
        },
        {
          mark: {
            type: 'point',
            // As a channel, the offset would also shift the bars in Vega-Lite 6.
            yOffset: { expr: 'datum.offset' },
            size: 40,
            fill: 'white',
            stroke: INK,
            strokeWidth: 1,
            opacity: 1,
          },
          encoding: {
            x: { field: 'gen', ...gen },
            shape: {
              field: 'kind',
              type: 'nominal',
              title: null,
              scale: { domain: [MEASURED, LOWER_BOUND], range: ['circle', 'triangle-right'] },
            },
          },
        },
      ],
    },
    config: STYLE,
  };
}

/** 0 and the powers of two, as far as the greatest Gen that the tests could have shown. */
function ticksFor(results: readonly JobResult[]): number[] {
  const reaches = results.flatMap(({ training, tests }) =>
    tests.map(({ length }) => length / training.length),
  );
  const doublings = Math.ceil(Math.log2(Math.max(...reaches)));
  return [0, ...Array.from({ length: doublings + 1 }, (_, power) => 2 ** power)];
}
