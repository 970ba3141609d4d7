import { expect, test } from '@jest/globals';
import { accuracyChart, type Curve } from './accuracy-chart.ts';
import { narrowed, PHONE_WIDTH } from './narrow.ts';
import { svgOf } from './pictures.ts';

function curve(method: string, length: number, tested: number[], accuracy = 0.4): Curve {
  const points = tested.map((at) => ({ at, accuracies: [accuracy] }));
  return { task: 'sums', method, training: `Trained at lengths up to ${length}`, points };
}

/** Every text that can be seen. */
async function textsOf(curves: Curve[], marked?: number): Promise<string> {
  const svg = await svgOf(accuracyChart('Title', 'length', curves, [], marked));
  const texts = [...svg.matchAll(/<text([^>]*)>([^<]+)</g)];
  return texts.flatMap(([, style, text]) => (style.includes('opacity="0"') ? [] : text)).join('|');
}

test('methods share a plot, whose axis has the tested lengths that do not touch', async () => {
  const texts = await textsOf(['one', 'two'].map((name) => curve(name, 3, [4, 14, 15, 300])));
  expect(texts.match(/[\d|]+Test length/g)).toEqual(['4|15|300|Test length']);
  expect(texts).toContain('0%|25%|50%|75%|100%');
  expect(texts).toContain('one|two');
});

test('the length that is judged always has its label', async () => {
  const texts = await textsOf([curve('one', 2, [2, 3, 4, 8, 16, 48, 64, 96, 128])], 48);
  expect(texts.match(/[\d|]+Test length/g)).toEqual(['2|4|8|16|48|96|Test length']);
});

test('each panel has one dashed line, at that length', async () => {
  const curves = ['one', 'two'].flatMap((name) => [2, 3].map((at) => curve(name, at, [4, 8, 16])));
  const svg = await svgOf(accuracyChart('', 'length', curves, [], 8));
  const lines = [...svg.matchAll(/<line transform="translate\((\S+),[^>]*dasharray="4,3"/g)];
  expect(lines.map(([, x]) => Math.round(x))).toEqual([95, 95]);
});

test('high accuracies get an axis of their own, and a legend counts in order and fits a phone', async () => {
  const curves = [curve('one', 15, [15], 0.837), curve('one', 2, [2], 0.979)];
  const texts = await textsOf(curves);
  expect(texts).toMatch(/^80%\|85%\|90%\|95%\|100%/);
  expect(texts).toContain('up to 2|Trained at lengths up to 15');
  const svg = await svgOf(narrowed({ ...accuracyChart('', 'length', curves), title: undefined }));
  expect(Number(/viewBox="0 0 (\S+)/.exec(svg)![1])).toBeLessThanOrEqual(PHONE_WIDTH);
});
