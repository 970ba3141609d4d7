import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { scratchFolder } from '../../../test/support/folders.ts';
import { notebookWith, PAIRS, SORT } from '../../../test/support/notebook.ts';
import { COMMANDS } from '../../commands/commands.ts';
import { escaped, wordsOf } from './words.ts';

const UNTRAINED = [`%%hncp sort\n${SORT}`, `%%examples pairs\n${PAIRS}`];
const TRAINED = [...UNTRAINED, '%train sort --data pairs'];
const INPUT = `--input '{"a": [3, 0, 2, 1]}'`;
const SORTED = '{"a":[0,1,2,3]}\nmain returned 0\n';

test.each([
  [`%run 'my sketch' "a b"`, ['%run', 'my sketch', 'a b']],
  [`%run --input '{"a": 1}'`, ['%run', '--input', '{"a": 1}']],
  [`%run --input "{\\"a\\": 1}"`, ['%run', '--input', '{"a": 1}']],
  [`%run --input {"a": [3, 1]} x`, ['%run', '--input', '{"a": [3, 1]}', 'x']],
  [`%run --input={"a": 1}`, ['%run', '--input={"a": 1}']],
  ['%run x \\\n  --json', ['%run', 'x', '--json']],
  ['%run {"a":[1,2],"b":{"c":"}"}} x', ['%run', '{"a":[1,2],"b":{"c":"}"}}', 'x']],
  ['%run --input {"a": [1, 0]', ['%run', '--input', '{"a": [1, 0]']],
  [`%run x // it's {\n  --json // too`, ['%run', 'x', '--json']],
  [`%run a//b '// c' {"d": " //"}`, ['%run', 'a//b', '// c', '{"d": " //"}']],
  [String.raw`%run C:\new\a.hncp ..\b .\c\ d\e`, ['%run', 'C:\\new\\a.hncp', '..\\b', '.\\c d\\e']],
  [String.raw`%run "C:\my files\a" 'b\c' a\\b`, ['%run', 'C:\\my files\\a', 'b\\c', 'a\\b']],
  [
    String.raw`%run \\pc\a --x=\\pc\a "\\pc\a"`,
    ['%run', '\\\\pc\\a', '--x=\\\\pc\\a', '\\\\pc\\a'],
  ],
  ['%run \\\\\\\\pc C:\\{id}\\c$\\$n out\\', ['%run', '\\\\pc', 'C:\\{id}\\c$\\-2', 'out\\']],
  ['%run $s "<$s>" ${n}x $a \'$s\'', ['%run', `it's "$n"`, `<it's "$n">`, '-2x', '[1,2]', '$s']],
  ['%run {"a": $a, "$n": $s} // $none', ['%run', `{"a": [1,2], "$n": "it's \\"$n\\""}`]],
])('%s is split into words', (line, words) => {
  const values = { n: -2, a: [1, 2], s: `it's "$n"` };
  expect(wordsOf(line, (name) => values[name])).toEqual(words);
});

test('an escaped text is one word again', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a= \t\\\'"${}'), minLength: 1 });
  fc.assert(
    fc.property(text, (word) => {
      expect(wordsOf(`%run ./${escaped(word)}`, () => null)).toEqual(['%run', `./${word}`]);
    }),
    { numRuns: 1000 },
  );
});

test.each(['//| echo: false\n//| label: a\n', '\n#| echo: false\r\n', '// | echo: false\n\n'])(
  'the options %j stop no kind of cell, and move no error',
  async (options) => {
    const cells = [...TRAINED, 'val n = 2', 'int m = 3 * n;', '%%coq t\nCheck 1.'];
    const { notebook, run } = await notebookWith(...cells.map((code) => options + code));
    expect((await run(`${options}%run ${INPUT}`)).stdout).toBe(SORTED);
    expect((await run(`${options}%%ts\n1 + 1`)).result).toBe('2');
    expect((await run(`${options}m`)).result).toBe('6');
    expect((await run(`${options}%%hncp x\nint a = b;`)).error).toMatch(/^In\[\d+\]:4:9: /);
    const typed = `${options}%%ts\nMath.flo`;
    expect((await notebook.complete(typed, typed.length)).matches).toEqual(['floor']);
  },
);

test('a sketch is trained, evaluated and run by name', async () => {
  const { run } = await notebookWith(...UNTRAINED);
  const { stdout, displays } = await run('%train sort --data pairs');
  expect(stdout).toMatch(/^explained 16 of 16 examples/);
  expect(displays.filter(({ isUpdate }) => !isUpdate)).toEqual([displays[0]]);
  expect(displays.at(-1)).toMatchObject({
    id: displays[0].id,
    text: expect.stringContaining('100%'),
  });
  expect((await run('%eval sort --data pairs')).stdout).toContain('16 of 16');
  expect((await run(`%run sort ${INPUT}`)).stdout).toBe(SORTED);
  expect(JSON.parse((await run(`%run sort ${INPUT} --json`)).stdout)).toMatchObject({
    globals: { a: [0, 1, 2, 3] },
  });
});

