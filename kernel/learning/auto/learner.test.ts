import { describe, expect, test } from '@jest/globals';
import { examplesOf, TASKS } from '../../../test/support/sketches.ts';
import { evaluate, parse, Random, run, train } from '../../index.ts';
import { summarise } from '../summary.ts';

const sort = TASKS['a bare swap and nop'];

const add = {
  sketch: `#define n 2
    int x[n], y[n], sum[n], carry;
    for (int i = 0; i < n; i++) {
      <% sum[i] = observe(x[i], y[i], carry); decoder(choose(0..9)) %>;
      <% carry = observe(x[i], y[i], carry); decoder(choose(0, 1)) %>;
    }`,
  example(random, n) {
    const [x, y] = [0, 1].map(() => Array.from({ length: n }, () => random.below(10)));
    const valueOf = (digits) => BigInt(digits.toReversed().join(''));
    const total = [...String(valueOf(x) + valueOf(y)).padStart(n + 1, '0')].map(Number).reverse();
    return { input: { x, y }, output: { sum: total.slice(0, n), carry: total[n] } };
  },
};

const SORT_RULES = ['hole 1: if (a[i] > a[j]) swap(a[i], a[j]);'];
const ADD_RULES = [
  'hole 1 (sum[i]): sum[i] = (x[i] + y[i] + carry) % 10;',
  'hole 2 (carry): carry = x[i] + y[i] + carry > 9;',
];

function learn({ sketch }, examples, options = {}) {
  const program = parse(sketch);
  const training = train(program, examples, options);
  return { program, ...training, rules: summarise(program.executable, training.model) };
}

/** A task whose state `s` takes one step for each of the symbols `a`, and is shown only at the end. */
function machine(hole, symbols, step, shown = (state) => state) {
  return {
    sketch: `int a[1], out;
      { int s; for (int i = 0; i < len(a); i++) <% s = observe(s, a[i]); decoder(${hole}) %>; out = s; }`,
    example(random, n) {
      const a = Array.from({ length: 1 + random.below(n) }, () => random.below(symbols));
      return { input: { a }, output: { out: shown(a.reduce(step, 0)) } };
    },
  };
}

test('a rule learned from digits holds for any integers', () => {
  const { program, model, rules, rivals } = learn(sort, examplesOf(sort, 200, 2));
  expect(rules).toEqual(SORT_RULES);
  expect(rivals).toEqual([]);
  const { globals, notices } = run(program, {
    model,
    input: { a: [2147483647, -7, 1000, -2147483648] },
  });
  expect(globals.a).toEqual([-2147483648, -7, 1000, 2147483647]);
  expect(notices).toEqual([]);
});

test('holes that feed each other are solved together', () => {
  expect(learn(add, examplesOf(add, 60, 3)).rules).toEqual(ADD_RULES);
});

test('a rule refuses to give what is not one of its actions', () => {
  const { program, model } = learn(add, examplesOf(add, 60, 3));
  expect(() => run(program, { model, input: { x: [-3], y: [0] } })).toThrow(
    'hole 1 (sum[i]) has no answer for x[i] = -3, y[i] = 0, carry = 0: its rule (x[i] + y[i] + carry) % 10 gives -3',
  );
});

test('a rule is found behind a long chain of states that no example shows', () => {
  const task = machine('choose(0..10)', 10, (rest, digit) => (10 * rest + digit) % 11);
  const long = examplesOf(task, 200, 12).filter(({ input }) => input.a.length > 5);
  const { program, model } = learn(task, long);
  expect(model.fillings[0].kind).toBe('rule');
  expect(evaluate(program, examplesOf(task, 50, 200, 2), { model }).accuracy).toBe(1);
});

test('a rule for a hole without a range may give values that no example had', () => {
  const task = machine('id', 10, (value, digit) => 10 * value + digit);
  const { program, model } = learn(task, examplesOf(task, 40, 3));
  expect(run(program, { model, input: { a: [8, 6, 7, 5, 3, 0, 9] } }).globals.out).toBe(8675309);
});

describe('where no short rule exists', () => {
  const random = new Random(1);
  const next = Array.from({ length: 6 }, () => random.shuffled([0, 1, 2, 3, 4, 5]));
  const task = machine('choose(0..5)', 6, (state, symbol) => next[state][symbol]);

  test('a table is kept, and it refuses an entry that no example reached', () => {
    const { program, model } = learn(task, examplesOf(task, 400, 4), { budget: 0.1 });
    expect(model.fillings[0].kind).toBe('table');
    expect(evaluate(program, examplesOf(task, 50, 100, 2), { model }).accuracy).toBe(1);
    expect(() => run(program, { model, input: { a: [6] } })).toThrow(
      's = 0, a[i] = 6: no example reached this entry',
    );
  });
});

test('a hole that no example reaches is not guessed at', () => {
  const sketch = `int x, y;
    if (x < 100) <% y = observe(x); decoder(choose(0, 1)) %>;
    else <% y = observe(x); decoder(choose(2, 3)) %>;`;
  const examples = [0, 1, 2, 3, 4, 5].map((x) => ({ input: { x }, output: { y: x % 2 } }));
  const { program, model } = learn({ sketch }, examples);
  expect(() => run(program, { model, input: { x: 100 } })).toThrow('hole 2 (y) has no answer');
});

