import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { PNG } from 'pngjs';
import { hncp } from '../../../test/support/command.ts';
import { scratchFolder } from '../../../test/support/folders.ts';
import { modelOf, rule } from '../../../test/support/models.ts';
import { notebookWith, recordingCell } from '../../../test/support/notebook.ts';
import { parse, writeModel } from '../../index.ts';
import { painterOf } from './thumbnails.ts';

const SIDE = 6;
const LEVELS = [0, 10, 20, 30, 120, 130, 230, 255];

const plain = (level) => Array.from({ length: SIDE }, () => Array(SIDE).fill(level));

function pngOf(level) {
  const png = new PNG({ width: SIDE, height: SIDE });
  png.data.forEach((_, at) => (png.data[at] = at % 4 === 3 ? 255 : level));
  return PNG.sync.write(png);
}

const folder = scratchFolder(Object.fromEntries(LEVELS.map((at) => [`${at}.png`, pngOf(at)])));
const fileOf = (level) => join(folder, `${level}.png`);

/** Its log odds of 1 are a tenth of the first pixels of what it observes, less 125 each, times their `signs`. */
function perceiver(...signs) {
  const weights = signs.flatMap((sign) => [0, sign, ...Array(2 * (SIDE * SIDE - 1)).fill(0)]);
  return {
    kind: 'perceiver',
    encoders: [{ extent: [SIDE, SIDE, 1], centres: [125], scales: [0.1], stages: [] }],
    uses: signs.map(() => 0),
    head: [{ kind: 'linear', weights, bias: [0, 0] }],
    outcomes: [0, 1],
  };
}

const PICTURES = `#define N 2\nfloat x[N][${SIDE}][${SIDE}];`;
const COUNT = `${PICTURES} int count; for (int i = 0; i < N; i++) count += ??(x[i], 0..1);`;
const EACH = `${PICTURES} int lit[N]; for (int i = 0; i < N; i++) lit[i] = ??(x[i], 0..1);`;

