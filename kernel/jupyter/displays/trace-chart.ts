// A trace as heat maps over its steps: the program counter against the listing, and each memory's
// rows, with the integer that a row holds written in its cell.
import type { TopLevelSpec } from 'vega-lite';
import { checkOptions, refuseArgument } from '../../diagnostics/arguments.ts';
import { grouped } from '../../diagnostics/diagnostics.ts';
import type { Trace } from '../../dvm/dense/trace.ts';
import { INK, STYLE } from './style.ts';

export interface TraceChartOptions {
  /** Draws H as well. */
  readonly heap?: boolean;
  readonly title?: string;
  /** The first and the last step to draw, counted from 1. By default 60 are drawn. */
  readonly from?: number;
  readonly to?: number;
}

const PIXELS = { column: 18, row: 15, digit: 6 };
export const STEPS_BY_DEFAULT = 60;

/** Of a longer listing only what ran is drawn, and of a longer memory only the beginning. */
const MOST_ROWS = 40;

/** One hue in order of lightness, and light enough throughout for ink. */
const RAMP = ['#e8f3fb', '#4a9fdc'];
const COUNTER = '#d55e00';

const MEMORIES = { S: 'S, the value stack', R: 'R, the return stack', H: 'H, the heap' };

export function traceChart(trace: Trace, options: TraceChartOptions = {}): TopLevelSpec {
  if (!Array.isArray(trace?.steps)) refuseArgument('a trace', trace, 'trace makes one');
  checkOptions(options);
  const { heap = false, title, from = 1, to = from + STEPS_BY_DEFAULT - 1 } = options;
  const steps = trace.steps
    .map((snapshot, index) => ({ ...snapshot, step: index + 1 }))
    .filter(({ step }) => step >= from && step <= to);
  const memories = heap ? (['S', 'R', 'H'] as const) : (['S', 'R'] as const);
  const cellsOf = (memory: keyof typeof MEMORIES): { step: number; row: number; value: number }[] =>
    steps.flatMap(({ step, [memory]: rows }) =>
      rows.slice(0, MOST_ROWS).map((value, row) => ({ step, row, value })),
    );
  const digits = Math.max(
    0,
    ...new Set(memories.flatMap(cellsOf).map(({ value }) => `${value}`.length)),
  );
  const width = { step: Math.max(PIXELS.column, PIXELS.digit * digits + 4) };
  const frame = { width, height: { step: PIXELS.row }, view: { fill: 'white', stroke: '#cccccc' } };
  const stepAxis = (isLast: boolean): object => ({
    field: 'step',
    type: 'ordinal',
    title: isLast ? 'Step' : null,
    scale: { domain: steps.map(({ step }) => step) },
    axis: { labelAngle: 0, labelOverlap: true, labelFontSize: 10 },
  });

  const names = trace.listing.map(({ labels, text }, place) =>
    [...labels.map((label) => `${label}:`), text, `[${place}]`].join(' '),
  );
  const ran = new Set(steps.map(({ counter }) => counter));
  const listed = names.filter((_, place) => names.length <= MOST_ROWS || ran.has(place));
  const counter = {
    ...frame,
    title: 'Program counter',
    data: {
      values: steps.map(({ step, counter: place }) => ({ step, instruction: names[place] })),
    },
    mark: { type: 'rect', color: COUNTER, stroke: 'white' },
    encoding: {
      x: stepAxis(false),
      y: {
        field: 'instruction',
        type: 'ordinal',
        title: null,
        scale: { domain: listed },
        axis: { grid: true, tickBand: 'extent', labelFontSize: 10 },
      },
    },
  } as const;

  const maps = memories.map((memory, index) => {
    const depth = steps.reduce((most, step) => Math.max(most, step[memory].length), 1);
    const rows = Array.from({ length: Math.min(depth, MOST_ROWS) }, (_, row) => row);
    const isStack = memory !== 'H';
    const y = {
      field: 'row',
      type: 'ordinal',
      title: isStack ? 'Depth' : 'Address',
      scale: { domain: isStack ? rows.reverse() : rows },
      axis: { labelFontSize: 10 },
    } as const;
    const color = {
      field: 'value',
      type: 'quantitative',
      legend: null,
      scale: { range: RAMP },
    } as const;
    return {
      ...frame,
      title:
        MEMORIES[memory] + (depth > MOST_ROWS ? ` (${MOST_ROWS} of ${grouped(depth)} rows)` : ''),
      data: { values: cellsOf(memory) },
      encoding: { x: stepAxis(index === memories.length - 1), y },
      layer: [
        { mark: { type: 'rect', stroke: 'white' } as const, encoding: { color } },
        {
          mark: { type: 'text', color: INK, fontSize: 10 } as const,
          encoding: { text: { field: 'value', type: 'nominal' } as const },
        },
      ],
    };
  });

  const isPart = steps.length > 0 && steps.length < trace.steps.length;
  const heading = [
    ...(title ? [title] : []),
    ...(isPart
      ? [`Steps ${steps[0].step} to ${steps.at(-1)!.step} of ${grouped(trace.steps.length)}`]
      : []),
  ];
  return {
    ...STYLE,
    config: { ...STYLE.config, title: { ...STYLE.config.title, frame: 'group' } },
    ...(heading.length > 0 && { title: { text: heading, frame: 'bounds', fontWeight: 'bold' } }),
    spacing: 12,
    resolve: { scale: { color: 'independent' } },
    vconcat: [counter, ...maps],
  };
}