test.each([
  ['sort', sort, 'a', SORT_RULES],
  ['add', add, 'sum', ADD_RULES],
])(
  'with one output in twenty corrupted, %s gives its rules and lists just those',
  (_, task, name, expected) => {
    const examples = examplesOf(task, 300, 2);
    const corrupted = [...examples.keys()].filter((index) => index % 20 === 7);
    for (const index of corrupted) {
      const cells = examples[index].output[name];
      cells[index % 2] = (cells[index % 2] + 1 + (index % 9)) % 10;
    }
    const { rules, misses, model } = learn(task, examples, { budget: 0.2 });
    expect(rules).toEqual(expected);
    expect(misses.map(({ index }) => index)).toEqual(corrupted);
    expect(model.explained).toBe(285);
  },
);

test('a rival rule comes with an input that settles it', () => {
  const carryDecides = ({ input: { x, y } }) => x[0] + y[0] > 9 && x[1] + y[1] === 9;
  const examples = examplesOf(add, 200, 2).filter((example) => !carryDecides(example));
  const { program, model, rules, rivals } = learn(add, examples);
  expect(rules[1]).toBe('hole 2 (carry): carry = x[i] + y[i] > 9;');
  expect(rivals).toMatchObject([
    { hole: 'hole 2 (carry)', rule: 'carry = x[i] + y[i] + carry > 9;' },
  ]);

  const [{ input, output, rivalOutput }] = rivals;
  expect(carryDecides({ input })).toBe(true);
  expect(run(program, { model, input }).globals).toMatchObject(output);
  expect(learn(add, [...examples, { input, output: rivalOutput }]).rules).toEqual(ADD_RULES);
});

test('a rare case among many examples is not lost in sampling them', () => {
  const sketch = 'int x, id, out; <% out = observe(x); decoder(choose(0..2)) %>;';
  const examples = Array.from({ length: 40_000 }, (_, id) => {
    const x = id % 10_000 === 9999 ? 50 : id % 10;
    return { input: { x, id }, output: { out: x === 50 ? 2 : x % 2 } };
  });
  expect(learn({ sketch }, examples).explained).toBe(40_000);
});

test('the result depends on the seed and not on the clock', () => {
  const examples = examplesOf(add, 40, 2);
  const dawdle = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
  expect(learn(add, examples, { checkpoint: dawdle }).model).toEqual(learn(add, examples).model);
});

test('a rare case is learned among many examples with mistakes, and is not listed with them', () => {
  const sketch = `int a[8], flag;
    for (int i = 0; i < 8; i++) <% a[i] = observe(a[i], flag); decoder(choose(0..9)) %>;`;
  const random = new Random(1);
  const examples = Array.from({ length: 3000 }, (_, index) => {
    const [a, flag] = [
      Array.from({ length: 8 }, () => random.below(10)),
      Number(index % 300 === 1),
    ];
    const right = a.map((digit) => (flag ? 9 - digit : (digit + 1) % 10));
    return {
      input: { a, flag },
      output: { a: index % 20 === 0 ? right.with(0, (right[0] + 5) % 10) : right },
    };
  });
  const { misses } = learn({ sketch }, examples, { budget: 0.5 });
  expect(misses.map(({ index }) => index)).toEqual(
    [...examples.keys()].filter((index) => index % 20 === 0),
  );
});

test('one example leaves a rival to a hole that always acts', () => {
  const { rules, rivals } = learn(sort, [{ input: { a: [2, 1] }, output: { a: [1, 2] } }]);
  expect(rules).toEqual(['hole 1: swap(a[i], a[j]);']);
  expect(rivals[0].rule).toBe('if (a[i] > a[j]) swap(a[i], a[j]);');
});

test('an entry that examples read but never use has a rival', () => {
  const sketch = 'int x, isUsed, y; <% y = observe(x); decoder(choose(0..9)) %>; y *= isUsed;';
  const examples = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3].map((digit, x) => {
    const isUsed = Number(x !== 7);
    return { input: { x, isUsed }, output: { y: digit * isUsed } };
  });
  expect(learn({ sketch }, examples, { budget: 0.1 }).rivals).toMatchObject([
    { rule: expect.stringContaining('where x = 7'), input: { x: 7, isUsed: 1 } },
  ]);
});

test('a hole that sets only what no example mentions has a rival', () => {
  const sketch = 'int x, y, z; y = x; <% z = observe(x); decoder(choose(0, 1)) %>;';
  const examples = [1, 2, 3].map((x) => ({ input: { x }, output: { y: x } }));
  expect(learn({ sketch }, examples).rivals[0]).toMatchObject({
    output: { z: 0 },
    rivalOutput: { z: 1 },
  });
});

test('a rule says when it reads a variable that its own hole has changed', () => {
  const task = TASKS['manipulate, with and without a range'];
  expect(learn(task, examplesOf(task, 60, 2)).rules[1]).toBe(
    'hole 1 (q[i]): q[i] = (p[i] + q[i]) % 5; // with p[i] as observed',
  );
});
