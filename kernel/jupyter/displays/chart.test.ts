import { expect, test } from '@jest/globals';
import { chartDisplay } from './chart.ts';

const VEGA_LITE = 'application/vnd.vegalite.v5+json';
const bars = {
  title: '<b> & co',
  data: { values: Array.from({ length: 12 }, (_, x) => ({ x, url: 'only a field' })) },
  mark: 'bar',
  encoding: { x: { field: 'x', type: 'ordinal' }, y: { field: 'x', type: 'quantitative' } },
};

function sizeOfPng(base64: string) {
  const bytes = Buffer.from(base64, 'base64');
  expect(bytes.toString('latin1', 1, 4)).toBe('PNG');
  return [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
}

test('a chart comes as a spec, a picture and text', async () => {
  const { data, metadata } = await chartDisplay(bars);
  expect(data[VEGA_LITE]).toEqual(bars);
  expect(Object.keys(data).sort()).toEqual([VEGA_LITE, 'image/png', 'text/plain']);
  const { width, height } = metadata['image/png'];
  expect(sizeOfPng(data['image/png'])).toEqual(
    [width, height].map((side) => Math.round(1.5 * side)),
  );
  expect(data['text/plain']).toMatch(/^A chart: <b> & co\n\{"x":0,.*\nand 2 more$/s);
});

test('the picture has its text, even text that XML cannot hold', async () => {
  const pictureWith = async (title) => (await chartDisplay({ ...bars, title })).data['image/png'];
  expect(await pictureWith('ab')).not.toBe(await pictureWith('ba'));
  expect(await pictureWith('a\x01b')).toBe(await pictureWith('a\ufffdb'));
});

test('a chart of vast size gets a picture of bounded size', async () => {
  const { data } = await chartDisplay({ ...bars, width: 50_000, height: 50_000 });
  expect(Math.max(...sizeOfPng(data['image/png']))).toBeLessThan(3000);
});

test('a chart with too much data for a browser is sent as its picture', async () => {
  const values = [{ x: 1, unused: 'x'.repeat(5_000_000) }];
  const { data } = await chartDisplay({ ...bars, data: { values } }, 'text');
  expect(Object.keys(data).sort()).toEqual(['image/png', 'text/plain']);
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
