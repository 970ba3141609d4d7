import { describe, expect, test } from '@jest/globals';
import { hncp } from '../../../test/support/command.ts';
import { scratchFolder } from '../../../test/support/folders.ts';
import { notebookWith } from '../../../test/support/notebook.ts';
import { evaluate } from '../../dvm/evaluate.ts';
import type { Filling, Model } from '../../dvm/model/model.ts';
import type { Example } from '../../examples/example.ts';
import { parse } from '../../language/parse.ts';
import { writeModel } from '../model-file.ts';
import { LEARNER_NAMES, train } from '../train.ts';

const PICK = 'int pick(int p, int q) { <% p = observe(p, q); decoder(choose(p, q)) %>; return p; }';
const TURN = 'int turn(int v) { <% v = observe(v); decoder(id(0..3)) %>; return v; }';
const SMALL = `int x, y, z; ${PICK} void main() { z = pick(x, y); }`;
/** The kept hole comes second in the text, and observes what the open one gives. */
const LARGE = `int x, y, z; ${TURN} ${PICK} void main() { z = pick(turn(x), y); }`;

const VALUES = [0, 1, 2, 3];
const PAIRS = VALUES.flatMap((x) => VALUES.map((y) => [x, y]));

function examplesOf(result: (x: number, y: number) => number, pairs = PAIRS): Example[] {
  return pairs.map(([x, y]) => ({ input: { x, y }, output: { z: result(x, y) } }));
}

const [small, large] = [parse(SMALL), parse(LARGE)];
const [GREATER, TURNED] = [examplesOf(Math.max), examplesOf((x, y) => Math.max(3 - x, y))];
const ruled: Model = { ...train(small, GREATER).model, verdict: 'settled' };

function tableOn(tuples: number[][]): Model {
  const table: Filling = { kind: 'table', tuples, outcomes: tuples.map(([p, q]) => Number(q > p)) };
  return { ...ruled, fillings: [table] };
}

const MODELS = {
  rule: ruled,
  table: tableOn(PAIRS),
  network: train(small, GREATER, { learner: 'network' }).model,
};

function withoutOwners(model: Model): Model {
  return { ...model, holes: model.holes.map((hole) => ({ ...hole, owner: undefined })) };
}

describe.each(LEARNER_NAMES)('the learner %s', (learner) => {
  test.each(Object.entries(MODELS))('learns around a kept %s', (kind, reuse) => {
    const { model, kept } = train(large, TURNED, { learner, reuse });
    expect(kept).toEqual([{ function: 'pick', model: 'the model', holes: [2] }]);
    expect(model.fillings[1]).toEqual({ ...reuse.fillings[0], kind });
    expect(evaluate(large, TURNED, { model }).accuracy).toBe(1);
  });

  test('has nothing to do if all is kept', () => {
    const { model, verdict } = train(small, GREATER.slice(0, 1), { learner, reuse: ruled });
    expect([verdict, model.fillings]).toEqual(['settled', ruled.fillings]);
  });
});

test('several models are drawn on, and the first that has a function counts', () => {
  const both = train(large, TURNED, { reuse: ruled }).model;
  const { kept, model } = train(large, TURNED, { reuse: [MODELS.table, both] });
  expect(kept.map((each) => [each.function, each.model])).toEqual([
    ['turn', 'model 2'],
    ['pick', 'model 1'],
  ]);
  expect(model.fillings).toEqual([both.fillings[0], MODELS.table.fillings[0]]);
});

test('a model that names no functions is matched by its text', () => {
  const renamed = parse(LARGE.replaceAll('pick', 'other'));
  const { kept, explained } = train(renamed, TURNED, { reuse: withoutOwners(ruled) });
  expect([kept[0].function, explained]).toEqual(['other', 16]);
});

test.each(Object.entries(MODELS))(
  'a %s is kept if one parameter has another name, but not two',
  (_, reuse) => {
    const text = LARGE.replace(/\bp\b/g, 'left');
    expect(() => train(parse(text.replace(/\bq\b/g, 'right')), TURNED, { reuse })).toThrow(
      'nothing of',
    );
    const renamed = parse(text);
    const { model, kept } = train(renamed, TURNED, { reuse });
    expect(kept.map((each) => each.function)).toEqual(['pick']);
    expect(evaluate(renamed, TURNED, { model }).accuracy).toBe(1);
  },
);

describe('a result of another type', () => {
  const sketchOf = (type, outcomes) =>
    parse(
      `enum level { LOW, FAIR, GOOD, TOP }; int x, y, z;
      ${type} most(int p, int q) { return ??(p, q${outcomes}); } void main() { z = most(x, y); }`,
    );
  const named = sketchOf('enum level', ', LOW..TOP');
  const { model: rule } = train(named, GREATER);
  const outcomes = PAIRS.map(([p, q]) => Math.max(p, q));
  const table: Model = { ...rule, fillings: [{ kind: 'table', tuples: PAIRS, outcomes }] };

  test.each(['int', 'char'])('is kept as %s if the outcomes are the same', (type) => {
    const plain = sketchOf(type, ', 0..3');
    for (const reuse of [rule, table]) {
      const { model } = train(plain, GREATER.slice(0, 1), { reuse });
      expect(evaluate(plain, GREATER, { model }).accuracy).toBe(1);
    }
  });

  test('is refused with both sides if they are not', () => {
    expect(() => train(sketchOf('int', ', 0..2'), GREATER, { reuse: rule })).toThrow(
      'one of 0, 1, 2, 3, and this one has observe(p, q); ?? = one of 0, 1, 2',
    );
  });

  test('is refused if the type is all that limits them', () => {
    const { model: reuse } = train(sketchOf('char', ''), GREATER);
    expect(() => train(sketchOf('int', ''), GREATER, { reuse })).toThrow('a value as char');
  });
});

