import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Random } from '../../kernel/index.ts';
import { add } from './add.ts';
import { sort } from './sort.ts';
import { drawExamples } from './task.ts';
import { TASKS } from './tasks.ts';

function forManyExamples(task, check) {
  fc.assert(
    fc.property(fc.integer(), fc.integer({ min: 1, max: 128 }), (seed, length) =>
      check(task.example(new Random(seed), length), length),
    ),
  );
}

test('sort agrees with a counting sort', () => {
  forManyExamples(sort, ({ input, output }, length) => {
    const counted = [...Array(10).keys()].flatMap((digit) =>
      input.a.filter((value) => value === digit),
    );
    expect(counted).toHaveLength(length);
    expect(output).toEqual({ a: counted });
  });
});

test('add agrees with BigInt', () => {
  const valueOf = (digits) => BigInt(digits.toReversed().join(''));
  forManyExamples(add, ({ input: { x, y }, output: { sum, carry } }, length) => {
    for (const digits of [x, y, sum])
      expect(digits.join(' ')).toMatch(new RegExp(`^\\d( \\d){${length - 1}}$`));
    expect(valueOf([...sum, carry])).toBe(valueOf(x) + valueOf(y));
  });
});

test.each([
  { task: sort, examples: 272 },
  { task: add, examples: 320 },
])("$task.name trains on the paper's $examples examples of two digits", ({ task, examples }) => {
  const inputs = drawExamples(task, 'train', 1).map(({ input }) => Object.values(input));
  expect(inputs).toHaveLength(examples);
  expect(new Set(inputs.flat().map((digits) => digits.length))).toEqual(new Set([2]));
  expect(new Set(inputs.flat(2))).toEqual(new Set(Array(10).keys()));
});

describe.each(TASKS)('the examples of $name', (task) => {
  test('are the same for one seed and differ for another', () => {
    expect(drawExamples(task, 'train', 7)).toEqual(drawExamples(task, 'train', 7));
    expect(drawExamples(task, 'train', 7)).not.toEqual(drawExamples(task, 'train', 8));
  });

  test('are drawn apart for training and for testing', () => {
    expect(drawExamples(task, 'test', 7, task.train)).not.toEqual(drawExamples(task, 'train', 7));
  });
});
