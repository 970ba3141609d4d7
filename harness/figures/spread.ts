// The marks for one series on a logarithmic axis: its median, a line over the range of its seeds, and
// a tick at each. A median that is only a bound is an arrow, pointing to where the true value lies.
import { extent, range } from 'd3-array';
import type { LayerSpec, UnitSpec } from 'vega-lite/types_unstable/spec/index.js';
import { type Bounds, knownEnd, median } from '../measures/bounds.ts';
import type { Reading } from '../measures/measure.ts';
import { INK, methodColour } from './style.ts';

export interface Axis {
  readonly title: string;
  readonly base: number;
}

const SHAPES = {
  Median: 'circle',
  'At least this': 'triangle-right',
  'At most this': 'triangle-left',
  "The paper's value": 'diamond',
};

export interface Spread {
  readonly method: string;
  readonly seeds: number[];
  readonly low: number;
  readonly high: number;
  readonly median: number;
  readonly kind: keyof typeof SHAPES;
  readonly paper?: number;
  readonly trained?: number;
}

function kindOf({ low, high }: Bounds): Spread['kind'] {
  return low === high ? 'Median' : high === Infinity ? 'At least this' : 'At most this';
}

export function spreadOf(readings: readonly Reading[]): Spread {
  const values = readings.map(({ value }) => value);
  const seeds = values.map(knownEnd);
  const [low = 0, high = 0] = extent(seeds);
  const middle = median(values);
  const { method } = readings[0];
  return { method, seeds, low, high, median: knownEnd(middle), kind: kindOf(middle) };
}

/** The layers for rows that have the fields of a `Spread`. Their parent places them vertically. */
export function spreadLayers(
  spreads: readonly Spread[],
  { title, base }: Axis,
): (LayerSpec<string> | UnitSpec<string>)[] {
  const numbers = spreads.flatMap(({ seeds, paper = 1, trained = 1 }) => [
    ...seeds,
    paper,
    trained,
  ]);
  const last = Math.ceil(Math.log(Math.max(base, ...numbers)) / Math.log(base) - 1e-9);
  const powers = range(last + 1).map((power) => base ** power);
  // A symmetric logarithm has a place for the 0 of a seed that passes nothing.
  const hasZero = numbers.some((value) => value < 1);
  const ticks = hasZero ? [0, ...powers] : powers;
  const x = {
    type: 'quantitative' as const,
    title,
    scale: {
      ...(hasZero ? { type: 'symlog' as const, constant: 0.5 } : { type: 'log' as const }),
      domain: [ticks[0], ticks.at(-1)!],
      nice: false,
      padding: 10,
    },
    axis: {
      values: ticks,
      format: base === 10 ? '~s' : ',d',
      labelFlush: false,
      labelOverlap: false,
    },
  };
  const kinds = Object.entries(SHAPES).filter(([name]) =>
    spreads.some(({ kind, paper }) => name === kind || (paper && name === "The paper's value")),
  );
  const scale = { domain: kinds.map(([name]) => name), range: kinds.map(([, shape]) => shape) };
  const colour = methodColour(spreads.map(({ method }) => method));
  const point = { type: 'point' as const, stroke: INK, strokeWidth: 1, opacity: 1 };
  const shading: UnitSpec<string> = {
    transform: [{ filter: 'datum.trained > 0' }],
    mark: { type: 'rule', strokeWidth: 14, color: '#dcdcdc' },
    encoding: { x: { field: 'trained', ...x }, x2: { value: 0 } },
  };
  return [
    ...(spreads.some(({ trained }) => trained) ? [shading] : []),
    {
      mark: { type: 'rule', strokeWidth: 3 },
      encoding: { x: { field: 'low', ...x }, x2: { field: 'high' }, color: colour },
    },
    {
      transform: [{ flatten: ['seeds'] }],
      mark: { type: 'tick', size: 9, thickness: 1.5, opacity: 1 },
      encoding: { x: { field: 'seeds', ...x }, color: colour },
    },
    {
      transform: [{ filter: 'datum.paper > 0' }],
      mark: { ...point, size: 170 },
      encoding: { x: { field: 'paper', ...x }, shape: { datum: "The paper's value" } },
    },
    {
      mark: { ...point, size: 80 },
      encoding: {
        x: { field: 'median', ...x },
        fill: colour,
        shape: { field: 'kind', type: 'nominal', title: null, scale },
      },
    },
  ];
}

export const SPREAD_NOTE = 'A line spans the seeds, with a tick at each.';
