import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { examplesOf, TASKS } from '../../test/support/sketches.ts';
import { printIr } from '../dvm/ir/print-ir.ts';
import { describeMiss } from '../dvm/misses.ts';
import { evaluate, parse, readExamples, readModel, run, train, writeModel } from '../index.ts';
import { LEARNER_NAMES, type Training } from './train.ts';

const sort = TASKS['a bare swap and nop'];

describe.each(LEARNER_NAMES)('the learner %s', (learner) => {
  test.each(Object.entries(TASKS))('learns %s, and then runs right on longer inputs', (_, task) => {
    const program = parse(task.sketch);
    const { model, explained } = train(program, examplesOf(task, 600, 2), { learner });
    expect(explained).toBe(600);
    const stored = readModel({ name: 'model', text: writeModel(model) });
    for (const { input, output } of examplesOf(task, 5, 20, 2)) {
      expect(run(program, { input, model: stored }).globals).toMatchObject(output);
    }
  });

  test('gives the same bytes for the same seed', () => {
    const bytes = () =>
      writeModel(train(parse(sort.sketch), examplesOf(sort, 100, 3), { learner, seed: 7 }).model);
    expect(bytes()).toBe(bytes());
  });

  test('trains IR as it does a sketch, and the model fits both', () => {
    const sketch = parse(sort.sketch);
    const ir = parse({ name: 'sort.ir', text: printIr(sketch.executable.ir) });
    const { model } = train(ir, examplesOf(sort, 200, 3), { learner });
    for (const program of [ir, sketch]) {
      expect(evaluate(program, examplesOf(sort, 10, 12, 2), { model }).accuracy).toBe(1);
    }
  });

  test('is not stopped by choices that fault or never end', () => {
    const program = parse(`int a[6] = {3, 1, 4, 1, 5, 9}, from, total;
      int stride;
      <% stride = observe(); decoder(choose(-1, 0, 1, 2, 3)) %>;
      for (int i = from; i < 6; i += stride) total += a[i];`);
    const examples = [12, 11, 9, 10].map((total, from) => ({ input: { from }, output: { total } }));
    expect(train(program, examples, { learner }).explained).toBe(4);
  });

  test('sides with the majority where examples contradict each other, and says which', () => {
    const program = parse('int x, out; <% out = observe(x); decoder(choose(0, 1)) %>;');
    const rows = [
      [0, 1],
      [0, 0],
      [0, 0],
      [1, 1],
    ].map(([x, out]) => JSON.stringify({ input: { x }, output: { out } }));
    let spent = 0;
    const { misses } = train(program, readExamples(rows.join('\n')), {
      learner,
      onProgress: (progress) => (spent = progress.spent),
    });
    expect(misses.map(describeMiss)).toMatchObject([
      {
        message: 'this example comes out wrong: out is 0, not 1',
        span: { start: 0 },
        notes: [{ message: expect.stringContaining('same input') }],
      },
    ]);
    expect(spent).toBeLessThan(0.1);
  });

  test('trains a program whose every run is long', () => {
    const program = parse(`int x, out, total;
      for (int i = 0; i < 3000000; i++) total += i;
      <% out = observe(x); decoder(choose(0, 1)) %>;`);
    const examples = [0, 1].map((x) => ({ input: { x }, output: { out: x } }));
    expect(train(program, examples, { learner }).explained).toBe(2);
  });

  test('reports truly on any sketch and examples, however senseless', () => {
    const values = fc.subarray(['x', 'y', 'a[i]', 'a[x]', 'i', 'x / y', '7']);
    const decisions = fc.constantFrom(
      ['x =', 'choose(0, 1)'],
      ['y =', 'choose(-2..2)'],
      ['x =', 'choose(5)'],
      ['a[i] =', 'choose(x, y, x * y, nop)'],
      ['y =', 'id'],
      ['', 'choose(INC(x), DEC(i), swap(x, y))'],
      ['', 'permute(x, y, a[i])'],
      ['', 'manipulate(x, y: 0..3)'],
    );
    const hole = fc
      .tuple(values, decisions)
      .map(
        ([observed, [target, decoder]]) =>
          `<% ${target} observe(${observed}); decoder(${decoder}) %>;`,
      );
    const cell = fc.oneof(
      { arbitrary: fc.nat(3), weight: 8 },
      { arbitrary: fc.integer(), weight: 1 },
    );
    const example = fc.record({
      input: fc.record({ x: cell, a: fc.array(cell, { maxLength: 4 }) }),
      output: fc.record({ y: cell }),
    });
    fc.assert(
      fc.property(
        fc.array(hole, { minLength: 1, maxLength: 3 }),
        fc.array(example, { minLength: 1 }),
        (holes, examples) => {
          const program = parse(
            `int x, y, a[1]; for (int i = 0; i < len(a); i++) { ${holes.join(' ')} }`,
          );
          let training: Training;
          try {
            training = train(program, examples, { learner, budget: 0.01 });
          } catch (error) {
            expect(error).toMatchObject({ diagnostic: { kind: 'fault' } });
            return;
          }
          const { model, misses, causes } = training;
          expect(causes.length > 0).toBe(misses.length > 0);
          const stored = readModel(writeModel(model));
          expect(
            evaluate(program, examples, { model: stored }).misses.map(({ index }) => index),
          ).toEqual(misses.map(({ index }) => index));
        },
      ),
      { numRuns: 15 },
    );
  });

  test('stops at a checkpoint that throws', () => {
    const contradictory = [0, 1].map((out) => ({ input: {}, output: { out } }));
    const program = parse('int out; <% out = observe(); decoder(choose(0, 1)) %>;');
    const checkpoint = () => {
      throw new Error('enough');
    };
    expect(() => train(program, contradictory, { learner, checkpoint })).toThrow('enough');
  });
});

