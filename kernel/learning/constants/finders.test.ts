// Learning wide constants, and what the verdict says of them. Each sketch's examples come from the same
// sketch with its true values written in.
import { describe, expect, test } from '@jest/globals';
import { parse, run, train } from '../../index.ts';
import { Random } from '../random.ts';

/** `[[5]]` is a `??` whose true value is 5, and `[[5 @ 0..9]]` a `??(0..9)`. `draw` gives a number below its argument. */
function learned(text, count, inputOf, { spoil = 0, ...options } = {}) {
  const marks = /\[\[(.*?)(?: @ (.*?))?\]\]/g;
  const [truth, program] = [
    text.replace(marks, '($1)'),
    text.replace(marks, (_, __, within) => (within ? `??(${within})` : '??')),
  ].map((each) => parse(`#include <stdint.h>\n${each}`));
  const random = new Random(3);
  const exampleOf = (input) => ({ input, output: { y: run(truth, { input }).globals.y } });
  const examples = (length) =>
    Array.from({ length }, () => exampleOf(inputOf((limit) => random.below(limit))));
  const given = examples(count);
  for (const { output } of given.slice(0, spoil)) output.y ^= 21;
  const training = train(program, given, { test: examples(40), findsCauses: false, ...options });
  return { ...training, program, given, exampleOf, random };
}

const list = (draw, length, limit) => Array.from({ length }, () => draw(limit));
const frame = (draw) => ({ d: list(draw, 3 + draw(3), 256) });
const below = (limit) => (draw) => ({ x: draw(limit) });
const seeded = (limit) => (draw) => ({ x: draw(limit), N: 6 });
const WORD = 2 ** 32;

const overBytes = (type, start, step, end = '') =>
  `#define N 4\nuint8_t d[N]; ${type} y; y = ${start}; for (int i = 0; i < N; i++) { ${step} } ${end}`;
const generator = (next, shown) =>
  `#define N 3\nuint32_t x, y[N]; for (int i = 0; i < N; i++) { x = ${next}; y[i] = ${shown}; }`;
const CRC16 = overBytes(
  'uint16_t',
  '[[0x1d0f]]',
  'y ^= d[i] << 8; for (int b = 0; b < 8; b++) y = y & 0x8000 ? y << 1 ^ [[0x8bb7]] : y << 1;',
  'y ^= [[0xa55a]];',
);
const LINE = 'int x, y; y = (x * [[165 @ 1..4095]] >> [[10 @ 0..15]]) + [[-40]];';

test.each([
  ['a CRC', CRC16, 30, frame],
  [
    'a reflected CRC of 32 bits',
    overBytes(
      'uint32_t',
      '[[~0]]',
      'y ^= d[i]; for (int b = 0; b < 8; b++) y = y >> 1 ^ (-(y & 1) & [[0xedb88320]]);',
      'y ^= [[~0]];',
    ),
    30,
    frame,
  ],
  [
    'a hash that wraps',
    overBytes('uint32_t', '[[2166136261u]]', 'y = (y ^ d[i]) * [[16777619]];'),
    20,
    frame,
  ],
  [
    'a hash with a modulus',
    overBytes('int', '0', 'y = (y * [[257]] + d[i]) % [[1000003]];'),
    30,
    frame,
  ],
  [
    'a generator of shifts',
    'uint32_t x, y; y = x ^ x << [[13]]; y ^= y >> [[17]]; y ^= y << [[5]];',
    10,
    below(WORD),
  ],
  [
    'a generator that shows one byte',
    generator('x * [[1664525]] + [[1013904223]]', 'x >> 24'),
    30,
    seeded(WORD),
  ],
  [
    'a generator with a modulus',
    generator('(x * [[75]] + [[74]]) % [[65537]]', 'x'),
    10,
    seeded(65537),
  ],
  [
    'a calibration',
    'uint16_t x; int16_t y; y = (x * [[17572]] >> 16) - [[4685]];',
    200,
    below(65536),
  ],
  [
    'a tariff with bands',
    `int x, y; const int a = [[1000]], b = [[4500]];
     y = [[250]] + min(x, a) * [[12]] + max(0, min(x, b) - a) * [[17]] + max(0, x - b) * [[31]];`,
    100,
    below(9000),
  ],
  [
    'a price for each kind',
    `int k[3], q[3], y; const int P[4] = {199, 1250, 349, 4999};
     y = [[350]]; for (int i = 0; i < 3; i++) { int kind = k[i]; y += q[i] * [[P[kind] @ kind, 0..9999]]; }`,
    60,
    (draw) => ({ k: list(draw, 3, 4), q: list(draw, 3, 9) }),
  ],
  [
    'constants beside a rule',
    'int a, b, y; y = [[max(a, b) @ a, b]] * [[1375]] + [[20011]];',
    100,
    (draw) => ({ a: draw(1000), b: draw(1000) }),
  ],
  [
    'a hash with five shifts',
    overBytes(
      'uint32_t',
      '0',
      'y += d[i]; y += y << [[10 @ 1..15]]; y ^= y >> [[6 @ 1..15]];',
      'y += y << [[3 @ 1..15]]; y ^= y >> [[11 @ 1..15]]; y += y << [[15 @ 1..15]];',
    ),
    20,
    frame,
  ],
  [
    'a mix that is left to z3',
    'uint32_t x, y; y = x * [[0x9e3779b1]]; y ^= y >> [[15 @ 1..31]];',
    20,
    below(WORD),
  ],
])('%s is learned', (_, text, count, inputOf) => {
  const { verdict, test: scored } = learned(text, count, inputOf);
  expect([verdict, scored.misses]).toEqual(['settled', []]);
});

