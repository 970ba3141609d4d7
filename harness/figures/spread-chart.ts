// One number for each series, in a panel for each task.
import type { TopLevelSpec } from 'vega-lite';
import type { Reading } from '../measures/measure.ts';
import { type Axis, SPREAD_NOTE, spreadLayers, spreadOf } from './spread.ts';
import { SCHEMA, STYLE } from './style.ts';

export interface SpreadRow {
  readonly label: string;
  /** One for each seed. */
  readonly readings: readonly Reading[];
  /** One or two lines, at the right. */
  readonly text: readonly string[];
  /** How far the row is shaded. */
  readonly trained?: number;
  readonly paper?: number;
}

export interface SpreadFigure {
  readonly title: string;
  readonly notes: readonly string[];
  readonly axis: Axis;
  readonly rows: readonly SpreadRow[];
}

const WIDTH = 320;

/** The paper writes its own two in capitals. */
const taskTitle = (task: string): string =>
  ['sort', 'add'].includes(task) ? task.toUpperCase() : task;

export function spreadChart({ title, notes, axis, rows }: SpreadFigure): TopLevelSpec {
  const values = rows.map(({ readings, ...row }) => ({
    task: taskTitle(readings[0].task),
    ...row,
    ...spreadOf(readings),
  }));
  return {
    $schema: SCHEMA,
    title: { text: title, subtitle: [...notes, SPREAD_NOTE] },
    data: { values },
    spacing: 14,
    vconcat: [...new Set(values.map(({ task }) => task))].map((task) => ({
      title: { text: task, frame: 'group', fontSize: 12, offset: 4 },
      transform: [{ filter: { field: 'task', equal: task } }],
      width: WIDTH,
      height: { step: 28 },
      encoding: {
        y: {
          field: 'label',
          type: 'nominal',
          title: null,
          scale: { domain: values.filter((row) => row.task === task).map(({ label }) => label) },
          axis: { ticks: false, domain: false, labelPadding: 8, labelLimit: 0, grid: true },
        },
      },
      layer: [
        ...spreadLayers(values, axis),
        {
          mark: { type: 'text', x: 'width', dx: 10, dy: -5, align: 'left', lineHeight: 11 },
          encoding: { text: { field: 'text' } },
        },
      ],
    })),
    config: STYLE,
  };
}
