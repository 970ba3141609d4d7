import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { hncp } from '../../test/support/command.ts';
import { describeTargets, endingsOf } from '../../test/support/exports.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { modelOf, rule, table } from '../../test/support/models.ts';
import { notebookWith, PAIRS, SORT } from '../../test/support/notebook.ts';
import * as library from '../index.ts';

const sketch = 'int x, y;\n<% y = observe(x); decoder(id) %>;\n';
const program = library.parse(sketch);
const model = modelOf(program, rule('p * 2'));
const folder = scratchFolder({
  'double.hncp': sketch,
  'model.json': library.writeModel(model),
  'partial.json': library.writeModel({ ...model, explained: 1 }),
  'empty.ir': hncp(['compile', 'empty.hncp'], scratchFolder({ 'empty.hncp': '' })).stdout,
});
const run = (line) => hncp(line.split(' '), folder);
const contentOf = (name) => readFileSync(join(folder, name), 'utf8');

test('explain prints the rules and the filled sketch, which --out writes', () => {
  const filled = 'int x, y;\ny = x * 2;\n';
  expect(run('explain double.hncp --model model.json').stdout).toBe(
    `hole 1 (y), line 2: a rule\n    y = x * 2;\n\nThe sketch, filled:\n\n${filled}`,
  );
  const { stdout } = run('explain double.hncp --model model.json --out filled.hncp --json');
  expect(JSON.parse(stdout)).toMatchObject({ holes: [{ rule: 'y = x * 2;' }], sketch: filled });
  expect(contentOf('filled.hncp')).toBe(filled);
});

test('export prints what the library gives, or writes it', () => {
  const flags = '--model model.json --to c --input {"x":4} --print-globals --unchecked';
  const options = { model, to: 'c', input: { x: 4 }, printGlobals: true, unchecked: true };
  const { text } = library.export(library.parse({ name: 'double.hncp', text: sketch }), options);
  expect(run(`export double.hncp ${flags}`)).toMatchObject({ status: 0, stdout: text, stderr: '' });
  expect(run(`export double.hncp ${flags} --out double.c`)).toMatchObject({
    status: 0,
    stdout: '',
  });
  expect(contentOf('double.c')).toBe(text);
});

test('a model that left examples unexplained says so, also in the exported file', () => {
  const { stdout, stderr } = run('export double.hncp --model partial.json --to python');
  for (const text of [stdout, stderr]) expect(text).toContain('only 1 of the 4 examples');
});

test("both are magics, which use the sketch's latest model", async () => {
  const cells = [`%%hncp sort\n${SORT}`, `%%examples pairs\n${PAIRS}`, '%train --data pairs'];
  const { run: runCell } = await notebookWith(...cells);
  expect(JSON.parse((await runCell('%explain --json')).stdout).sketch).toContain('swap(');
  await runCell(`%export sort --to python --out ${join(folder, 'sort.py')}`);
  expect(contentOf('sort.py')).toContain('def run(**inputs):');
});

test.each([
  ['export double.hncp --model model.json --to c --out model.json', 1, 'would destroy it'],
  ['explain double.hncp --model model.json --out double.hncp', 1, 'would destroy it'],
  ['export double.hncp --to c', 1, 'there is no model'],
  ['export double.hncp --model model.json --to python --input {"z":1}', 1, "'z' is not a global"],
  ['export empty.ir --to c', 1, 'only a sketch can be exported'],
  ['export double.hncp --to rust', 2, 'c or python'],
])('%s is refused', (line, status, message) => {
  expect(run(line)).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) });
});

describeTargets("the user's text", (to) => {
  test.each(['a\nprint(1)\r"""*/.hncp', 'coding: nothing ??/'])('stays text: %j', async (name) => {
    const text = "// coding: none\nint x; <% x = observe('\"' % '\\\\', '%'); decoder(id) %>;";
    const quoting = library.parse({ name, text });
    for (const ending of await endingsOf(quoting, {
      to,
      model: modelOf(quoting, table([0, 0, 0])),
    })) {
      const error = expect.stringContaining(`for '"' % '\\\\' = 34, '%' = 37:`);
      expect(ending).toEqual({ printed: '', status: 1, error });
    }
  });
});
