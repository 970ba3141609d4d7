// A Vega-Lite spec → its picture. Vega is slow to load, so only what draws pays for it.
import type { Spec } from 'vega';
import type { TopLevelSpec } from 'vega-lite';
import { isObject, refuseArgument } from '../../diagnostics/arguments.ts';
import { didYouMean, fail, HncpError } from '../../diagnostics/diagnostics.ts';

/** Keys under which a Vega spec has the user's rows or the names of their fields. */
const DATA_KEYS = ['values', 'parse'];

/** Whatever Vega loads, be it data or an image, it loads from a `url`. */
function refuseLoading(vegaSpec: object): void {
  JSON.stringify(vegaSpec, (key, value: unknown) => {
    if (key === 'url') {
      const message = `a chart may not load anything, and this has the url ${JSON.stringify(value)}`;
      fail(undefined, message, 'put the rows in the spec, as data: { values: [...] }');
    }
    return DATA_KEYS.includes(key) ? undefined : value;
  });
}

/** Vega-Lite does not export its list. */
const MARKS =
  'arc area bar boxplot circle errorband errorbar geoshape image line point rect rule square text tick trail'.split(
    ' ',
  );

/** Keys under which a Vega-Lite spec has other specs. */
const PART_KEYS = ['layer', 'spec', 'concat', 'hconcat', 'vconcat'];

function marksIn(spec: unknown): unknown[] {
  if (typeof spec !== 'object' || spec === null) return [];
  const fields = spec as Record<string, unknown>;
  const { type = fields.mark } = Object(fields.mark) as { type?: unknown };
  return [type, ...PART_KEYS.flatMap((key) => fields[key]).flatMap(marksIn)];
}

/** Vega-Lite checks little, and trips over the rest with a `TypeError` about its own code. */
function refuseInvalid(spec: TopLevelSpec, error: Error): never {
  const message = 'cannot draw this chart: the spec is not valid Vega-Lite';
  const mark = marksIn(spec)
    .filter((each) => typeof each === 'string')
    .find((each) => !MARKS.includes(each));
  if (mark !== undefined) {
    const hint = didYouMean(mark, MARKS) ?? `the marks are ${MARKS.join(', ')}`;
    fail(undefined, `${message}, which has no mark '${mark}'`, hint);
  }
  return fail(undefined, error.name === 'TypeError' ? message : `${message}: ${error.message}`);
}

async function toVega(spec: TopLevelSpec): Promise<Spec> {
  const { compile } = await import('vega-lite');
  try {
    return compile(spec).spec;
  } catch (error) {
    return refuseInvalid(spec, error as Error);
  }
}

/** Throws an `HncpError` if the spec is faulty, or would load anything from a file or the network. */
export async function renderSvg(spec: TopLevelSpec): Promise<string> {
  if (!isObject(spec)) refuseArgument('a Vega-Lite chart', spec);
  const { parse, View, logger, Error: ERRORS_ONLY } = await import('vega');
  // Left to itself, a view logs its errors and draws what it can.
  const faults: unknown[] = [];
  const log = logger(ERRORS_ONLY, undefined, (_method, _level, [fault]) => faults.push(fault));
  try {
    const vegaSpec = await toVega(spec);
    refuseLoading(vegaSpec);
    const view = new View(parse(vegaSpec), { renderer: 'none', logger: log });
    const svg = await view.toSVG().finally(() => view.finalize());
    if (faults.length > 0) throw faults[0];
    return svg;
  } catch (error) {
    if (error instanceof HncpError) throw error;
    return fail(undefined, `cannot draw this chart: ${(error as Error).message ?? String(error)}`);
  }
}
