// Learning `??`, and holes over unsigned and narrow values.
import { describe, expect, test } from '@jest/globals';
import { explain, parse, run, train } from '../index.ts';
import { replaced } from './causes/edit.ts';
import { Random } from './random.ts';

const WORD = 2 ** 32;

/** `make` gives an input and its output, from a function that draws a number below its argument. */
function learned(text: string, count: number, make, options = {}) {
  const random = new Random(5);
  const examples = (length: number) =>
    Array.from({ length }, () => {
      const [input, output] = make((limit: number) => random.below(limit));
      return { input, output };
    });
  const program = parse(`#include <stdint.h>\n${text}`);
  const training = train(program, examples(count), { test: examples(50), ...options });
  const rules = explain(program, training).holes.map(({ rule }) => rule);
  return { ...training, program, rules };
}

function ofOne(limit: number, answer: (x: number) => number) {
  return (draw) => {
    const x = draw(limit);
    return [{ x }, { y: answer(x) }];
  };
}

function ofTwo(limit: number, answer: (a: number, b: number) => number) {
  return (draw) => {
    const [a, b] = [draw(limit), draw(limit)];
    return [{ a, b }, { y: answer(a, b) }];
  };
}

test("a constant's model does not fill a constant in another function", () => {
  const { model } = learned(
    'int x, y; int f() { return x + ??; } y = f();',
    20,
    ofOne(99, (x) => x + 7),
  );
  expect(() => run(parse('int x, y; y = x > ??;'), { model })).toThrow("its hole 1 is in 'f'");
  expect(run(parse('int f() { return 2 * ??; } print(f());'), { model }).printed).toBe('14\n');
});

const SORT = `#define n 2
  int a[n];
  for (int last = n - 1; last > 0; last--)
    for (int i = 0; i < last; i++) if (??(a[i], a[i + 1])) swap(a[i], a[i + 1]);`;

test.each(['auto', 'network'])('a test is a whole sorting hole for %s', (learner) => {
  const sorting = (draw) => {
    const a = [draw(5), draw(5), draw(5)];
    return [{ a }, { a: a.toSorted() }];
  };
  const { program, model, misses } = learned(SORT, 150, sorting, { learner });
  expect(misses).toEqual([]);
  expect(run(program, { model, input: { a: [4, 0, 3, 1, 2] } }).globals.a).toEqual([0, 1, 2, 3, 4]);
});

test.each([
  ['int x, y; y = x * ?? + ??;', ofOne(1000, (x) => 37 * x - 15), ['37', '-15']],
  [
    'uint32_t x, y; y = x * ?? + ??;',
    ofOne(WORD, (x) => (Math.imul(x, 22695477) + 2531011) >>> 0),
    ['22695477', '2531011'],
  ],
  ['int x, y; y = x % ??(1..20);', ofOne(1000, (x) => x % 17), ['17']],
  ['int x, y; y = x / ??(300..70000);', ofOne(1e6, (x) => Math.floor(x / 365)), ['365']],
  ['uint8_t x, y; const uint8_t k = ??; y = x ^ k;', ofOne(256, (x) => x ^ 0xa5), ['k = 0xa5;']],
  ['uint8_t x, y; y = x ^ ??;', ofOne(256, (x) => x ^ 0x8c), ['0x8c']],
  ['uint8_t x, y; y = x - ??;', ofOne(200, (x) => (x - 48) & 255), ['48']],
  ['int x, y; y = x & ??;', ofOne(WORD / 2, (x) => x & ~0x20), ['~0x20']],
  [
    'uint32_t x, y; y = x + ??(4000000000..4000000100);',
    ofOne(1000, (x) => x + 4000000007),
    ['4000000007u'],
  ],
  ['int x, y; y = ??(x, 1..5000);', ofOne(4000, (x) => x + 7), ['y = x + 7;']],
  ['uint8_t a, b, y; y = ??(a, b);', ofTwo(256, (a, b) => (a + b) & 255), ['y = a + b;']],
  ['uint16_t x, y; y = ??(x);', ofOne(40, (x) => (x - 17) & 0xffff), ['y = x - 17;']],
  ['uint32_t a, b, y; y = ??(a, b);', ofTwo(WORD, Math.max), ['y = max(a, b);']],
  ['uint32_t a, b; int y; if (??(a, b)) y = 1;', ofTwo(WORD, (a, b) => +(a > b)), ['a > b']],
  ['uint32_t x, y; y = ??(x);', ofOne(WORD, (x) => Math.floor(x / 3)), ['y = x / 3;']],
  ['uint32_t x, y; y = ??(x, 0..6);', ofOne(WORD, (x) => x % 7), ['y = x % 7;']],
  [
    'uint32_t a, b, y; <% y = observe(a, b); decoder(choose(a, b)) %>;',
    ofTwo(WORD, Math.min),
    ['y = min(a, b);'],
  ],
])('%s is learned', (text, make, expected) => {
  const { rules, verdict, test: scored } = learned(text, 80, make);
  expect({ rules, verdict, misses: scored.misses }).toEqual({
    rules: expected,
    verdict: 'settled',
    misses: [],
  });
});