test('a few wrong examples are singled out', () => {
  const { misses, test: scored } = learned(LINE, 200, below(4096), { spoil: 6, budget: 0.03 });
  expect([misses.length, scored.misses]).toEqual([6, []]);
});

test('constants are solved for around a function that is kept', () => {
  const larger = 'int larger(int p, int q) { return [[max(p, q) @ p, q]]; }';
  const pair = (draw) => ({ a: draw(1000), b: draw(1000) });
  const { model } = learned(`int a, b, y; ${larger} y = larger(a, b);`, 60, pair);
  const text = `int a, b, y; int scale() { return [[70001]]; } ${larger} y = larger(a, b) * scale() + [[-5309]];`;
  const { kept, misses } = learned(text, 20, pair, { reuse: model });
  expect([kept.length, misses]).toEqual([1, []]);
});

describe('the verdict', () => {
  const untested = { test: undefined };

  test('is settled by one example, where that is proven to leave no other constants', () => {
    const { verdict, evidence } = learned(
      generator('x * [[22695477]] + [[2531011]]', 'x'),
      1,
      () => ({ x: 7, N: 3 }),
    );
    expect([verdict, evidence.areConstantsUnique]).toEqual(['settled', true]);
  });

  test('is settled where other constants fit, but are proven to do the same', () => {
    const text = 'int x, y; y = x * [[165 @ 1..1000]] >> [[10 @ 0..15]];';
    const { verdict, evidence } = learned(text, 200, below(4096));
    expect([verdict, evidence.areConstantsUnique]).toEqual(['settled', true]);
  });

  test("is open where a CRC's start and mask make up for each other, until its question is answered", () => {
    const { verdict, questions, program, given, exampleOf } = learned(
      CRC16,
      30,
      (draw) => ({ d: list(draw, 4, 256) }),
      untested,
    );
    expect(verdict).toBe('open');
    expect(questions[0].input.d).not.toHaveLength(4);
    const { model } = train(program, [...given, exampleOf(questions[0].input)]);
    const { input, output } = exampleOf({ d: [1, 2, 3, 4, 5, 6, 7, 8, 9] });
    expect(run(program, { model, input }).globals.y).toBe(output.y);
  });

  test('is open where another fraction fits, which differs on few inputs', () => {
    const text = 'int x, y; y = x * [[1000 @ 1..5000]] / [[3277 @ 1..5000]];';
    const { verdict, rivals } = learned(text, 300, below(3200), untested);
    expect(verdict).toBe('open');
    expect(rivals[0].output).not.toEqual(rivals[0].rivalOutput);
  });

  test('finds an input in a gap that chance would miss', () => {
    const { doubts, questions } = learned(
      'int x, y; y = 3 * x > [[1234567]];',
      4000,
      below(1e6),
      untested,
    );
    expect(doubts[0].low).toBeLessThanOrEqual(Math.min(1234567, 3 * questions[0].input.x));
    expect(doubts[0].high).toBeGreaterThanOrEqual(Math.max(1234567, 3 * questions[0].input.x));
  });

  const sumOf = (bytes) => bytes.reduce((sum, byte) => (31 * sum + byte) & 0xffff, 0);
  const CHECKED = `uint8_t d[4]; uint16_t sum; int y;
    int ok() { uint16_t s = 0; for (int i = 0; i < 4; i++) s = 31 * s + d[i]; return s == sum; }`;

  test.each([
    'if (ok()) y = [[d[0] >= 128 @ d[0], 0..1]]; else y = -1;',
    'int high = [[d[0] >= 128 @ d[0], 0..1]]; y = ok() ? high : -1;',
    'const int limit = [[127]]; y = ok() ? d[0] > limit : -1;',
  ])(
    'gives the range of a limit behind a checksum, and asks about frames that pass it: %s',
    (body) => {
      const checked = (draw) => {
        const d = list(draw, 4, 256);
        return { d, sum: draw(5) > 0 ? sumOf(d) : draw(65536) };
      };
      const { doubts, questions } = learned(
        `${CHECKED} void main() { ${body} }`,
        50,
        checked,
        untested,
      );
      const [{ kind, low, high }] = doubts;
      expect([kind, low <= 127, high >= 127]).toEqual(['range', true, true]);
      const { d, sum } = questions[0].input;
      expect([sum, d[0] > low, d[0] <= high]).toEqual([sumOf(d), true, true]);
    },
  );

  test('is open where rules differ only on characters that no example has', () => {
    const text = `char s[6]; int y;
      for (int i = 0; i < 6; i++) y += [[s[i] >= '0' && s[i] <= '9' @ s[i], 0..1]];`;
    const word = (draw) => ({
      s: list(draw, 6, 15)
        .map((at) => '0123456789abcde'[at])
        .join(''),
    });
    const { verdict, questions } = learned(text, 200, word, untested);
    expect(verdict).toBe('open');
    expect(questions[0].input.s).toMatch(/[^0-9a-e]/);
  });
});

