import { describe, expect, test } from '@jest/globals';
import { evaluate, explain, parse, run, train } from '../../../index.ts';
import { Random } from '../../random.ts';

const { abs, floor, imul, max, min, trunc } = Math;

const between = (low, high) => (random) => low + random.below(high - low + 1);
const amount = (random) => between(-1, 1)(random) * random.below(random.pick([6, 20, 1000]));
const anyWord = (random) => random.below(2 ** 16) * 2 ** 16 + random.below(2 ** 16);
const word = (random) => {
  const [any, shift] = [anyWord(random), random.below(32)];
  return random.pick([any, any, any << shift, ~(any << shift), any >>> shift]) >>> 0;
};

/** Learns `y = ??(a, ...)` from `oracle`, of which every `wrongEvery`th example is spoilt. */
function learned(type, draw, oracle, { count = 120, wrongEvery = Infinity, budget = 0.1 } = {}) {
  const names = [...'abc'].slice(0, oracle.length);
  const program = parse(`${type} ${names}, y; y = ??(${names});`);
  const random = new Random(1);
  const drawn = (length) =>
    Array.from({ length }, () => {
      const values = names.map(() => draw(random));
      const y = type === 'int' ? oracle(...values) | 0 : oracle(...values) >>> 0;
      return {
        input: Object.fromEntries(names.map((name, at) => [name, values[at]])),
        output: { y },
      };
    });
  const examples = drawn(count).map((example, at) =>
    (at + 1) % wrongEvery === 0 ? { ...example, output: drawn(1)[0].output } : example,
  );
  const { model, verdict } = train(program, examples, { budget, findsCauses: false });
  const { holes, sketch } = explain(program, { model });
  const fresh = drawn(300);
  const { accuracy } = evaluate(program, fresh, { model });
  const at = (input) => run(program, { model, input }).globals.y;
  return { rule: holes[0].rule, accuracy, verdict, at, sketch, fresh };
}

describe('the numbers of a formula are solved for', () => {
  test.each([
    ['y = 3600 * a + 60 * b + c;', amount, (a, b, c) => 3600 * a + 60 * b + c],
    ['y = (a - 32) * 5 / 9;', amount, (a) => trunc(((a - 32) * 5) / 9)],
    ['y = b * b - 4 * a * c;', amount, (a, b, c) => b * b - 4 * a * c],
    ['y = (31 * a + 17 * b + 5) % 1009;', between(0, 999), (a, b) => (31 * a + 17 * b + 5) % 1009],
    ['y = (a + 11) / 12 * 12;', between(0, 2000), (a) => 12 * Math.ceil(a / 12)],
    ['y = 100 * a / b;', between(1, 500), (a, b) => trunc((100 * a) / b)],
  ])('%s', (rule, draw, oracle) => {
    expect(learned('int', draw, oracle)).toMatchObject({ rule, accuracy: 1 });
  });

  test.each([
    ['a quotient that rounds down', between(-999, 999), (a) => floor(a / 7)],
    ['a clamp', between(-200, 200), (a) => min(100, max(-50, a))],
    ['decimal digits in nibbles', between(0, 99), (a) => parseInt(`${a}`, 16)],
    ['two formulas and a test', amount, (a, b) => (a > b ? 7 * a - b : a + 13 * b + 4)],
    ['a sum of two expressions', amount, (a, b) => abs(a) + abs(b)],
  ])('%s', (_, draw, oracle) => {
    expect(learned('int', draw, oracle).accuracy).toBe(1);
  });

  test('a modulus in a test', () => {
    const year = (random) => between(400, 600)(random) * random.pick([1, 4, 4, 100]);
    const isLeap = (a) => new Date(Date.UTC(2000 + (a % 400), 1, 29)).getUTCMonth() === 1;
    expect(learned('int', year, isLeap, { count: 300 }).accuracy).toBe(1);
  });

  test('a remainder does not go negative below the values that were seen', () => {
    expect(learned('int', between(1, 2002), (a) => (421 * a + 1663) % 2003).at({ a: 0 })).toBe(
      1663,
    );
  });

  test('wrong examples stay exceptions', () => {
    const found = learned('int', amount, (a, b) => 37 * a - 12 * b + 1000, { wrongEvery: 10 });
    expect(found).toMatchObject({ rule: 'y = 37 * a - 12 * b + 1000;', verdict: 'unexplained' });
  });

  test('random outputs are not settled by a formula that passes through them', () => {
    const random = new Random(2);
    for (const count of [3, 5, 8]) {
      const { verdict } = learned('int', between(0, 999), (a) => 0 * a + random.below(1000), {
        count,
        budget: 0.01,
      });
      expect(['memorised', 'open']).toContain(verdict);
    }
  });
});

describe('a rule on words is right on new ones, and so is its text', () => {
  test.each([
    ['a rotation', (a) => (a << 13) | (a >>> 19)],
    ['a step of a shift register', (a) => (a >>> 1) ^ (a & 1 ? 0xedb88320 : 0)],
    ['a product that wraps', (a, b) => imul(a ^ b, 16777619)],
    ['a field taken off the word', (a) => a - ((a >>> 1) & 0x55555555)],
    ['an average that does not overflow', (a, b) => floor((a + b) / 2)],
    ['a comparison with signs', (a, b) => (a | 0) < (b | 0)],
  ])('%s', (_, oracle) => {
    const { accuracy, sketch, fresh } = learned('unsigned', word, oracle);
    expect(accuracy).toBe(1);
    expect(evaluate(parse(sketch), fresh).accuracy).toBe(1);
  });

  test('two zeros fare as other equal values do, if no example has them', () => {
    const nonzero = (random) => max(1, word(random));
    const { at } = learned('unsigned', nonzero, (a, b) => Math.clz32(a) === Math.clz32(b));
    expect(at({ a: 0, b: 0 })).toBe(1);
  });
});

test.each([
  ['h = (131 * h + x[i]) % 10007;', (h, x) => (131 * h + x) % 10007],
  ['h = x[i] ^ (33 * h);', (h, x) => (imul(h, 33) ^ x) >>> 0],
])('the step of a loop is learned from its end alone: %s', (rule, step) => {
  const program = parse(
    `int x[2]; unsigned h = 5381; for (int i = 0; i < len(x); i++) h = ??(h, x[i]);`,
  );
  const random = new Random(1);
  const examples = Array.from({ length: 100 }, (_, at) => {
    const x = Array.from({ length: 1 + (at % 5) }, () => random.below(256));
    return { input: { x }, output: { h: x.reduce(step, 5381) } };
  });
  const { model } = train(program, examples, { budget: 0.1 });
  expect(explain(program, { model }).holes[0].rule).toBe(rule);
});
