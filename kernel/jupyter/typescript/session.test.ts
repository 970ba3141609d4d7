import { expect, test } from '@jest/globals';
import { notebookWith, PAIRS, SORT } from '../../../test/support/notebook.ts';

const CHART = `{ title: 'Squares', mark: 'line', data: { values: [{ x: 2, y: 4 }] },
  encoding: { x: { field: 'x' }, y: { field: 'y' } } }`;

async function afterCells(...cells: string[]) {
  const { run } = await notebookWith(...cells.slice(0, -1).map((code) => `%%ts\n${code}`));
  return run(`%%ts\n${cells.at(-1)}`);
}

test.each<[string, string[], string | undefined]>([
  ['its last expression', ['const n: number = 6;\nn * 7; // so'], '42'],
  ['nothing for an assignment', ['let n; n = 1'], undefined],
  ['nothing when empty', [''], undefined],
  ['an object without parentheses', ['const a = 1\n{ b: a }'], '{ b: 1 }'],
  [
    'patterns',
    ['const { a, b: [c = 2, , ...d] } = { a: 1, b: [] }, e = 3', '[a, c, d, e]'],
    '[ 1, 2, [], 3 ]',
  ],
  ['a variable that was declared afresh', ['let n = 1', 'let n', 'typeof n'], "'undefined'"],
  ['a variable made from its old value', ['const n = 1', 'const n = n + 1; n'], '2'],
  ['a function before its definition', ['const n = f()\nfunction f() { return 1 }\nn'], '1'],
  [
    'a new function through an old caller',
    ['function f() { return 1 } function g() { return f() }', 'function f() { return 2 }', 'g()'],
    '2',
  ],
  [
    'classes, enums and exports',
    [
      'export class A { constructor(public x: number) {} }enum E { P, Q }\ninterface I {}',
      'new A(E.Q)',
    ],
    'A { x: 1 }',
  ],
  [
    'no variable of a block',
    ['{ const inner = 1 } for (let i = 0; i < 1; i++);', 'typeof inner + typeof i'],
    "'undefinedundefined'",
  ],
  ['what it awaited', ['const a = await(async () => await 2)()', 'await a * await await 3'], '6'],
  [
    'a sum over for await',
    ['let sum = 0; for await (const n of [1, 2]) sum += await n', 'sum'],
    '3',
  ],
  [
    'its own global',
    ['const Map = 1, performance = 2', 'parse("").source.name + Map'],
    "'sketch1'",
  ],
  [
    'the library under any name',
    ['import { run as go } from "hncp"; const run = 1', 'go === hncp.run'],
    'true',
  ],
  ['a run by the library', ['run(parse("int main() { return 7; }")).result'], '7'],
])('a cell gives %s', async (_, cells, result) => {
  expect(await afterCells(...cells)).toMatchObject({ result, error: undefined });
});

test.each([
  ['a mistake in the syntax', '1\nconst x: = 1', /^In\[2\]:3:1: error: unexpected token\n/],
  [
    'an unknown name',
    'type T = {\n};\n  nope',
    /^In\[2\]:4:3: error: ReferenceError: nope is not defined/,
  ],
  [
    'an earlier cell',
    '\nbreaks()',
    /^In\[1\]:3:3: error: RangeError: no\n[^]*In\[2\]:3:1: note: called from/,
  ],
  ['a line after a wait', 'await 1;\nnull.x', /^In\[2\]:3:1: error: TypeError/],
  ['a sketch', 'parse("int x = ;")', /^sketch:1:9: error: [^]*In\[2\]:2:1: note: called from/],
  [
    'a missing export',
    '\nimport { trian } from "hncp"\n1',
    /^In\[2\]:3:1: [^]*did you mean 'train'\?$/,
  ],
  ['faulty examples', 'examples.bad = [{ input: {} }]', /^In\[2\]:2:1: error: example 1: /],
  ['a faulty model', 'models.bad = {}', /^In\[2\]:2:1: error: this is not a model/],
  [
    'a faulty chart',
    'display({ mark: "nope", data: { values: [] } });\n1',
    /cannot draw this chart/,
  ],
  [
    'a part of a model',
    'models.bad = { fillings: [] }',
    /^In\[2\]:2:1: error: this is not a model/,
  ],
  [
    'a model whose parts do not fit',
    `models.bad = { learner: 'rules', seed: 1, examples: 1, explained: 1, holes: [],
       fillings: [{ kind: 'rule', rule: { kind: 'number', value: 0 } }] }`,
    /error: this is not a model/,
  ],
  ['all examples replaced', 'examples = {}', /^In\[2\]:2:1: error: 'examples' cannot be replaced/],
  ['a thrown number', 'throw 3', /^error: uncaught 3$/],
])('an error points at %s', async (_, code, expected) => {
  const { error } = await afterCells('function breaks() {\n  throw new RangeError("no");\n}', code);
  expect(error).toMatch(expected);
  expect(error).not.toMatch(/\.[jt]s:|node:/);
});

