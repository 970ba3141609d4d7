// A chart as a display: its spec for JupyterLab, its picture for nbconvert and GitHub, and text for
// a console.
import type { TopLevelSpec } from 'vega-lite';
import type { Display } from '../protocol/evaluator.ts';
import { renderSvg } from './render-svg.ts';

/** JupyterLab draws no later version, so specs keep to what Vega-Lite 5 and 6 both have. */
const VEGA_LITE = 'application/vnd.vegalite.v5+json';

const MOST_LISTED_ROWS = 10;

/** The chart's title and its first rows. */
function describeChart({ title, description, data }: TopLevelSpec): string {
  const heading = typeof title === 'object' && 'text' in title ? title.text : title;
  const name = [heading ?? description].flat().filter((line) => typeof line === 'string');
  const rows: unknown[] = data && 'values' in data && Array.isArray(data.values) ? data.values : [];
  return [
    name.length > 0 ? `A chart: ${name.join(' ')}` : 'A chart',
    ...rows.slice(0, MOST_LISTED_ROWS).map((row) => JSON.stringify(row)),
    ...(rows.length > MOST_LISTED_ROWS ? [`and ${rows.length - MOST_LISTED_ROWS} more`] : []),
  ].join('\n');
}

/** A chart without its picture. It costs next to nothing, so it suits one that is soon replaced. */
export function passingChartDisplay(spec: TopLevelSpec, text: string): Display {
  // In a browser, `usermeta` can name more things to load.
  return { data: { [VEGA_LITE]: { ...spec, usermeta: undefined }, 'text/plain': text } };
}

/** Throws as `renderSvg` does. */
export async function chartDisplay(spec: TopLevelSpec, text?: string): Promise<Display> {
  const picture = await renderSvg(spec);
  const { data } = passingChartDisplay(spec, text ?? describeChart(spec));
  return { data: { ...data, 'image/svg+xml': picture } };
}
