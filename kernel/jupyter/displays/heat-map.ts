// What a hole decides, drawn over the values that it observes. A few outcomes get a colour each and
// a legend; more are written in their cells.
import papaparse from 'papaparse';
import type { TopLevelSpec } from 'vega-lite';
import type { ExplainedDecision } from '../../targets/explain/explain.ts';
import type { Entry } from '../../targets/fill/entries.ts';
import type { Axis, Grid } from './grid.ts';
import { COLOURS, drawable, INK, STYLE } from './style.ts';

const PIXELS = { cell: 20, digit: 7, page: 720 };
const MOST_LISTED_ACTIONS = 24;

/** In order of lightness, and light enough throughout for ink. */
const RAMP = ['#f0e442', '#5fc9a0', '#5a96e0'];

const IN_ORDER = { type: 'ordinal', sort: null } as const;

function keyTo({ target, actions }: ExplainedDecision, outcomes: readonly number[]): string[] {
  if (!actions) return [`The numbers are the values given to ${target}.`];
  const lines = outcomes.map((outcome) => `${outcome}: ${actions[outcome]}`);
  return lines.length > MOST_LISTED_ACTIONS ? [...lines.slice(0, MOST_LISTED_ACTIONS), '…'] : lines;
}

function notesOn(entries: readonly Entry[]): string[] {
  return [
    entries.some(({ outcome, reached }) => outcome !== null && !reached) &&
      'Pale: no example reached this entry.',
    entries.some(({ outcome }) => outcome === null) && 'A dot: the hole has no answer here.',
  ].filter((note) => note !== false);
}

/** `entries` has one for each of the grid's tuples, and `remarks` go under the map. */
export function heatMap(
  decision: ExplainedDecision,
  { panels, rows, columns }: Grid,
  entries: readonly Entry[],
  remarks: readonly string[],
): TopLevelSpec {
  const { observed, target, actions } = decision;
  const outcomes = [...new Set(entries.flatMap(({ outcome }) => outcome ?? []))];
  outcomes.sort((first, second) => first - second);
  const hasLegend = outcomes.length <= (actions ? COLOURS.length : 2);
  const nameOf = (outcome: number): string =>
    drawable(actions?.[outcome] ?? `${target} becomes ${outcome}`);
  const titleOf = ({ positions }: Axis): string =>
    drawable(positions.map((at) => observed[at]).join(', '));

  const cells = entries.map(({ observed: tuple, outcome, reached }) => {
    const [panel, row, column] = [panels, rows, columns].map(({ positions }) =>
      positions.map((at) => tuple[at]).join(' '),
    );
    const label = outcome === null ? '·' : hasLegend ? '' : String(outcome);
    const name = outcome !== null && hasLegend ? nameOf(outcome) : '';
    return { panel, row, column, outcome, name, label, reached };
  });
  const step = Math.max(PIXELS.cell, ...cells.map(({ label }) => PIXELS.digit * label.length + 4));
  const labelAngle = cells.every(({ column }) => PIXELS.digit * column.length <= step) ? 0 : -90;
  const color = hasLegend
    ? { field: 'name', title: null, scale: { domain: outcomes.map(nameOf), range: COLOURS } }
    : { field: 'outcome', type: 'quantitative' as const, legend: null, scale: { range: RAMP } };
  const ifReached = { test: 'datum.reached || !isValid(datum.outcome)', value: 1 };

  const panel = {
    width: { step },
    height: { step: PIXELS.cell },
    // Pale cells and ink need the same ground in every theme.
    view: { fill: 'white' },
    encoding: {
      x: { ...IN_ORDER, field: 'column', title: titleOf(columns), axis: { labelAngle } },
      y: { ...IN_ORDER, field: 'row', title: titleOf(rows) },
    },
    layer: [
      {
        transform: [{ filter: 'isValid(datum.outcome)' }],
        mark: { type: 'rect', stroke: 'white' } as const,
        encoding: { color, fillOpacity: { condition: ifReached, value: 0.3 } },
      },
      {
        transform: [{ filter: 'datum.label' }],
        mark: { type: 'text', color: INK } as const,
        encoding: { text: { field: 'label' }, opacity: { condition: ifReached, value: 0.65 } },
      },
    ],
  };
  const notes = [...(hasLegend ? [] : keyTo(decision, outcomes)), ...notesOn(entries), ...remarks];
  const whole = {
    ...STYLE,
    title:
      notes.length > 0
        ? ({ text: notes.map(drawable), orient: 'bottom', fontSize: 11, offset: 8 } as const)
        : undefined,
    // As JSON, a notebook would spend nine lines on each cell.
    data: {
      values: papaparse.unparse(cells, { newline: '\n' }),
      format: { type: 'csv', parse: { outcome: 'number', reached: 'boolean' } } as const,
    },
  };
  if (panels.positions.length === 0) return { ...whole, ...panel };
  const labelExpr = `${JSON.stringify(`${titleOf(panels).trim()} = `)} + datum.value`;
  return {
    ...whole,
    facet: { ...IN_ORDER, field: 'panel', title: null, header: { labelExpr } },
    columns: Math.max(1, Math.floor(PIXELS.page / (step * (columns.places.length + 1)))),
    // Otherwise a last row that is not full has axes under its empty places.
    resolve: { axis: { x: 'independent' } },
    spec: panel,
  };
}