test('weights behind a long shift are found, though each output keeps few of their bits', () => {
  const text =
    'int r, g, b, y; y = (r * [[19595]] + g * [[38470]] + b * [[7471]] + [[32768]]) >> 16;';
  const colour = (draw) => ({ r: draw(256), g: draw(256), b: draw(256) });
  expect(learned(text, 400, colour, { budget: 0.3 }).model.explained).toBe(400);
});

test('noise on every output gives the constants of a close fit, and is named as the cause', () => {
  const random = new Random(5);
  const truth = (x) => ((x * 167) >> 8) - 850;
  const examples = Array.from({ length: 100 }, () => {
    const x = random.below(4096);
    return { input: { x }, output: { y: truth(x) + random.below(7) - 3 } };
  });
  const program = parse('int x, y; y = (x * ??(0..1000) >> 8) + ??(-2000..2000);');
  const { model, causes } = train(program, examples, { budget: 0.1 });
  expect(causes[0]).toMatchObject({
    kind: 'noise',
    message: expect.stringMatching(/within [34] /),
  });
  for (const x of [0, 4095]) {
    const { y } = run(program, { model, input: { x } }).globals;
    expect(Math.abs(y - truth(x))).toBeLessThanOrEqual(3);
  }
});

test('a start is solved for in place of the special case that a rule has grown for it', () => {
  const random = new Random(2);
  const examples = Array.from({ length: 200 }, () => {
    const d = list((limit) => random.below(limit), 1 + random.below(4), 256);
    const y = d.reduce((sum, byte) => (((sum << 1) | (sum >> 7)) + byte) & 255, 0x5a);
    return { input: { d }, output: { y } };
  });
  const program = parse(`#include <stdint.h>\n${overBytes('uint8_t', '??', 'y = ??(y, d[i]);')}`);
  const { model, explained } = train(program, examples);
  expect(explained).toBe(200);
  expect(model.fillings[0].rule).toEqual({ kind: 'number', value: 0x5a });
});