test('magics use what a cell makes, and a cell sees what magics make', async () => {
  const { run } = await notebookWith(
    `%%examples pairs\n${PAIRS}`,
    `%%ts
     sketches.sort = ${JSON.stringify(SORT)};
     examples.long = [];
     examples.long.push({ input: { a: [3, 1, 0, 2] }, output: { a: [0, 1, 2, 3] } });`,
    '%train --data pairs --json',
  );
  expect((await run('%eval sort --data long --json')).stdout).toContain('"correct":1');
  const accuracy = 'evaluate(sketches.sort, examples.pairs, { model: models.sort }).accuracy';
  expect((await run(`%%ts\n${accuracy}`)).result).toBe('1');
  expect((await run('%%ts\nObject.keys(examples.pairs[0])')).result).toBe("[ 'input', 'output' ]");
});

test('a spec is drawn, as the result or through display', async () => {
  const { result, displays } = await afterCells(
    `display({ mark: 'high' });
     const chart = ${CHART};
     for (chart.title of ['One', 'Two']) display(chart);\n${CHART}`,
  );
  expect(displays.map(({ text }) => text.split('\n')[0])).toEqual([
    "{ mark: 'high' }",
    'A chart: One',
    'A chart: Two',
  ]);
  expect(result).toMatch(/^A chart: Squares/);
});

test('an error points at its line when lines end in CRLF', async () => {
  const { run } = await notebookWith();
  const { error } = await run('%%ts\r\nconst q=1;\r\nconst w=1;\r\nnope\r\n');
  expect(error).toMatch(/^In\[1\]:4:1: .*\n {2}4 \| nope\n +\| \^{4}$/);
});

test.each([
  ['{ t, mark: "bar" }', "{ t: 1, mark: 'bar' }"],
  ['{ ...{ t }, u: 2 }', '{ t: 1, u: 2 }'],
  ['{ t: 2, u: 3 }; // so {\n/* } */', '{ t: 2, u: 3 }'],
  ['  { t }', '{ t: 1 }'],
  ['{\n  // why\n  t: t! / 2, u: [\n{ t },\n{ t }\n] }', '{ t: 0.5, u: [ { t: 1 }, { t: 1 } ] }'],
  ['{ const u = 2 } { t: await t }', '{ t: 1 }'],
  ['// { t }', undefined],
  ['{ t; }', undefined],
  ['{ if (t) { t } }', undefined],
  ['if (t)\n{ t }', undefined],
  ['function f()\n{ t }', undefined],
  ['{ t; } interface I\n{ t: number }', undefined],
  ['const u =\n{ t }', undefined],
])('braces that end a cell are an object only if they stand alone: %j', async (code, result) => {
  expect(await afterCells(`const t = 1\n${code}`)).toMatchObject({ result, error: undefined });
});

test('a declaration that hides a name of the notebook gets a warning', async () => {
  const { stderr } = await afterCells('const examples = [], other = 1');
  expect(stderr).toMatch(/^warning: .*'examples' hides .*hncp\.examples\n$/);
  expect((await afterCells('{ const examples = []; }')).stderr).toBe('');
});

test("completion and help run none of a cell's getters or proxies", async () => {
  const { notebook, run } = await notebookWith(
    `%%examples pairs\n${PAIRS}`,
    `%%ts
     let count = 0;
     const counter = { get next() { return { n: ++count } } };
     const trap = new Proxy({}, { get: () => ++count, ownKeys: () => [String(++count)] });`,
  );
  const matches = async (code: string) =>
    (await notebook.complete(`%%ts\n${code}`, code.length + 5)).matches;
  expect(await matches('counter.')).toEqual(['next']);
  expect(await matches('counter.next.')).toEqual([]);
  expect(await matches('trap.')).toEqual([]);
  expect(await matches('hncp.examples.')).toEqual(['pairs']);
  expect(await matches('process.cw')).toEqual(['cwd']);
  for (const code of ['%%ts\ncounter', '%%ts\ncounter.next', '%%ts\ntrap.n']) {
    await notebook.inspect(code, code.length, false);
  }
  expect((await run('%%ts\ncount')).result).toBe('0');
});
