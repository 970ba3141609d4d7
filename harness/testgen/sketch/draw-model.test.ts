import { expect, test } from '@jest/globals';
import { parse, readModel, run, writeModel } from '../../../kernel/index.ts';
import { drawModel } from './draw-model.ts';

const HOLE = '<% y = observe(x, i); transform(linear(3), relu()); decoder(choose(0..4)) %>;';
const SKETCH = `int x, y, z; for (int i = 0; i < 3; i++) { ${HOLE} print(y);
  <% observe(y); decoder(choose(INC(z), nop)) %>; <% observe(); decoder(manipulate(z)) %>; }`;
const SEEDS = [...Array(40).keys()];

function printedBy(text: string, seed: number, input, alwaysAnswers = false) {
  const program = parse(text);
  const model = drawModel(program, seed, { inputs: [input], alwaysAnswers });
  try {
    return run(program, { model, input }).printed;
  } catch {
    return undefined;
  }
}

test('models are of every kind, and their files open', () => {
  const models = SEEDS.map((seed) => drawModel(parse(SKETCH), seed));
  for (const model of models) expect(readModel(writeModel(model))).toEqual(model);
  const kinds = models.flatMap(({ fillings }) => fillings.map(({ kind }) => kind));
  expect(new Set(kinds)).toEqual(new Set(['rule', 'table', 'network']));
});

test('most answer, and all do when that is asked for', () => {
  const answering = (always) =>
    SEEDS.filter((seed) => printedBy(SKETCH, seed, { x: -(2 ** 31) }, always));
  expect(answering(true)).toEqual(SEEDS);
  expect(answering(false).length).toBeGreaterThan(SEEDS.length / 2);
  expect(answering(false)).not.toEqual(SEEDS);
});

test("a hole's answers survive changes elsewhere", () => {
  const alone = `int y, x; for (int i = 0; i < 3; i++) { ${HOLE} print(y); }`;
  for (const seed of SEEDS) {
    const printed = printedBy(SKETCH, seed, { x: 2 });
    if (printed) expect(printedBy(alone, seed, { x: 2 })).toBe(printed);
  }
});