test('a cell with holes is the latest sketch, apart from the running program', async () => {
  const { run } = await notebookWith('int a = 7;', ...UNTRAINED, SORT);
  const { stdout } = await run(`// both\n%train --data pairs\n%run\n  ${INPUT}`);
  expect(stdout).toContain(SORTED);
  expect((await run(`%run sort ${INPUT}`)).error).toContain('no model');
  expect((await run('a')).result).toBe('7');
});

test('a named sketch runs only when asked', async () => {
  const { run } = await notebookWith();
  expect((await run("%%hncp one\nint x = 1; putchar('!');")).stdout).not.toContain('!');
  expect((await run('%run')).stdout).toBe('!\n{"x":1}\n');
  expect((await run('%compile --emit syntax')).stdout).toContain('putchar');
});

test('a sketch keeps its model for as long as it fits', async () => {
  const { run } = await notebookWith(...TRAINED);
  expect((await run(`%%hncp sort\n// edited\n${SORT}`)).stdout).toContain('still fits');
  expect((await run(`%run ${INPUT}`)).stdout).toBe(SORTED);
  const changed = SORT.replace('observe(a[i], ', 'observe(');
  expect((await run(`%%hncp sort\n${changed}`)).stdout).toContain('no longer fits');
  expect((await run(`%run ${INPUT}`)).error).toContain('no model');
  expect((await run(`%run ${INPUT} --model sort`)).error).toContain('is for another sketch');
});

test('failed cells and an interrupted training change nothing', async () => {
  const reversed = '%%examples reversed\ninput.a,output.a\n0 1,1 0';
  const { run } = await notebookWith(...TRAINED, reversed);
  expect((await run('%%hncp sort\nint a[')).error).toContain('In[5]:2:');
  expect((await run('%%examples pairs\ninput.a,output.a\n1 2,1 2,3')).error).toContain('In[6]:3:');
  expect((await run('%train --data reversed', 1)).error).toContain('Interrupted');
  expect((await run('%eval --data pairs')).stdout).toContain('16 of 16');
});

test('a model can be given a name of its own', async () => {
  const { run } = await notebookWith(...UNTRAINED, '%train --data pairs --out good', SORT);
  expect((await run(`%run ${INPUT} --model good`)).stdout).toContain(SORTED);
});

test("a model cannot take another sketch's name", async () => {
  const { run } = await notebookWith(...TRAINED, `%%hncp other\n${SORT}`);
  expect((await run('%train other --data pairs --out sort')).error).toContain('another sketch');
  expect((await run('%train other --data pairs --out other')).error).toBeUndefined();
});

test('a magic without a name says which of several sketches it takes', async () => {
  const { run } = await notebookWith(...TRAINED, '%%hncp other // a comment\nint x;');
  expect((await run('%run')).stdout).toBe(`using the latest sketch, 'other'\n{"x":0}\n`);
  expect((await run('%run other // go')).stdout).toBe('{"x":0}\n');
  expect(JSON.parse((await run('%run --json')).stdout)).toHaveProperty('globals');
});

test('a new sketch without a name is not told of the model of the one before', async () => {
  const { run } = await notebookWith(SORT, UNTRAINED[1], '%train --data pairs');
  expect((await run(SORT)).stdout).toContain('still fits');
  expect((await run(SORT.replace('observe(a[i], ', 'observe('))).stdout).toBe(
    'a sketch with 1 hole\n',
  );
});

test('a path stands where a name does', async () => {
  const folder = scratchFolder({ 'sort.hncp': SORT, 'pairs.csv': PAIRS });
  const [sketch, data, model] = ['sort.hncp', 'pairs.csv', 'sort.json'].map(
    (name) => `'${join(folder, name)}'`,
  );
  const { run } = await notebookWith(SORT, `%train ${sketch} --data ${data} --out ${model}`);
  expect(JSON.parse(readFileSync(join(folder, 'sort.json'), 'utf8'))).toHaveProperty('format');
  expect((await run(`%run ${sketch} ${INPUT}`)).stdout).toBe(SORTED);
  const respelt = `'${folder}/./sort.hncp'`;
  expect((await run(`%run ${respelt} ${INPUT}`)).stdout).toBe(SORTED);
  expect((await run(`%run ${INPUT} --model ${respelt}`)).stdout).toBe(SORTED);
  expect((await run(`%run ${INPUT} --model ${model}`)).stdout).toBe(SORTED);
  expect((await run(`%train --data ${data} --out ${data}`)).error).toContain('would destroy it');
});

test.each(COMMANDS.map(({ name }) => `%${name}`))('%s has help', async (magic) => {
  const { run } = await notebookWith();
  expect((await run(`${magic} --help`)).stdout).toMatch(new RegExp(`^${magic}`));
});

