import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { harness, hncp } from '../../test/support/command.ts';
import { scratchFolder, visibleIn } from '../../test/support/folders.ts';

const spec = '(program (func (input (int 2) (double 1)) (const (for 1 (if 1)))) (holes 2))';

function testgen(words) {
  const folder = scratchFolder({ spec });
  const done = harness(['testgen', 'spec', '--out', 'out', ...words.split(' ')], folder);
  const read = (path) => readFileSync(join(folder, 'out', path), 'utf8');
  return { ...done, folder, read, list: () => visibleIn(join(folder, 'out')) };
}

test('a seed gives the same bytes alone and in a series, and another seed gives others', () => {
  const [alone, series] = [testgen('--seed 8'), testgen('--seed 7 --count 2')];
  expect(alone.list()).toEqual(['derivative.c', 'program.c']);
  for (const file of alone.list()) {
    expect(series.read(`seed-8/${file}`)).toBe(alone.read(file));
    expect(series.read(`seed-7/${file}`)).not.toBe(alone.read(file));
  }
});

test('--all-nestings writes each nesting once', () => {
  const { list, read } = testgen('--all-nestings');
  const nestings = list().map((name) => {
    const [body] = /^double f1\(.*?^}/ms.exec(read(`${name}/program.c`));
    const openings = [...body.matchAll(/^( +)(for|while|do|if|switch) .*{$/gm)];
    expect(openings.map(([, indent]) => indent.length / 4)).toEqual(
      openings.map((_, at) => at + 1),
    );
    return openings.map((opening) => opening[2]).join('-');
  });
  expect(nestings).toEqual(list());
  expect(nestings).toHaveLength(5 + 5 * 5);
});

test('a sketch has its holes, and examples that its solution meets and a learner can', () => {
  const { folder, read } = testgen('--language hncp');
  expect(read('sketch.hncp').match(/<%|\?\?/g)).toHaveLength(2);
  const run = (line) =>
    JSON.parse(hncp([...line.split(' '), '--json'], join(folder, 'out')).stdout);
  expect(run('eval solution.hncp --data test.jsonl')).toMatchObject({ examples: 16, correct: 16 });
  expect(run('train sketch.hncp --data train.jsonl --out model.json')).toMatchObject({
    explained: 48,
  });
});

test.each([
  ['--seed 1.5', '--seed takes a whole number from 0 to 2,147,483,647'],
  ['--count 0', '--count takes a whole number from 1 to 100,000'],
  ['--all-nestings 6', '--all-nestings takes a whole number from 1 to 5'],
])('%s is wrong usage, and nothing is written', (words, message) => {
  const { status, stderr, folder } = testgen(words);
  expect({ status, stderr }).toEqual({ status: 2, stderr: `error: ${message}\n` });
  expect(readdirSync(folder)).toEqual(['spec']);
});
