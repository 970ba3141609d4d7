import { expect, test } from '@jest/globals';
import { modelOf, rule, table } from '../../../test/support/models.ts';
import { notebookWith, PAIRS, recordingCell, SORT } from '../../../test/support/notebook.ts';
import { parse } from '../../index.ts';
import { gridOver } from './grid.ts';
import { heatMap } from './heat-map.ts';
import { missesDisplay } from './misses.ts';
import { renderSvg } from './render-svg.ts';
import { TrainingCurve } from './training-curve.ts';

const SORTING = [`%%hncp sort\n${SORT}`, `%%examples pairs\n${PAIRS}`];

/** The displays of `code`, run after `cells`, each with its spec, its picture, and that picture's SVG. */
async function displaysOf(cells: string[], code: string) {
  const { notebook } = await notebookWith(...cells);
  const { cell } = recordingCell();
  const displays = [];
  cell.display = cell.updateDisplay = ({ data }, id) => {
    const spec = data['application/vnd.vegalite.v5+json'];
    displays.push({ id, spec, png: data['image/png'], text: data['text/plain'] });
  };
  await notebook.execute(code, cell);
  for (const each of displays) each.svg = each.png && (await renderSvg(each.spec));
  return displays;
}

async function heatMapOf(sketch: string, filling) {
  const model = JSON.stringify(modelOf(parse(sketch), filling));
  const [map] = await displaysOf(
    [sketch, `%%ts\nmodels.made = ${model};`],
    '%explain --model made',
  );
  return { ...map, cells: map.spec.data.values.split('\n').slice(1) };
}

test('a training is one chart, which ends at the final score and only then has a picture', async () => {
  const displays = await displaysOf(SORTING, '%train --data pairs');
  expect(displays.length).toBeGreaterThan(1);
  expect(new Set(displays.map(({ id }) => id)).size).toBe(1);
  expect(displays.filter(({ png }) => png)).toEqual([displays.at(-1)]);
  expect(displays.at(-1).spec.data.values.at(-1).explained).toBe(1);
});

test('a long training keeps few points, from its whole course', () => {
  const curve = new TrainingCurve();
  for (let step = 1; step <= 100_000; step++) curve.add(step / 1000, { spent: 0, loss: 1 / step });
  const { data, hconcat } = curve.chart();
  const times = data.values.map(({ seconds }) => seconds);
  expect(times.length).toBeLessThanOrEqual(64);
  expect([times[0], times.at(-1)]).toEqual([0, 100]);
  expect(Math.max(...times.slice(1).map((time, at) => time - times[at]))).toBeLessThan(10);
  expect(hconcat).toHaveLength(2);
});

test('the chart tells the time that is left, as long as there is an estimate', async () => {
  const curve = new TrainingCurve();
  curve.add(2, { spent: 0.1, secondsLeft: 17.2 }, true);
  expect(await renderSvg(curve.chart())).toContain('>seconds, with about 18 left<');
  curve.add(20, { spent: 1, explained: 1 }, true);
  expect(await renderSvg(curve.chart())).toContain('>seconds<');
});

test('a rule is drawn over the range of its examples, with what they never reached marked', async () => {
  const some = PAIRS.replace('\n3 3,3 3', '');
  const [{ spec, svg }] = await displaysOf(
    [SORTING[0], `%%examples some\n${some}`, '%train --data some'],
    '%explain',
  );
  const cells = spec.data.values.split('\n').slice(1);
  expect(cells).toHaveLength(16);
  expect(cells).toContain(',2,1,0,"swap(a[i], a[i + 1])",,true');
  expect(cells.filter((line) => line.endsWith('false'))).toEqual([expect.stringMatching(/^,3,3,/)]);
  expect(svg).toContain('no example reached');
});

test("a table's third value gets panels, and its gaps are marked", async () => {
  const sketch = "int x, y, c, z; <% z = observe(c, x, y < 1 ? y : '\"'); decoder(id) %>;";
  const { svg, text, cells } = await heatMapOf(
    sketch,
    table([0, 0, 0, 7], [1, 2, 2, 8], [1, 0, 1, 9]),
  );
  expect(cells).toHaveLength(18);
  expect(cells).toEqual(expect.arrayContaining(['1,0,1,9,,9,true', '1,1,1,,,·,false']));
  expect(svg).toMatch(/>c = 0<.*>c = 1</);
  expect(svg).toContain('y &lt; 1');
  expect(text).toContain('. no example reached this entry');
});

