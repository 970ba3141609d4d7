import { expect, test } from '@jest/globals';
import { renderSvg } from '../../kernel/index.ts';
import { jobResult } from '../../test/support/results.ts';
import { genChart } from './gen-chart.ts';

test('the picture shows every seed, tells lower bounds apart, and has a place for 0', async () => {
  const svg = await renderSvg(
    genChart('A title', [
      jobResult({ 2: 1, 3: 1, 128: 1 }, { seed: 1 }),
      jobResult({ 2: 0, 3: 0, 128: 0 }, { seed: 2 }),
      jobResult({ 2: 1, 3: 1, 128: 1 }, { seed: 3 }),
      ...[1, 2, 3].map((seed) => jobResult({ 2: 1, 3: 1, 128: 0 }, { task: 'add', seed })),
    ]),
  );
  const count = (text) => svg.split(text).length - 1;
  expect(count('kind: Lower bound')).toBe(2);
  expect(count('kind: One seed')).toBe(4);
  expect(count('>≥ 64</text>')).toBe(1);
  expect(count('>1.5</text>')).toBe(1);
  expect(svg).not.toMatch(/NaN|Infinity/);
});
