// A Vega-Lite spec → its picture. Vega is slow to load, so only what draws pays for it.
import type { TopLevelSpec } from 'vega-lite';
import { fail, HncpError } from '../../language/diagnostics.ts';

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

/** Throws an `HncpError` if the spec is faulty, or would load anything from a file or the network. */
export async function renderSvg(spec: TopLevelSpec): Promise<string> {
  const { parse, View, logger, Error: ERRORS_ONLY } = await import('vega');
  const { compile } = await import('vega-lite');
  // Left to itself, a view logs its errors and draws what it can.
  const faults: unknown[] = [];
  const log = logger(ERRORS_ONLY, undefined, (_method, _level, [fault]) => faults.push(fault));
  try {
    const vegaSpec = compile(spec).spec;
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