function picturesIn(html = '') {
  return Array.from(html.matchAll(/base64,([^"]+)/g), ([, text]) =>
    PNG.sync.read(Buffer.from(text, 'base64')),
  );
}

/** What `code` shows in a notebook that has the sketch, the model `made` and the examples `some`. */
async function shownBy(code, sketch, fillings, examples = []) {
  const model = JSON.stringify(modelOf(parse(sketch), ...fillings));
  const { notebook } = await notebookWith(
    sketch,
    `%%ts\nmodels.made = ${model}; examples.some = ${JSON.stringify(examples)};`,
  );
  const { cell, shown } = recordingCell();
  const displays = [];
  cell.display = cell.updateDisplay = ({ data }) => displays.push(data);
  for (const line of [code].flat()) await notebook.execute(line, cell);
  const { 'text/html': html, 'text/plain': text } = displays.at(-1) ?? {};
  const levels = picturesIn(html).map(({ data }) => data[0]);
  return { ...shown, displays, html, text, levels };
}

const EVAL = '%eval --data some --model made';
const counting = (levels, count, write = fileOf) => ({
  input: { x: levels.map(write) },
  output: { count },
});

test('a failure shows its pictures with their answers, and as text their files', async () => {
  const examples = [counting([0, 255], 1), counting([0, 130, 255], 1)];
  const { levels, html, text, displays } = await shownBy(EVAL, COUNT, [perceiver(1)], examples);
  expect(displays[0]['text/plain']).toBe('length 2: 1/1 right\nlength 3: 0/1 right');
  expect(levels).toEqual([0, 130, 255]);
  // 1 / (1 + e^-0.5)
  expect(text).toContain(`x = [${fileOf(0)} → 0, ${fileOf(130)} → 1 (62.2%), ${fileOf(255)} → 1]`);
  expect(html).toMatch(/130\.png[^>]*><br>1<br><small>62%/);
});

test('pictures that are written out are drawn too, and their numbers are not shown', async () => {
  const examples = [counting([0, 255], 2, plain)];
  const { levels, text } = await shownBy(EVAL, COUNT, [perceiver(1)], examples);
  expect(levels).toEqual([0, 255]);
  expect(text).toContain('x = [(a picture of 6 by 6) → 0, (a picture of 6 by 6) → 1]\n');
});

test('a long list is cut around the first difference, or else the least sure answer', async () => {
  const levels = Array(40).fill(0).with(30, 130).with(10, 255);
  const total = await shownBy(EVAL, COUNT, [perceiver(1)], [counting(levels, 0)]);
  expect(total.text).toMatch(/x = \[… 28 more, .*130\.png.*, … 4 more\]/);
  expect(total.levels).toHaveLength(8);
  const example = { ...counting(levels), output: { lit: Array(40).fill(0).with(30, 1) } };
  const each = await shownBy(EVAL, EACH, [perceiver(1)], [example]);
  expect(each.text).toMatch(/x = \[… 8 more, .*255\.png.*, … 24 more\]/);
});

test.each([
  ['p', [perceiver(1)]],
  ['p[0][0]', [{ kind: 'thresholds', tree: { outcome: 1 } }]],
])('one picture has no length, if a hole observes %s', async (observed, fillings) => {
  const sketch = `float p[${SIDE}][${SIDE}]; int lit; lit = ??(${observed}, 0..1);`;
  const examples = [{ input: { p: fileOf(255) }, output: { lit: 0 } }];
  const { displays, levels } = await shownBy(EVAL, sketch, fillings, examples);
  expect(displays).toHaveLength(1);
  expect(levels).toEqual([255]);
});

test('measurements are numbers, beside the integers, and their thresholds are text', async () => {
  const sketch = 'float v[20], t; int k, y; y = ??(t, 0..1) + k;';
  const tree = { measurement: 0, limit: 2, below: { outcome: 0 }, above: { outcome: 1 } };
  const fillings = [{ kind: 'thresholds', tree }];
  const examples = [{ input: { v: Array(20).fill(0.1), T: 2.5, k: 3 }, output: { y: 0 } }];
  const { text, levels } = await shownBy(EVAL, sketch, fillings, examples);
  expect(text).toContain(`v = [${'0.1, '.repeat(12)}… 8 more], t = 2.5 → 1, k = 3\n`);
  expect(levels).toEqual([]);
  const { stdout, displays } = await shownBy('%explain --model made', sketch, fillings);
  expect(stdout).toMatch(/thresholds\n.*t < 2\.0/);
  expect(stdout).not.toContain('--data');
  expect(displays).toEqual([]);
});

test("a file's name stays text", async () => {
  const name = '"><b>.png';
  const path = join(scratchFolder({ [name]: pngOf(0) }), name);
  const { html } = await shownBy(EVAL, COUNT, [perceiver(1)], [counting([path], 1, String)]);
  expect(html).toContain('&#34;&#62;&#60;b&#62;.png');
  expect(html).not.toContain('<b>');
});

test('%run shows the pictures of its input', async () => {
  const code = `%run --model made --input ${JSON.stringify({ x: [255, 0].map(fileOf) })}`;
  const { levels, stdout } = await shownBy(code, COUNT, [perceiver(1)]);
  expect(levels).toEqual([255, 0]);
  expect(stdout).toContain('{"count":1}');
});

const ALL = LEVELS.map((level) => counting([level], Number(level > 125)));

test('%explain has a row for each outcome, with the surest first and then the least sure', async () => {
  const code = '%explain --model made --data some';
  const { text, levels } = await shownBy(code, COUNT, [perceiver(1)], ALL);
  expect(levels).toEqual([...[0, 10, 20], ...[120, 30], ...[255, 230], ...[130]]);
  expect(text).toContain('8 answers about x[i] in 8 examples');
  expect(text).toContain(
    `1: 3 times; surest of ${fileOf(255)} (99.8%); least sure of ${fileOf(130)} (62.2%)`,
  );
});

test('a hole over two pictures shows pairs by action, beside the heat map of a rule', async () => {
  const sketch = `${PICTURES} int count, k;
    <% observe(x[0], x[1]); decoder(choose(nop, count++)) %>; count = ??(count, k);`;
  const [code, fillings] = ['%explain --model made --data some', [perceiver(1, -1), rule('p')]];
  const examples = [counting([255, 0], 1), counting([10, 230], 0)];
  const { displays } = await shownBy(code, sketch, fillings, examples);
  expect(displays).toHaveLength(2);
  const [{ 'text/html': html, 'text/plain': text }, map] = displays;
  expect(picturesIn(html).map(({ data }) => data[0])).toEqual([10, 230, 255, 0]);
  expect(text).toMatch(/nop: 1 time; .*10\.png, .*230\.png.*\n.*count\+\+: 1 time/);
  expect(map['text/plain']).toContain('a heat map');
});

test('without examples, %explain says how to get the pictures', async () => {
  const { stdout, displays } = await shownBy('%explain --model made', COUNT, [perceiver(1)]);
  expect(stdout).toContain('name some with --data');
  expect(displays).toEqual([]);
});

test('a training speaks of held-back examples, and leaves its pictures to %explain', async () => {
  const examples = Array(4).fill(ALL).flat();
  const train = '%train --data some --learner network --budget 0.05';
  const training = await shownBy(train, COUNT, [perceiver(1)], examples);
  const chart = training.displays.findLast((data) => data['image/png']);
  expect(chart['text/plain']).toMatch(/% of held-back examples right/);
  expect(JSON.stringify(chart)).toContain('"title":"Held-back examples right"');
  const { text } = await shownBy([train, '%explain'], COUNT, [perceiver(1)], examples);
  expect(text).toContain('32 answers about x[i] in 32 examples');
});

test('in a terminal, explain --data names the pictures', () => {
  const cwd = scratchFolder({
    'count.hncp': COUNT,
    'model.json': writeModel(modelOf(parse(COUNT), perceiver(1))),
    'all.json': JSON.stringify(ALL),
  });
  const words = ['explain', 'count.hncp', '--model', 'model.json', '--data', 'all.json'];
  expect(hncp(words, cwd).stdout).toContain(`0: 5 times; surest of ${fileOf(0)}`);
  expect(JSON.parse(hncp([...words, '--json'], cwd).stdout).holes[0].pictures).toMatchObject([
    { outcome: '0', count: 5 },
    { outcome: '1', count: 3, leastSure: [{ observed: [fileOf(130)] }] },
  ]);
});

test.each([
  ['last', [100, 200, 3], (at) => [Math.floor(at / 600), at % 3]],
  ['first', [3, 100, 200], (at) => [Math.floor(at / 200) % 100, Math.floor(at / 20_000)]],
])('a large picture with its colours %s is shrunk, and keeps them', (_, shape, placeOf) => {
  // Red above, and blue below.
  const numbers = new Float32Array(60_000).map((_, at) => {
    const [row, channel] = placeOf(at);
    return channel === (row < 50 ? 0 : 2) ? 0.5 : -0.5;
  });
  const sight = { data: [{ address: 0, numbers }], address: 0, shape };
  const [{ width, height, data }] = picturesIn(painterOf([sight])(sight));
  expect([width, height]).toEqual([67, 34]);
  expect([...data.subarray(0, 3), ...data.subarray(-4, -1)]).toEqual([255, 0, 0, 0, 0, 255]);
});
