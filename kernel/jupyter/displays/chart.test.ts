import { expect, test } from '@jest/globals';
import { chartDisplay } from './chart.ts';

const VEGA_LITE = 'application/vnd.vegalite.v5+json';
const bars = {
  title: '<b> & co',
  data: { values: Array.from({ length: 12 }, (_, x) => ({ x, url: 'only a field' })) },
  mark: 'bar',
  encoding: { x: { field: 'x', type: 'ordinal' }, y: { field: 'x', type: 'quantitative' } },
};

test('a chart comes as a spec, a picture and text', async () => {
  const { data } = await chartDisplay(bars);
  expect(data[VEGA_LITE]).toEqual(bars);
  expect(data['image/svg+xml']).toMatch(/^<svg.*>&lt;b&gt; &amp; co<\/text>/);
  expect(data['text/plain']).toMatch(/^A chart: <b> & co\n\{"x":0,.*\nand 2 more$/s);
});

test.each([
  ['data', { ...bars, data: { url: 'rows.json' } }],
  ['a layer', { layer: [bars, { ...bars, title: undefined, data: { url: 'rows.json' } }] }],
  [
    'a lookup',
    {
      ...bars,
      transform: [{ lookup: 'x', from: { data: { url: 'rows.json' }, key: 'x' }, as: 'y' }],
    },
  ],
  ['an image', { ...bars, mark: 'image', encoding: { url: { field: 'url' } } }],
])('a spec may not load %s', async (_, spec) => {
  await expect(chartDisplay(spec)).rejects.toThrow('a chart may not load anything');
});

test('the browser gets no options from a spec', async () => {
  const { data } = await chartDisplay({ ...bars, usermeta: { embedOptions: { patch: 'a.json' } } });
  expect(JSON.stringify(data)).not.toContain('a.json');
});

test.each([
  ['has no mark', { data: bars.data }],
  ['fails on its data', { ...bars, transform: [{ calculate: 'datum.no.such', as: 'y' }] }],
])('a spec that %s is refused', async (_, spec) => {
  await expect(chartDisplay(spec)).rejects.toThrow('cannot draw this chart');
});

test.each([
  [{ ...bars, mark: 'nope' }, /not valid Vega-Lite, which has no mark 'nope'$/],
  [{ layer: [bars, { ...bars, mark: { type: 'lines' } }] }, /has no mark 'lines'$/],
  [{ layer: [null] }, /the spec is not valid Vega-Lite$/],
])('an invalid spec is called so: %#', async (spec, expected) => {
  await expect(chartDisplay(spec)).rejects.toThrow(expected);
});