test.each(['constructor', '__proto__', 'toString', 'datum'])(
  'a variable named %s is a title like any other',
  async (name) => {
    const sketch = (observed) => `int x, ${name}; <% x = observe(${observed}); decoder(id) %>;`;
    expect((await heatMapOf(sketch(name), table([0, 7]))).svg).toContain(`>${name}<`);
    const { svg } = await heatMapOf(sketch(`x, x, ${name}`), table([0, 0, 0, 7]));
    expect(svg).toContain(`>${name} = 0<`);
  },
);

test.each([
  ['<img src=x>', '&lt;img src=x&gt;'],
  [`"' + datum.x + '\\`, `"' + datum.x + '\\`],
  ['a\u2028\x01\ud800b', 'a\ufffd\ufffd\ufffdb'],
])('the text %j of a hole stays text in its heat map', async (text, drawn) => {
  const decision = { observed: [text, text, text], actions: [text] };
  const entries = [{ observed: [0, 0, 0], outcome: 0, reached: true }];
  const svg = await renderSvg(heatMap(decision, gridOver([[0, 0, 0]]), entries, []));
  // Two axes and the legend, and then the panel.
  expect(svg.split(`>${drawn}</text>`)).toHaveLength(4);
  expect(svg).toContain(`>${drawn} = 0</text>`);
});

test('a rule whose examples are unknown is drawn over digits, and may have no answer', async () => {
  const { svg, cells } = await heatMapOf(
    'int x, y, z; <% z = observe(x, y); decoder(id) %>;',
    rule('p / q'),
  );
  expect(cells).toHaveLength(100);
  expect(cells.filter((line) => line.includes('·'))).toHaveLength(10);
  expect(svg).toContain('Drawn over small values');
});

test.each([1, 2, 3, 9, 64])(
  'a huge range of %i values gives a small grid with known tuples',
  (width) => {
    const known = Array.from({ length: 5000 }, (_, at) =>
      Array.from({ length: width }, (_, position) => (at * (position + 7919) * 1009) % 2 ** 30),
    );
    const { tuples, isWhole } = gridOver(known);
    expect(isWhole).toBe(false);
    expect(tuples.length).toBeLessThanOrEqual(1024);
    const drawn = new Set(tuples.map(String));
    expect(known.filter((tuple) => drawn.has(String(tuple))).length).toBeGreaterThanOrEqual(10);
  },
);

test('an evaluation shows the accuracy at each length, and its failures', async () => {
  const examples = '%%examples few\ninput.a,output.a\n1,1\n1 2,1 2\n2 1,1 2';
  const [chart, failures] = await displaysOf(
    ['%%hncp idle\n#define N 1\nint a[N];', examples],
    '%eval --data few',
  );
  expect(chart.text).toBe('length 1: 1/1 right\nlength 2: 1/2 right');
  expect(chart.svg).toContain('>1/2</text>');
  expect(failures.text).toMatch(
    /line 5 of In\[2\]\n.*\n +expected +a = \[\*1\*, \*2\*\]\n +got +a = \[\*2\*, \*1\*\]/,
  );
});

test('a bar of 0% is empty', async () => {
  const [{ svg }] = await displaysOf(
    ['%%hncp idle\n#define N 1\nint a[N];', '%%examples few\ninput.a,output.a\n1,1\n2 1,1 2'],
    '%eval --data few',
  );
  const heights = [...svg.matchAll(/<path d="M[\d.,]+h[\d.]+v([\d.]+)h[^>]* fill="#/g)];
  expect(heights.map(([, height]) => Number(height))).toEqual([110, 0]);
});

test('a long failure is shown around its first difference, and null matches anything', () => {
  const a = [...Array(100).keys()];
  const example = { input: {}, output: { a: a.with(0, null).with(50, -1) } };
  const { data } = missesDisplay([{ index: 0, example, actual: { a } }]);
  expect(data['text/plain']).toMatch(/got +a = \[… 47 more, 47, 48, 49, \*50\*, 51, .*… 41 more\]/);
});

test("the user's words stay text in a table of failures", () => {
  const example = { input: { '<i>': 1 }, output: {} };
  const { data } = missesDisplay(Array(7).fill({ index: 0, example, fault: { message: 'a<b>c' } }));
  expect(data['text/html']).not.toMatch(/<[ib]>/);
  expect(data['text/html']).toMatch(/The first 5 of 7 failures.*a&#60;b&#62;c/s);
});
