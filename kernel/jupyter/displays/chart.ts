// A chart as a display: its spec for JupyterLab, a PNG for nbconvert and GitHub, and text for a console.
// It has no SVG, because `nbconvert --to latex` fails on one without Inkscape, even beside a PNG.
import type { Config, TopLevelSpec } from 'vega-lite';
import type { Display } from '../protocol/evaluator.ts';
import { renderPng } from './render-png.ts';
import { renderSvg } from './render-svg.ts';

/** JupyterLab draws no later version, so specs keep to what Vega-Lite 5 and 6 both have. */
const VEGA_LITE = 'application/vnd.vegalite.v5+json';

const MOST_LISTED_ROWS = 10;

/** Of its spec and its SVG together: some 10,000 marks. A larger chart would hold a browser up. */
const MOST_CHARACTERS = 4_000_000;

/**
 * Vega-Lite's own colours, for all that JupyterLab's dark theme changes. That theme darkens the
 * ground and whitens the titles whatever else a spec sets, and leaves text marks and rules black.
 */
const ON_WHITE: Config = {
  background: 'white',
  view: { stroke: '#dddddd' },
  title: { color: 'black', subtitleColor: 'black' },
  style: { 'guide-label': { fill: 'black' }, 'guide-title': { fill: 'black' } },
  axis: { domainColor: '#888888', gridColor: '#dddddd', tickColor: '#888888' },
};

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

/** `embedding` has options for vega-embed, with which JupyterLab draws. */
function specDisplay(spec: TopLevelSpec, text: string, embedding?: object): Display {
  return {
    // In a browser, `usermeta` can name more things to load.
    data: { [VEGA_LITE]: { ...spec, usermeta: undefined }, 'text/plain': text },
    metadata: embedding && { [VEGA_LITE]: { embed_options: embedding } },
  };
}

async function pictureDisplay(
  spec: TopLevelSpec,
  text: string,
  embedding?: object,
): Promise<Display> {
  const svg = await renderSvg(spec);
  const { bytes, ...size } = await renderPng(svg);
  const { data, metadata }: Display =
    svg.length + JSON.stringify(spec).length > MOST_CHARACTERS
      ? { data: { 'text/plain': text } }
      : specDisplay(spec, text, embedding);
  return {
    data: { ...data, 'image/png': Buffer.from(bytes).toString('base64') },
    metadata: { ...metadata, 'image/png': size },
  };
}

/** Any chart, which looks the same in every theme. Throws as `renderSvg` does. */
export function chartDisplay(spec: TopLevelSpec, text = describeChart(spec)): Promise<Display> {
  // Black text would be lost on a dark page that showed through.
  const isClear = (spec.background ?? spec.config?.background) === 'transparent';
  return pictureDisplay(isClear ? { ...spec, background: 'white' } : spec, text, {
    config: ON_WHITE,
  });
}

/** A chart in the magics' `STYLE`, which takes its ground and its ink from JupyterLab's theme. */
export function themedChartDisplay(spec: TopLevelSpec, text: string): Promise<Display> {
  return pictureDisplay(spec, text);
}

/**
 * The same without its picture, for a chart that is soon replaced. It has no menu either: JupyterLab
 * leaves a replaced chart's menu listening to the page, which keeps the whole chart in memory.
 */
export function passingChartDisplay(spec: TopLevelSpec, text: string): Display {
  return specDisplay(spec, text, { actions: false });
}