const doubled = withoutOwners({
  ...ruled,
  holes: [...ruled.holes, ...ruled.holes],
  fillings: [...ruled.fillings, ...ruled.fillings],
});

test.each<[string, string, Model]>([
  ["no hole in 'other', only in 'pick'", SMALL.replaceAll('pick', 'other'), ruled],
  ["its 'pick' has the hole observe(p, q)", SMALL.replace('observe(p, q)', 'observe(q, p)'), ruled],
  ["its 'pick' has the hole observe(p, q)", SMALL.replace('int q', 'unsigned q'), ruled],
  ['this one has observe(x, q)', SMALL.replace('observe(p, q)', 'observe(x, q)'), ruled],
  [
    'this one has observe(b, a)',
    SMALL.replace('int p, int q', 'int a, int b').replace(/\bp\b/g, 'b').replace(/\bq\b/g, 'a'),
    ruled,
  ],
  ["its 'pick' has 1 hole, and this one has 2", SMALL.replace('return p', 'return ??(p)'), ruled],
  ['no hole in a function other than main', 'int x, y, z; void main() { z = ??(x, y); }', ruled],
  ['has no holes like', SMALL.replace('observe(p, q)', 'observe(p)'), withoutOwners(ruled)],
  ['in 2 places', SMALL, doubled],
  ['none of its examples reached', SMALL, tableOn([])],
  ['this is not a model', SMALL, 'm.json' as unknown as Model],
])('a useless model is refused: %s', (reason, sketch, reuse) => {
  expect(() => train(parse(sketch), GREATER, { reuse })).toThrow(reason);
});

describe('the verdict', () => {
  const gappy = tableOn(PAIRS.filter(([p, q]) => p !== 2 || q !== 1));

  test.each([
    ['alone', small, examplesOf(Math.min)],
    ['beside an open hole', large, examplesOf((x, y) => Math.min(3 - x, y))],
  ])('names a kept rule that is wrong, %s', (_, program, examples) => {
    const { verdict, causes, model } = train(program, examples, { reuse: ruled, budget: 0.04 });
    expect([verdict, model.fillings.at(-1)]).toEqual(['unexplained', ruled.fillings[0]]);
    expect(causes).toMatchObject([
      { kind: 'kept', message: expect.stringContaining("'pick' from the model is wrong") },
    ]);
  });

  test('names a kept table that has no answer for an example', () => {
    const { verdict, causes } = train(small, GREATER, { reuse: gappy });
    expect([verdict, causes[0].kind]).toEqual(['unexplained', 'kept']);
    expect(causes[0].message).toMatch(/'pick'.* stops 1 example.* no answer for p = 2, q = 1/);
  });

  test('names a kept table that will have no answer for new inputs', () => {
    const examples = examplesOf(Math.max, (gappy.fillings[0] as { tuples: number[][] }).tuples);
    const { verdict, doubts } = train(small, examples, { reuse: gappy });
    expect([verdict, doubts[0].kind]).toEqual(['open', 'unanswered']);
    expect(doubts[0].message).toMatch(/'pick'.* p = 2, q = 1/);
  });

  test('is memorised if that is so for most new inputs', () => {
    const few = VALUES.map((x) => [x, x]);
    const { verdict } = train(small, examplesOf(Math.max, few), { reuse: tableOn(few) });
    expect(verdict).toBe('memorised');
  });

  test('is no better than that of the reused model', () => {
    const { verdict, doubts } = train(small, GREATER, { reuse: { ...ruled, verdict: 'open' } });
    expect([verdict, doubts[0].kind]).toEqual(['open', 'kept']);
  });

  test('does not blame a right rule for a search that was cut short', () => {
    // One-hot values must each be learned, where the default learner soon sees the remainder.
    const pairs = Array.from({ length: 1000 }, (_, x) => [x, x % 3]);
    const examples = examplesOf((x, y) => Math.max(x % 4, y), pairs);
    const options = { reuse: ruled, learner: 'paper', budget: 0.01 } as const;
    const { verdict, causes } = train(large, examples, options);
    expect([verdict, causes.map(({ kind }) => kind)]).toEqual(['unexplained', ['search']]);
  });

  test('blames the sketch where learning afresh does not help', () => {
    const examples = examplesOf((x, y) => x + y + 9);
    const [first] = train(small, examples, { reuse: ruled, budget: 0.02 }).causes;
    expect(first.kind).not.toBe('kept');
  });
});

const linesOf = (examples: Example[]) => examples.map((each) => JSON.stringify(each)).join('\n');
const folder = scratchFolder({
  'large.hncp': LARGE,
  'turned.jsonl': linesOf(TURNED),
  'small.model': writeModel(ruled),
});

test('the command says what it kept', () => {
  const words = 'train --reuse small.model large.hncp --data turned.jsonl --out m --json'.split(
    ' ',
  );
  const { status, stdout } = hncp(words, folder);
  const kept = [{ function: 'pick', model: 'small.model', holes: [2] }];
  expect([status, JSON.parse(stdout).kept]).toEqual([0, kept]);
});

test('the magic takes a trained sketch or a file', async () => {
  const { run } = await notebookWith(
    `%%hncp small\n${SMALL}`,
    `%%hncp large\n${LARGE}`,
    `%%examples greater\n${linesOf(GREATER)}`,
  );
  const magic = `%train large --data ${folder}/turned.jsonl --reuse`;
  expect((await run(`${magic} small`)).error).toContain('make it with %train small');
  await run('%train small --data greater --json');
  expect((await run(`${magic} small`)).stdout).toContain("kept 'pick' from small: hole 2\n");
  expect((await run(`${magic} ${folder}/small.model --json`)).stdout).toContain('"explained":16');
});
