import { expect, test } from '@jest/globals';
import { renderSvg } from './render-svg.ts';
import { traceChart } from './trace-chart.ts';

const traceOf = (length: number) => ({
  listing: Array.from({ length }, () => ({ labels: ['<b>'], text: 'NEXT', line: 1 })),
  steps: Array.from({ length }, (_, counter) => ({ counter, S: [-71], R: [], H: [830] })),
});

test('a chart has the listing as text, the stacks, and the heap if asked', async () => {
  const picture = await renderSvg(traceChart(traceOf(2)));
  expect(picture).toContain('>&lt;b&gt;: NEXT [1]<');
  expect(picture).toContain('>-71<');
  expect(picture).not.toContain('>830<');
  expect(await renderSvg(traceChart(traceOf(2), { heap: true }))).toContain('>830<');
});

test('a long trace says which of its steps are drawn, and lists only what ran in them', async () => {
  const picture = await renderSvg(traceChart(traceOf(1000), { from: 101 }));
  expect(picture).toContain('Steps 101 to 160 of 1,000');
  expect(picture.match(/NEXT/g)).toHaveLength(60);
});

test('a run that faults at once has a chart too', async () => {
  expect(await renderSvg(traceChart(traceOf(0)))).toContain('Program counter');
});
