// How a TypeScript value is shown: a Vega-Lite spec as its chart, and anything else as by Node.
import { inspect } from 'node:util';
import type { TopLevelSpec } from 'vega-lite';
import type { Awaitable, Display } from '../protocol/evaluator.ts';

/** A spec has one field that says what to draw, and another that tells it from a chance object. */
const VIEW_FIELDS = ['mark', 'layer', 'facet', 'repeat', 'concat', 'hconcat', 'vconcat'];
const SPEC_FIELDS = ['$schema', 'data', 'encoding'];

function isSpec(value: unknown): value is TopLevelSpec {
  if (typeof value !== 'object' || value === null) return false;
  const views = VIEW_FIELDS.filter((field) => Object.hasOwn(value, field));
  if (views.length === 0) return false;
  const parts = views.flatMap((field): unknown => Reflect.get(value, field));
  return SPEC_FIELDS.some((field) => field in value) || parts.some(isSpec);
}

/** Deep enough for a list of examples with two-dimensional arrays. */
export function printed(value: unknown): string {
  return inspect(value, { depth: 4 });
}

export function displayOf(value: unknown): Awaitable<Display> {
  if (!isSpec(value)) return { data: { 'text/plain': printed(value) } };
  // The cell may change its spec before the chart is drawn.
  const spec = structuredClone(value);
  return import('../displays/chart.ts').then(({ chartDisplay }) => chartDisplay(spec));
}