describe('the verdict', () => {
  test('gives the range of an unsigned limit without a sign', () => {
    const above = ofOne(WORD, (x) => +(x > 3e9));
    const { rules, doubts } = learned('uint32_t x; int y; y = ??(x, 0..1);', 40, above);
    expect(rules[0]).toMatch(/^y = x > [23]\d{9}u;$/);
    expect(doubts[0].low).toBeLessThanOrEqual(3e9);
    expect(doubts[0].low).toBeGreaterThan(WORD / 2);
    expect(doubts[0].high).toBeGreaterThanOrEqual(3e9);
  });

  test.each([
    ['y = x > ??;', 123456, ofOne(1e6, (x) => +(x > 123456))],
    ['y = x > ?? ? 0 : x;', 998, ofOne(1000, (x) => (x > 998 ? 0 : x))],
  ])('gives the range of the constant in %s, though few inputs tell', (text, truth, make) => {
    const { verdict, doubts, questions } = learned(`int x, y; ${text}`, 150, make, {
      test: undefined,
    });
    expect(verdict).toBe('open');
    expect(doubts[0].low).toBeLessThanOrEqual(truth);
    expect(doubts[0].high).toBeGreaterThanOrEqual(truth);
    expect(questions).not.toEqual([]);
  });

  test('is settled where the values of a constant that fit all do the same', () => {
    const make = ofOne(1000, (x) => (2 * x > 401 ? x : 0));
    const text = 'int x, y; y = 2 * x > ??(0..1000) ? x : 0;';
    expect(learned(text, 5000, make).verdict).toBe('settled');
  });

  test('is not settled where other wide constants fit too', () => {
    const one = () => [{ x: 12345 }, { y: 987654321 }];
    expect(learned('uint32_t x, y; y = x * ?? + ??;', 1, one).verdict).toBe('open');
  });
});

describe('a failure', () => {
  const quickly = { budget: 0.1 };

  test('to find wide constants says so, and claims nothing', () => {
    const text = 'uint32_t x, y; y = x * ??; y ^= y >> 15; y *= ??; y ^= y >> 13; y *= ??;';
    const noise = (draw) => [{ x: draw(WORD) }, { y: draw(WORD) }];
    const { verdict, causes } = learned(text, 8, noise, { budget: 0.02 });
    expect(verdict).toBe('unexplained');
    expect(causes.map(({ kind }) => kind)).toEqual(['search']);
    expect(causes[0].message).toContain('before it found values for constants');
  });

  test.each([
    ['int a, b, y; y = ??(a, 0..1);', ofTwo(4, (a, b) => +(a > b)), '??(a, b, 0..1);'],
    ['int a, b, y; int k = ??(0..1); y = ??(a, 0..2);', ofTwo(5, (a) => a), '??(a, 0..4);'],
    ['int x, y; y = ??;', ofOne(5, (x) => 2 * x), 'y = ??(x);'],
    [
      'int v[2], y; int f(const int *p) { return ??(p[0], 0..1) + 0 * p[1]; } y = f(v);',
      (draw) => {
        const v = [draw(4), draw(4)];
        return [{ v }, { y: +(v[0] > v[1]) }];
      },
      '??(p[0], p[1], 0..1)',
    ],
  ])('of %s is mended in that spelling', (text, make, mended) => {
    const [{ edit }] = learned(text, 60, make, quickly).causes;
    expect(replaced(edit).text).toContain(mended);
  });
});

test.each([
  ['unsigned', 3e9, [2.96e9, 3.04e9]],
  ['uint8_t', 250, [240, 254]],
  ['int', -1.5e9, [-1.54e9, -1.46e9]],
])('a limit of type %s is the roundest number that the type holds', (type, limit, sides) => {
  const program = parse(
    `#include <stdint.h>\n${type} x; int y; const ${type} most = ??; y = x > most ? ?? : 0;`,
  );
  const examples = sides.map((x) => ({ input: { x }, output: { y: x > limit ? 7777 : 0 } }));
  const { model } = train(program, examples, { budget: 0.1 });
  expect(model.fillings[0]).toEqual({ kind: 'rule', rule: { kind: 'number', value: limit | 0 } });
});
