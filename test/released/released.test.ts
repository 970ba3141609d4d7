// Models, .ir files and the library's documented calls from commit d0ae91c still work as they did.
import { describe, expect, test } from '@jest/globals';
import * as hncp from '../../kernel/index.ts';
import { describeTargets, endingsOf } from '../support/exports.ts';
import { describeWith } from '../support/programs.ts';
import { BRIEFLY, CALLS, CASES, COQ_CALLS, file, observeSketch } from './observe.js';

const RESULTS = JSON.parse(file('results.json').text);
const NAMES = Object.keys(CASES);

/** A result may have gained fields since. */
function expectAsReleased(name: string, result: unknown) {
  expect(JSON.parse(JSON.stringify(result))).toMatchObject(RESULTS[name]);
}

const modelOf = (name: string) => hncp.readModel(file(`${name}.model`));

test('the models have both formats and every kind of filling, and are written as they were', () => {
  const models = NAMES.map((name) => JSON.parse(file(`${name}.model`).text));
  expect(new Set(models.map(({ format }) => format))).toEqual(new Set([1, 2]));
  const kinds = models.flatMap(({ fillings }) => fillings.map(({ kind }) => kind));
  expect(new Set(kinds)).toEqual(new Set(['rule', 'table', 'network']));
  for (const name of NAMES) expect(hncp.writeModel(modelOf(name))).toBe(file(`${name}.model`).text);
});

describe.each(NAMES)('%s', (name) => {
  const { examples, inputs } = CASES[name];
  const [{ result, globals, printed }] = RESULTS[`${name}.hncp`].runs;
  const sketch = hncp.parse(file(`${name}.hncp`));

  test.each(['hncp', 'ir'])('.%s runs, is evaluated, is explained and trains', (ending) => {
    expectAsReleased(`${name}.${ending}`, observeSketch(hncp, name, ending));
  });

  test.each(['hncp', 'ir'])('.%s reuses the model', (ending) => {
    const reuse = modelOf(name);
    const { model, explained } = hncp.train(hncp.parse(file(`${name}.${ending}`)), examples, {
      reuse,
    });
    expect([explained, model.fillings]).toEqual([examples.length, reuse.fillings]);
  });

  test('is filled', () => {
    const filled = hncp.parse(hncp.explain(sketch, { model: modelOf(name) }).sketch!);
    expect(hncp.run(filled, { input: inputs[0] })).toMatchObject({ result, globals, printed });
  });

  test('has an .ir file that fits a new model of its sketch', () => {
    const { model } = hncp.train(sketch, examples, BRIEFLY);
    expect(hncp.evaluate(hncp.parse(file(`${name}.ir`)), examples, { model }).accuracy).toBe(1);
  });

  describeTargets('exported', (to) => {
    test('ends as its run did', async () => {
      const text = `${printed && `${printed}\n`}${JSON.stringify(globals)}\n`;
      const [ending] = await endingsOf(sketch, { to, model: modelOf(name), input: inputs[0] });
      expect(ending).toEqual({ printed: text, status: result ?? 0, error: '' });
    });
  });
});

test('a model serves a sketch that has a further hole', () => {
  const program = hncp.parse(
    `int odd;\n${file('add.hncp').text}`.replace('print(sum);', 'odd = ??(sum[N]);'),
  );
  const examples = CASES.add.examples.map(({ input, output }) => ({
    input,
    output: { odd: output.sum[2] % 2 },
  }));
  const { kept, explained } = hncp.train(program, examples, { reuse: modelOf('add') });
  expect([kept.map((each) => each.function), explained]).toEqual([['addFrom'], examples.length]);
});

function testCalls(calls: Record<string, (library: typeof hncp) => unknown>) {
  test.each(Object.keys(calls))('%s', async (name) =>
    expectAsReleased(name, await calls[name](hncp)),
  );
}

describe('the library', () => testCalls(CALLS));
describeWith('coqc', 'the library with Coq', () => testCalls(COQ_CALLS));
