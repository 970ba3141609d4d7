import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parse, Random, readExamples } from '../../index.ts';
import { Binder, declaredOutcomes, ExactEngine } from '../../internal.ts';
import { mayBe } from './possible.ts';
import { prove } from './proofs.ts';
import { Surveyor } from './survey.ts';

const ignore = (): void => undefined;

test('nothing is proven against examples that some filling gives', () => {
  const hole = fc
    .tuple(
      fc.subarray(['x', 'y', 'a[i]', 'i'], { maxLength: 2 }),
      fc.constantFrom(
        ['x =', 'choose(0..2)'],
        ['a[i] =', 'id'],
        ['a[x] =', 'choose(x, y, 7)'],
        ['y =', 'choose(-1, 1)'],
        ['', 'choose(INC(x), swap(x, y), nop)'],
        ['', 'manipulate(x: 0..1, y)'],
      ),
    )
    .map(([seen, [target, decoder]]) => `<% ${target} observe(${seen}); decoder(${decoder}) %>;`);
  const plain = fc.constantFrom(
    'if (x) y += a[i]; else a[i] = y;',
    'y = a[x] / (y + 1);',
    'while (x > 0) { x--; y = !y; }',
    'if (y > x) break;',
    'y = twice(x);',
    'assert(x != 2);',
    '{ int b[2]; b[x & 1] = y; a[i] = b[0]; }',
    '{ int *p = x ? &y : a; *p += i + 1; }',
    '{ int b[4] = {5}; int *p = y ? b : a + 1; add(p + x, 3); y = b[0] + p[1]; }',
    '{ int *p = a; while (p < a + x) *p++ = y; }',
    'add(a + (??(y) & 1), ??(x, 0..2));',
    'y = (unsigned char) ??(x);',
  );
  let finished = 0;
  fc.assert(
    fc.property(
      hole,
      fc.array(fc.oneof(hole, plain), { maxLength: 3 }),
      fc.nat(),
      (first, rest, seed) => {
        const { executable } = parse(`int x, y, a[3];
        int twice(int n) { return n <= 0 || n > 4 ? 0 : 2 + twice(n - 1); }
        void add(int *to, int n) { int own[2] = {n}; int *from = own; *to += *from; }
        for (int i = 0; i < 3; i++) { ${first} ${rest.join(' ')} }`);
        const [binder, engine] = [new Binder(executable), new ExactEngine(executable)];
        const random = new Random(seed);
        const table = new Map<string, number>();
        const policy = (decision: number, observed: Int32Array): number => {
          const { hole, shape } = executable.decisions[decision];
          const key = `${decision} ${observed.slice(0, hole.observed.length).join()}`;
          if (!table.has(key)) table.set(key, random.pick(declaredOutcomes(shape) ?? [0, 1, 2]));
          return table.get(key)!;
        };
        const examples = Array.from({ length: 6 }).flatMap(() => {
          const input = { x: random.below(3), a: [0, 0, 0].map(() => random.below(3)) };
          const instance = binder.bindInput(input);
          if (!engine.run(instance, policy, 1000)) return [];
          return { input, output: binder.readGlobals(instance.layout, engine.cells) };
        });
        const proofs = prove(new Surveyor(executable, ignore), binder.bindAll(examples), 1e8);
        finished += proofs.surveys.size;
        expect(proofs.leastMisses).toBe(0);
      },
    ),
    { numRuns: 150 },
  );
  expect(finished).toBeGreaterThan(300);
});

test.each(readdirSync('datasets').filter((name) => existsSync(`datasets/${name}/solution.hncp`)))(
  'nothing is proven against the sketch of %s',
  (name) => {
    const read = (file: string): string => readFileSync(`datasets/${name}/${file}`, 'utf8');
    const { executable } = parse(read('sketch.hncp'));
    const examples = new Binder(executable).bindAll(readExamples(read('train.jsonl')).slice(0, 8));
    const { surveys, leastMisses } = prove(new Surveyor(executable, ignore), examples, 8e7);
    expect(surveys.size).toBeGreaterThan(0);
    expect(leastMisses).toBe(0);
  },
);

test('a write through a pointer changes only what that may point to', () => {
  const { executable } = parse(`int a[2], b[2], c[2];
    void main() { int *p = ??(0..1) ? a : b, *q = c; p[1] = 7; *q = 0; }`);
  const { cells } = new Surveyor(executable, ignore).survey(
    new Binder(executable).bindInput({}),
    1e6,
  )!;
  expect(cells!.filter((cell) => mayBe(cell, 7))).toHaveLength(2);
});

test('a loop that only a hole ends is surveyed to the end', () => {
  const { executable } = parse(`int lit, spare = 3, go = 1;
    while (go) { lit = !lit; <% go = observe(lit); decoder(choose(0, 1)) %>; }`);
  const instance = new Binder(executable).bindInput({});
  const [lit, spare] = new Surveyor(executable, ignore).survey(instance, 1e6)!.cells!;
  expect([0, 1, 2].map((value) => mayBe(lit, value))).toEqual([true, true, false]);
  expect(spare).toBe(3);
});
