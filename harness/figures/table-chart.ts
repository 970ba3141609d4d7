// A table of words, drawn as a chart so that it comes in the same formats as the figures.
import type { TopLevelSpec } from 'vega-lite';
import { SCHEMA, STYLE } from './style.ts';

export interface TableField {
  readonly row: string;
  /** A heading may have several lines. */
  readonly column: string;
  readonly lines: readonly string[];
  readonly isMeasured: boolean;
}

const LINE_HEIGHT = 13;
const [MEASURED, QUOTED] = ['Measured here: the median of the seeds', 'Quoted from the paper'];

export function tableChart(
  title: string,
  columns: string[],
  cells: readonly TableField[],
): TopLevelSpec {
  const values = cells.map(({ isMeasured, ...cell }) => ({
    ...cell,
    source: isMeasured ? MEASURED : QUOTED,
  }));
  const bare = { ticks: false, domain: false };
  return {
    $schema: SCHEMA,
    title,
    data: { values },
    width: { step: 124 },
    height: { step: Math.max(...cells.map(({ lines }) => lines.length)) * LINE_HEIGHT + 8 },
    encoding: {
      x: {
        field: 'column',
        type: 'nominal',
        title: null,
        scale: { domain: columns },
        axis: {
          ...bare,
          orient: 'top',
          labelAngle: 0,
          labelExpr: "split(datum.label, '\\n')",
          labelLimit: 0,
          labelPadding: LINE_HEIGHT + 4,
        },
      },
      y: {
        field: 'row',
        type: 'nominal',
        title: null,
        sort: null,
        axis: { ...bare, labelPadding: 6, labelFontWeight: 'bold' },
      },
    },
    layer: [
      {
        mark: { type: 'rect', stroke: 'white', strokeWidth: 2 },
        encoding: {
          fill: {
            field: 'source',
            type: 'nominal',
            title: null,
            scale: { domain: [MEASURED, QUOTED], range: ['#b5def5', '#f0f0f0'] },
          },
        },
      },
      {
        mark: {
          type: 'text',
          lineHeight: LINE_HEIGHT,
          dy: { expr: `${-LINE_HEIGHT / 2} * (length(datum.lines) - 1)` },
        },
        encoding: { text: { field: 'lines' } },
      },
    ],
    config: STYLE,
  };
}
