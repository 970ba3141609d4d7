// A Vega-Lite spec → its picture. Vega is slow to load, so only a command that draws pays for it.
import type { TopLevelSpec } from 'vega-lite';

export async function renderSvg(spec: TopLevelSpec): Promise<string> {
  const { parse, View } = await import('vega');
  const { compile } = await import('vega-lite');
  return new View(parse(compile(spec).spec), { renderer: 'none' }).toSVG();
}
