import { describe, expect, test } from '@jest/globals';
import { examplesOf, TASKS } from '../../../test/support/sketches.ts';
import { evaluate, explain, parse, readModel, run, train, writeModel } from '../../index.ts';
import { printDecision } from '../../targets/explain/print-decision.ts';

function trained(program, examples, budget = 0.02) {
  const { model } = train(program, examples, { learner: 'paper', budget });
  return readModel(writeModel(model));
}

test("the sketch's layers follow the encoder as they are written", () => {
  const program = parse(`int x, y;
    <% y = observe(x); transform(linear(30), relu(), linear(7)); decoder(choose(0..2)) %>;`);
  const [{ network }] = trained(program, [{ input: { x: 1 }, output: { y: 2 } }]).fillings;
  const shape = network.layers.map((layer) => layer.bias?.length ?? layer.kind);
  expect(shape.slice(1)).toEqual(['tanh', 30, 'relu', 7, 3]);
});

test('it knows the values only as names: renaming them renames the units and nothing else', () => {
  const program = parse('int x, y; <% y = observe(x); decoder(choose(0, 1)) %>;');
  const [near, far] = [
    [0, 1, 3],
    [-900, 17, 2_000_000_000],
  ].map((values) => {
    const examples = values.map((x, at) => ({ input: { x }, output: { y: at % 2 } }));
    return trained(program, examples).fillings[0].network;
  });
  expect(far.values).toEqual([-900, 17, 2_000_000_000]);
  expect(far.layers).toEqual(near.layers);
  expect(far.embeddings).toEqual(near.embeddings);
});

test('it orders pairs that the examples show only the other way round', () => {
  const task = TASKS['a bare swap and nop'];
  const program = parse(task.sketch);
  const all = examplesOf(task, 1000, 2);
  const isHeldOut = ({ input: { a } }) => ['3,4', '7,6', '1,0'].includes(a.join());
  const model = trained(
    program,
    all.filter((example) => !isHeldOut(example)),
    0.1,
  );
  expect(evaluate(program, all.filter(isHeldOut), { model }).accuracy).toBe(1);
});

describe('with values far apart', () => {
  const program = parse('int x, y, z; <% z = observe(x, y); decoder(choose(0, 1)) %>;');
  const model = trained(
    program,
    [
      [-2, 0],
      [1, -2],
      [1, 1],
    ].map(([x, y]) => ({ input: { x, y }, output: { z: Number(x > y) } })),
  );

  test('a value without a unit is refused, and a new tuple of known values is noted', () => {
    expect(() => run(program, { model, input: { x: -1, y: 0 } })).toThrow(
      /hole 1 \(z\) has no answer for x = -1, y = 0: .* one-hot unit/,
    );
    const { notices } = run(program, { model, input: { x: -2, y: 1 } });
    expect(notices.at(-1).message).toContain('1 tuple that no example showed it');
  });

  test('explain tells guesses from gaps', () => {
    const { holes, notices } = explain(program, { model });
    const gaps = holes[0].entries.filter(({ outcome }) => outcome === null);
    expect(gaps).toEqual(holes[0].entries.filter(({ observed }) => observed.includes(-1)));
    expect(printDecision(holes[0]).slice(-2)).toEqual([
      expect.stringContaining('? no example reached'),
      expect.stringContaining('. no example showed'),
    ]);
    expect(notices.at(-1).message).toContain('also answers for 6 tuples');
  });
});

test('a value that only wrong choices lead to keeps no unit, nor does a hole that is not reached', () => {
  const program = parse(`int x, y, z;
    <% x = observe(); decoder(choose(1, 5, 9)) %>;
    <% y = observe(x); decoder(choose(0, 1)) %>;
    if (x == 5) <% z = observe(x); decoder(choose(0, 1)) %>;`);
  const model = trained(program, [{ input: {}, output: { x: 9, y: 1 } }]);
  expect(model.fillings.map(({ network }) => network.values)).toEqual([[], [9], []]);
  expect(run(program, { model }).globals).toEqual({ x: 9, y: 1, z: 0 });
});

test('a hole that observes too many values is refused', () => {
  const program = parse(`int y;
    for (int i = 0; i < 5000; i += 4) <% y = observe(i, i + 1, i + 2, i + 3); decoder(choose(0, 1)) %>;`);
  expect(() => trained(program, [{ input: {}, output: { y: 1 } }])).toThrow(
    'more than 4,096 different values',
  );
});
