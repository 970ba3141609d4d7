import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { coqToJson } from '../../kernel/index.ts';
import { readMiniMl, withCoq } from '../../kernel/internal.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { describeWith } from '../../test/support/programs.ts';
import { figureExtraction } from '../experiments/figure-extraction.ts';
import { feasibleOf } from '../results/measured.ts';
import { drawLists, INPUTS, TELLING_PAIR } from './inputs.ts';
import { FOLDER, programFiles } from './programs.ts';
import { runCapped, runToEnd, versionOf } from './python.ts';
import { CONTENDERS } from './trial.ts';

const read = (name) => readFileSync(join(FOLDER, name), 'utf8');

/** From the specification, with no merging. */
function differenceOf([lefts, rights]) {
  const [onLeft, onRight] = [new Set(lefts), new Set(rights)];
  return [...new Set([...lefts, ...rights])]
    .sort((first, second) => first - second)
    .map((item) => [Number(onRight.has(item)) - Number(onLeft.has(item)), item]);
}

/** A program with each variable as its distance from the one that was bound last. */
function shapeOf(node, scope: string[] = []) {
  if (typeof node !== 'object' || node instanceof Map) return node;
  if (Array.isArray(node)) return node.map((each) => shapeOf(each, scope));
  if (node.kind === 'local') return scope.indexOf(node.name);
  if (node.kind === 'let') {
    return [shapeOf(node.value, scope), shapeOf(node.body, [node.name, ...scope])];
  }
  const bound = node.body && (node.variables ?? node.parameters);
  if (bound) return [node.tag, bound.length, shapeOf(node.body, [...bound, ...scope])];
  return Object.entries(node).map(([key, value]) => [key, shapeOf(value, scope)]);
}

test.each(INPUTS)('the lists of $input increase, and leave no number out', ({ left, right }) => {
  const lists = drawLists(left, right, 1);
  expect(lists.map(({ length }) => length)).toEqual([left, right]);
  expect(lists.flatMap((list) => list.filter((item, at) => item <= list[at - 1]))).toEqual([]);
  expect(differenceOf(lists).filter(([, item], at) => item !== at)).toEqual([]);
});

describeWith('coqc', 'Difference.v', () => {
  test('gives the committed JSON, but for the names that each version of Coq makes up', async () => {
    const json = await coqToJson(read('Difference.v'));
    const [fresh, committed] = [json, read('difference.json')].map((each) => readMiniMl(each));
    expect(fresh.annotations).toEqual(committed.annotations);
    expect(shapeOf(fresh)).toEqual(shapeOf(committed));
  }, 60_000);

  test('proves the order and the eight properties, and assumes nothing', async () => {
    const theorems = read('Difference.v').match(/(?<=Theorem )\w+/g);
    const questions = theorems.map((name) => `Print Assumptions ${name}.\n`).join('');
    const source = { name: 'Asked.v', text: read('Difference.v') + questions };
    const stdout = await withCoq({}, (coq) => coq.compile('Asked', source));
    expect(stdout).toBe('Closed under the global context\n'.repeat(9));
  }, 60_000);
});

describeWith('python3', 'stored sizes', () => {
  test('are repeated only under their own release of Python', () => {
    const here = versionOf('python3').replace(/\.\d+$/, '');
    const repeating = (python) =>
      feasibleOf([figureExtraction], new Map([[figureExtraction, { versions: { python } }]]));
    expect(repeating(`${here}.999`)).toEqual({ feasible: [figureExtraction], notices: [] });
    expect(repeating('2.7.18')).toMatchObject({
      feasible: [],
      notices: [{ message: expect.stringContaining(`Python 2.7, and python3 is ${here}`) }],
    });
  });
});

describeWith('python3', 'the list differences', () => {
  let folder;
  beforeAll(() => {
    folder = scratchFolder(programFiles());
  });
  const outputOf = async (program, lists) => (await runToEnd(folder, program, lists)).output;

  test.each(CONTENDERS)('%s meets the specification', async (program) => {
    const drawn = drawLists(40, 50, 2);
    for (const lists of [drawn, drawn.toReversed(), [[], [0, 5]], [[0, 5], []]]) {
      expect(await outputOf(program, lists)).toEqual(differenceOf(lists));
    }
  });

  describe('faulty', () => {
    test.each([
      ['empty lists', [], []],
      ['equal lists', [1, 2, 3], [1, 2, 3]],
      ['an item added', [1, 3], [1, 2, 3]],
      ['an item removed', [1, 2, 3], [1, 3]],
      ['the last item changed', [1, 2], [1, 3]],
      ["the paper's own example", [0, 1], [1, 2]],
      ['lists that lie apart', [1, 2], [3, 4]],
    ])('passes a unit test on %s', async (_, ...lists) => {
      expect(await outputOf('faulty', lists)).toEqual(differenceOf(lists));
    });

    test('is exposed by the proved program on the smallest input', async () => {
      const lists = drawLists(INPUTS[0].left, INPUTS[0].right, 1);
      expect(await outputOf('faulty', lists)).not.toEqual(await outputOf('hncp-extract', lists));
    });

    test('drops (1, 3) on [1,2,4] and [1,3,4]', async () => {
      const proved = await outputOf('hncp-extract', TELLING_PAIR);
      expect(proved[2]).toEqual([1, 3]);
      expect(await outputOf('faulty', TELLING_PAIR)).toEqual(proved.toSpliced(2, 1));
    });
  });

  test.each([
    ['memory', 'structural', { mebibytes: 48, seconds: 60 }],
    ['time', 'remedy', { mebibytes: 512, seconds: 1 }],
  ])('a run is stopped at its cap on %s', async (exceeded, program, caps) => {
    const lists = drawLists(50_000, 50_000, 1);
    expect(await runCapped(folder, program, lists, caps)).toEqual({ exceeded });
  });

  test('memory counts the output, and not the process that started the run', async () => {
    const { costs, output } = await runToEnd(folder, 'hand-written', drawLists(20_000, 20_000, 1));
    // A pair takes 56 bytes.
    expect(1024 * (costs.peak - costs.loaded)).toBeGreaterThan(40 * output.length);
    expect(1024 * costs.peak).toBeLessThan(process.memoryUsage.rss() / 2);
  });

  test('the structural extraction needs little memory if its numbers share their tails', async () => {
    const files = programFiles();
    const sharing = `${files['structural_boundary.py']}
chain = [O_()]
def to_nat(number):
    while len(chain) <= number:
        chain.append(S(chain[-1]))
    return chain[number]
`;
    const lists = drawLists(1500, 1500, 1);
    const apart = await runToEnd(folder, 'structural', lists);
    const shared = await runToEnd(
      scratchFolder({ ...files, 'structural_boundary.py': sharing }),
      'structural',
      lists,
    );
    expect(shared.output).toEqual(apart.output);
    expect(shared.costs.peak).toBeLessThan(apart.costs.peak / 5);
  });

  test('a program that breaks is an error, and not a measurement', async () => {
    const broken = scratchFolder({ ...programFiles(), 'remedy.py': 'difference = len' });
    await expect(runToEnd(broken, 'remedy', TELLING_PAIR)).rejects.toThrow(/remedy.*TypeError/);
  });
});
