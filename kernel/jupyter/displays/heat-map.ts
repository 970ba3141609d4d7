// What a hole decides, drawn over the values that it observes.
import papaparse from 'papaparse';
import type { TopLevelSpec } from 'vega-lite';
import type { ExplainedDecision } from '../../export/explain/explain.ts';
import type { Entry } from '../../export/fill/entries.ts';
import type { Axis, Grid } from './grid.ts';
import { COLOURS, STYLE } from './style.ts';

const CELL_PIXELS = 20;
const DIGIT_PIXELS = 7;
const WIDEST_PIXELS = 720;
const INK = '#222222';

/** Pale enough at both ends for ink, and in order of lightness. */
const RAMP = ['#fdf3a6', '#8fd3b6', '#5a9fdc'];

function notesOn(entries: readonly Entry[]): string[] {
  const unreached = entries.filter(({ reached }) => !reached);
  return [
    unreached.some(({ outcome }) => outcome !== null) && 'Pale: no example reached this entry.',
    entries.some(({ outcome }) => outcome === null) && 'Dotted: the hole has no answer here.',
  ].filter((note) => note !== false);
}

/**
 * `entries` has one for each of the grid's tuples. A few outcomes get a colour each and a legend;
 * more are written in their cells.
 */
export function heatMap(
  { observed, target, actions }: ExplainedDecision,
  { panels, rows, columns }: Grid,
  entries: readonly Entry[],
  remarks: readonly string[],
): TopLevelSpec {
  const outcomes = [...new Set(entries.flatMap(({ outcome }) => outcome ?? []))].sort(
    (a, b) => a - b,
  );
  const nameOf = (outcome: number): string => actions?.[outcome] ?? `${target} = ${outcome}`;
  const hasLegend = outcomes.length <= (actions ? COLOURS.length : 2);
  const titleOf = ({ positions }: Axis): string => positions.map((at) => observed[at]).join(', ');
  const cells = entries.map(({ observed: tuple, outcome, reached }) => {
    const placeOn = ({ positions }: Axis): string => positions.map((at) => tuple[at]).join(' ');
    return {
      panel: placeOn(panels),
      row: placeOn(rows),
      column: placeOn(columns),
      outcome,
      name: outcome === null ? '' : nameOf(outcome),
      label: outcome === null ? '·' : hasLegend ? '' : String(outcome),
      reached,
    };
  });
  const step = Math.max(CELL_PIXELS, ...cells.map(({ label }) => DIGIT_PIXELS * label.length + 4));
  const isUpright = cells.every(({ column }) => DIGIT_PIXELS * column.length <= step);
  const axis = { type: 'ordinal', sort: null } as const;
  const key = hasLegend
    ? []
    : actions
      ? outcomes.slice(0, 24).map((outcome) => `${outcome}: ${actions[outcome]}`)
      : [];
  const notes = [
    ...(hasLegend || actions ? [] : [`The numbers are ${target}.`]),
    ...notesOn(entries),
    ...remarks,
    ...key,
  ];

  const panel = {
    width: { step },
    height: { step: CELL_PIXELS },
    // Pale cells and ink need the same ground in every theme.
    view: { fill: 'white' },
    encoding: {
      x: {
        ...axis,
        field: 'column',
        title: titleOf(columns),
        axis: { labelAngle: isUpright ? 0 : -90 },
      },
      y: { ...axis, field: 'row', title: titleOf(rows) },
    },
    layer: [
      {
        transform: [{ filter: 'isValid(datum.outcome)' }],
        mark: { type: 'rect', stroke: 'white' } as const,
        encoding: {
          color: hasLegend
            ? ({
                field: 'name',
                type: 'nominal',
                title: null,
                scale: { domain: outcomes.map(nameOf), range: COLOURS },
              } as const)
            : ({
                field: 'outcome',
                type: 'quantitative',
                legend: null,
                scale: { range: [...RAMP] as string[] },
              } as const),
          fillOpacity: { condition: { test: 'datum.reached', value: 1 }, value: 0.35 },
          tooltip: { field: 'name' },
        },
      },
      {
        transform: [{ filter: 'datum.label' }],
        mark: { type: 'text', color: INK } as const,
        encoding: { text: { field: 'label' } },
      },
    ],
  };
  const whole = {
    ...STYLE,
    ...(notes.length > 0 && {
      title: { text: notes, orient: 'bottom', fontSize: 11, offset: 8 } as const,
    }),
    // As JSON, a notebook would spend nine lines on each cell.
    data: {
      values: papaparse.unparse(cells, { newline: '\n' }),
      format: { type: 'csv', parse: { outcome: 'number', reached: 'boolean' } } as const,
    },
  };
  if (panels.positions.length === 0) return { ...whole, ...panel };
  const header = { labelExpr: `${JSON.stringify(`${titleOf(panels)} = `)} + datum.value` };
  return {
    ...whole,
    facet: { ...axis, field: 'panel', title: null, header },
    columns: Math.max(1, Math.floor(WIDEST_PIXELS / (step * (columns.places.length + 1)))),
    spec: panel,
  };
}