test('gradient descent starts again when it is stuck', () => {
  // From a blank start, both states of this automaton look alike and stay so.
  const program = parse(`int bits[1], odd;
    int state;
    for (int i = 0; i < len(bits); i++) <% state = observe(state, bits[i]); decoder(choose(0, 1)) %>;
    <% odd = observe(state); decoder(choose(0, 1)) %>;`);
  const examples = Array.from({ length: 16 }, (_, word) => {
    const bits = [...word.toString(2).padStart(4, '0')].map(Number);
    return { input: { bits }, output: { odd: bits.reduce((odd, bit) => odd ^ bit) } };
  });
  expect(train(program, examples, { learner: 'network' }).explained).toBe(16);
});

test('sketches in the style of the paper train and run', () => {
  const program = parse(`# define count 3
    int v[count]={7,2,5}, at=0; /* 从样本初始化 */
    int pass(){
      if (at==count-1){ at=0; return; } else
    <%encoder(observe(v[at+1],v[at]));transform(tanh(),
    sigmoid(),linear(6));decoder(choose(swap(v[at+1],
    v[at]),noop))%>;
      at++;
      pass();
    }
    order(){ int k=0; while(k<count){ pass(); k++; } }
    order();
    print(at,v);`);
  const examples = examplesOf(sort, 200, 2).map(({ input, output }) => ({
    input: { v: input.a },
    output: { v: output.a },
  }));
  expect(run(program, train(program, examples)).printed).toBe('0 2 5 7\n');
});

test.each([
  ['int x;', [{ input: {}, output: { x: 1 } }], {}, 'has no holes'],
  [sort.sketch, [], {}, 'there are no examples'],
  [sort.sketch, [{ input: { b: [1] }, output: { a: [1] } }], {}, "'b' is not a global"],
  [sort.sketch, examplesOf(sort, 1, 2), { seed: 0.5 }, 'the seed must be'],
  [sort.sketch, examplesOf(sort, 1, 2), { budget: Infinity }, 'the budget must be'],
  [sort.sketch, examplesOf(sort, 1, 2), { learner: 'oracle' }, "no learner 'oracle'"],
])('refuses what cannot be trained: %#', (sketch, examples, options, message) => {
  expect(() => train(parse(sketch), examples, options)).toThrow(message);
});
