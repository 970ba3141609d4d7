import { expect, test } from '@jest/globals';
import { evaluate, parse, run, train } from '../../index.ts';

const program = parse(`int x, y, larger;
<% larger = observe(x, y); decoder(choose(0, 1)) %>;`);

const examples = [
  [0, 9],
  [9, 0],
  [4, 5],
  [5, 4],
].map(([x, y]) => ({ input: { x, y }, output: { larger: Number(x > y) } }));
const { model } = train(program, examples, { learner: 'network' });

test('a hole without a model names itself and its values', () => {
  expect(() => run(program, { input: { x: 3, y: -1 } })).toThrow(
    'hole 1 (larger) has no answer for x = 3, y = -1: there is no model',
  );
  expect(() => evaluate(program, examples)).toThrow('there is no model');
});

test('a network refuses values outside the range that it was trained on', () => {
  expect(() => run(program, { model, input: { x: 10, y: 0 } })).toThrow(
    'hole 1 (larger) has no answer for x = 10, y = 0: its network was trained on x in 0..9, y in 0..9',
  );
});

test('a network answers for an unseen tuple in its range, and says so', () => {
  expect(run(program, { model, input: { x: 5, y: 4 } }).notices).toEqual([]);
  const { globals, notices } = run(program, { model, input: { x: 8, y: 1 } });
  expect(globals.larger).toBe(1);
  expect(notices.map(({ message }) => message)).toEqual([
    expect.stringContaining('1 tuple that no example showed it, such as x = 8, y = 1'),
  ]);
});

test('a model that left examples unexplained says so whenever it is used', () => {
  const partial = { ...model, explained: 3 };
  for (const { notices } of [
    run(program, { model: partial, input: { x: 5, y: 4 } }),
    evaluate(program, examples, { model: partial }),
  ]) {
    expect(notices[0].message).toBe(
      'this model explains only 3 of the 4 examples that it was trained on',
    );
  }
});

test('an evaluation counts a wrong output and a fault as wrong, and tells them apart', () => {
  const more = [
    ...examples,
    { input: { x: 9, y: 0 }, output: { larger: 0 } },
    { input: { x: 99 }, output: { larger: 1 } },
  ];
  const { correct, accuracy, misses } = evaluate(program, more, { model });
  expect([correct, accuracy]).toEqual([4, 4 / 6]);
  expect(misses).toMatchObject([
    { index: 4, actual: { larger: 1 } },
    { index: 5, fault: { message: expect.stringContaining('x = 99') } },
  ]);
});
