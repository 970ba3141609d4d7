import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { evaluate, PACKAGE_FOLDER, parse, Random } from '../../kernel/index.ts';
import { add } from './add.ts';
import { sort } from './sort.ts';
import { drawExamples, sketchOf, solutionOf } from './task.ts';
import { TASKS } from './tasks.ts';

function forManyExamples(task, check) {
  fc.assert(
    fc.property(fc.integer(), fc.integer({ min: 1, max: 128 }), (seed, length) =>
      check(task.example(new Random(seed), length, 'test'), length),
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
    for (const digits of [x, y, sum]) {
      expect(digits.join(' ')).toMatch(new RegExp(`^\\d( \\d){${length - 1}}$`));
    }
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

describe.each(TASKS)('the solution of $name', (task) => {
  test('is the sketch with something in place of each hole', () => {
    const codeOf = ({ text }) => text.replace(/^\/\/.*\n/gm, '');
    const literally = (text) => text.replace(/[^\w\s]/g, '\\$&');
    const aroundHoles = codeOf(sketchOf(task)).split(/<%.*?%>;/s);
    expect(aroundHoles.length).toBeGreaterThan(1);
    expect(() => parse(sketchOf(task))).not.toThrow();
    expect(codeOf(solutionOf(task))).toMatch(
      new RegExp(`^${aroundHoles.map(literally).join('.+')}$`, 's'),
    );
  });

  test.each(['train', 'test'])('gets every %s example right', (purpose) => {
    const examples = [1, 2, 3].flatMap((seed) => drawExamples(task, purpose, seed));
    expect(evaluate(parse(solutionOf(task)), examples).correct).toBe(examples.length);
  });

  test('is right at the lengths in between', () => {
    const shortest = Math.min(...task.train.lengths);
    const count = Math.max(...task.test.lengths) - shortest;
    const lengths = Array.from({ length: count }, (_, step) => shortest + step);
    const examples = drawExamples(task, 'test', 1, { examples: count, lengths });
    expect(evaluate(parse(solutionOf(task)), examples).correct).toBe(count);
  });
});

test('the README gives the size and the lengths of every task', () => {
  const readme = readFileSync(join(PACKAGE_FOLDER, 'datasets', 'README.md'), 'utf8');
  const [first] = readme.split('\n## ');
  const rows = first
    .split('\n')
    .filter((line) => line.startsWith('| `'))
    .map((line) =>
      line
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );
  expect(rows.map((cells) => [cells[0], ...cells.slice(-3)])).toEqual(
    TASKS.map(({ name, train, test }) => [
      `\`${name}\``,
      `${train.examples}`,
      train.lengths.join(', '),
      test.lengths.join(', '),
    ]),
  );
});