test("a magic's help speaks of the notebook's things", async () => {
  const { run } = await notebookWith();
  const helpOn = async (name: string) => (await run(`%help ${name}`)).stdout.replace(/\s+/g, ' ');
  for (const { name } of COMMANDS) expect(await helpOn(name)).toMatch(/NAME: [^.]*%%(hncp|coq)/);
  expect(await helpOn('train')).toMatch(/--data [^[]*%%examples.*--out A name for the model/);
  expect(await helpOn('run')).toMatch(/--model [^[]*the sketch's latest/);
  expect(await helpOn('prove')).toMatch(/--theorem [^[]*%%coq/);
  expect(await helpOn('run')).not.toContain('.ir');
});

test.each([
  ['%%hncp other\nprint(total);', "'total' belongs to the plain cells"],
  ['%%hncp other\nint b[SIZE];', "'SIZE' belongs to the plain cells"],
  ['int twice(int);\nint x; <% observe(twice(x)); decoder(manipulate(x)) %>;', "'twice' belongs"],
  ['%%hncp other\nprint(seed);', 'through --input'],
  ['a[0]', "'a' belongs to the sketch 'sort'"],
  ['int b[N];', "'N' belongs to the sketch 'sort'"],
  ['main()', "'main' belongs to the sketch 'sort'"],
  ['sort()', 'run it with %run sort'],
  ['int lost; last', "did you mean 'lost'?"],
])('%j is told what is separate from it', async (code, hint) => {
  const plain = '#define SIZE 2\nint total; int twice(int n) { return 2 * n; }';
  const { run } = await notebookWith(plain, 'val seed = 1', ...UNTRAINED);
  expect((await run(code)).error).toContain(hint);
});

test('%help lists every cell and magic, and explains each', async () => {
  const { run } = await notebookWith();
  const { stdout } = await run('%help');
  for (const magic of [
    '%%hncp',
    '%%examples',
    '%%ts',
    '%help',
    ...COMMANDS.map(({ name }) => `%${name}`),
  ]) {
    expect(stdout).toContain(`\n  ${magic} `);
    expect((await run(`%help ${magic}`)).stdout).toMatch(new RegExp(`^${magic}`));
  }
  expect((await run('%help train')).stdout).toContain('--seed');
  expect((await run('%help permute')).stdout).toContain('orderings');
});

test.each([
  ['%help trian', "did you mean '%train'?"],
  ['%%ts x', 'takes no name'],
  ['%%ts const a=1', 'the code goes on the next line'],
  ['int x;\n%run sort --input {"a": [1]}', 'need a cell of their own'],
  ['/* first */\n%run sort', 'need a cell of their own'],
  ['/* first */ %run sort', 'need a cell of their own'],
  [`%%hncp x\n${SORT}\n%train --data pairs`, 'need a cell of their own'],
  ['/* first */\n%%hncp x', 'must be the first line'],
  ['int total;\n1\n%totl', "did you mean 'total'?"],
  ['%trian', "did you mean '%train'?"],
  ['%%exampels x', "did you mean '%%examples'?"],
  ['%hncp', "did you mean '%%hncp'?"],
  ['%matplotlib', '%help lists the magics'],
  ['// first\n%%hncp x', 'must be the first line'],
  ['%%hncp int x;', 'takes one name'],
  ['%%hncp --help', 'takes one name'],
  ['%%examples\n[]', 'need a name'],
  ['%run srot', "did you mean 'sort'?"],
  ['%run missing.hncp', 'cannot read missing.hncp'],
  ['%eval --data other', '%%examples other'],
  ['%run --model other', "there is no model 'other'"],
  ['%run --inptu 1', "did you mean '--input'?"],
  ['%train sort', '--data is missing, and the sketch has no property'],
  ['%eval --data other', "the notebook has 'pairs'"],
  ['%eval --data pairs.csv', "did you mean 'pairs'?"],
  ['%train pairs --data pairs', "'pairs' is a set of examples, which goes after --data"],
  ['%train --data sort', "'sort' is a sketch, which goes right after the magic"],
  ['%run --model sort', '%train sort'],
  ['%run', 'with %train sort --data pairs'],
  ['%export --to c', 'with %train sort --data pairs'],
  ['%extract', '%%coq cell'],
  ['%prove', '%%coq NAME'],
  ['%eval', 'see %eval --help'],
  [`%run --input '{"a": 1}`, 'quote as in a shell'],
])('%j is refused', async (code, message) => {
  const { run } = await notebookWith(...UNTRAINED);
  expect((await run(code)).error).toContain(message);
});

test('a magic before any sketch says how to define one', async () => {
  const { run } = await notebookWith();
  expect((await run('%run')).error).toContain('%%hncp NAME');
});

test("a fault under %train and %eval shows the sketch's line", async () => {
  const { run } = await notebookWith(
    '%%hncp share\nint n, big;\n<% big = observe(60 / n); decoder(choose(0, 1)) %>;',
    '%%examples few\ninput.n,output.big\n0,1\n1,1\n2,0\n3,0',
  );
  for (const magic of ['%train --data few --budget 0.01', '%eval --data few']) {
    expect((await run(magic)).stderr).toMatch(/division by zero\n.*observe\(60 \/ n\).*\n +\| +\^/);
  }
});
