import { describe, expect, test } from '@jest/globals';
import { modelOf, network, rule, table } from '../../../test/support/models.ts';
import { parse } from '../../language/parse.ts';
import { Random } from '../random.ts';
import { check, checkBySolver } from './check.ts';

const decided = (text: string, options = {}, by = check) => by(parse(text), options).properties[0];

const middle = (formula: string) => `
  int middle(int low, int high) { return ${formula}; }
  property between(int low, int high) {
    assume(0 <= low && low <= high);
    assert(low <= middle(low, high) && middle(low, high) <= high);
  }`;

describe.each([
  ['as usual', check],
  ['by the solver alone', checkBySolver],
])('%s', (_, by) => {
  test('the overflow in a midpoint is found, and the mended form holds', () => {
    const { holds, counterexample } = decided(middle('(low + high) / 2'), {}, by);
    expect(holds).toBe(false);
    expect(counterexample.low + counterexample.high).toBeGreaterThanOrEqual(2 ** 31);
    expect(decided(middle('low + (high - low) / 2'), {}, by)).toMatchObject({
      holds: true,
      by: 'solver',
      covers: 'all values of (int low, int high) that pass its assumptions',
    });
  });

  test.each([
    [
      'int a[4]; property p(int i) { assume(i >= 0 && i <= 4); a[i] = 1; }',
      { i: 4 },
      /out of bounds/,
    ],
    ['property p(int x) { print(1 / (x - 123456789)); }', { x: 123456789 }, /by zero/],
    ['property p(unsigned x) { assert(x * 3 != 1); }', { x: 0xaaaaaaab }, /assertion/],
    ['property p(int x) { int y = 1 / x; assume(x != 0); }', { x: 0 }, /by zero/],
    [
      '#define NDEBUG\n#include <assert.h>\n#undef assert\nproperty p(char x) { assert(x); }',
      { x: 0 },
      /assertion/,
    ],
    ['property p(char s[2]) { assert(s[0] != 104 || s[1] != 105); }', { s: 'hi' }, /assertion/],
  ])('the one failure of %s is found', (text, counterexample, message) => {
    expect(decided(text, {}, by)).toMatchObject({
      holds: false,
      counterexample,
      reason: { message: expect.stringMatching(message) },
    });
  });

  test.each(['assume(x > 5); assume(x < 3);', 'assume(x > y); assume(x < y);'])(
    'nothing is said to hold after %s',
    (assumptions) => {
      const text = `property p(int x, int y) { ${assumptions} assert(0); }`;
      expect(decided(text, {}, by)).toMatchObject({ holds: null, undecided: 'vacuous' });
    },
  );

  test("a rule's answer is converted to the type of its hole", () => {
    const program = parse(`unsigned char f(int x) { return ??(x); }
      property p(int x) { assert(f(x) == (x & 255)); }`);
    const { properties } = by(program, { model: modelOf(program, rule('p')) });
    expect(properties[0].holds).toBe(true);
  });

  test('rules, tables and networks are read, and a missing answer is a failure', () => {
    const upTo = (most: number) =>
      parse(`int f(int x) { return ??(x, 0..9); }
        property p(int x) { assume(x >= 0 && x <= ${most}); assert(f(x) <= 9); }`);
    const fillings = [rule('p + 7'), table([0, 4], [1, 5], [2, 6]), network([[0], [2]], [3, 4])];
    for (const filling of fillings) {
      const [within, beyond] = [upTo(2), upTo(3)].map(
        (program) => by(program, { model: modelOf(program, filling) }).properties[0],
      );
      expect(within.holds).toBe(true);
      expect(beyond).toMatchObject({ counterexample: { x: 3 }, reason: { code: 'noAnswer' } });
    }
  });
});

test('a domain that the assumptions make small is tried', () => {
  const text = `
    int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }
    property divides(int a, unsigned b) {
      assume(a > -100 && a < 100 && b > 0 && b < 100);
      assert(a % gcd(a, b) == 0);
    }`;
  expect(decided(text)).toMatchObject({ holds: true, by: 'trial' });
});

test('a loop that cannot be followed to its end is undecided, even if all short runs pass', () => {
  const counting = (most: number) => `property p(int n) {
    assume(n <= ${most});
    int i = 0;
    while (i < n) i++;
    assert(i < 1000000000);
  }`;
  expect(decided(counting(30))).toMatchObject({ holds: true });
  expect(decided(counting(2e9), { budget: 0.02 })).toMatchObject({
    holds: null,
    undecided: 'loop',
  });
  expect(decided('property p(char c) { while (c == 7); }')).toMatchObject({
    holds: null,
    reason: { message: expect.stringContaining('for c = 7 had not ended') },
  });
});

test('a solver that runs out of work leaves it undecided', () => {
  const text = 'property p(unsigned a, unsigned b) { assume(b); assert(a / b * b + a % b == a); }';
  expect(decided(text, { budget: 0.005 })).toMatchObject({ holds: null, undecided: 'work' });
});

test('a turn is charged by its length', () => {
  const trying = (length: number) => {
    const body = 's = s * 31 + x;'.repeat(length);
    const text = `property p(unsigned char x) { int s = 0; for (int i = 0; i < 1000; i++) { ${body} } }`;
    return decided(text, { budget: 0.001 });
  };
  expect([trying(1).by, trying(300).holds]).toEqual(['trial', null]);
});

test('parameters with very many cells are too large even to try', () => {
  expect(decided('property p(int a[200000]) { assert(a[0]); }').undecided).toBe('size');
});

test('values that are only compared are confined without losing a failure', () => {
  const random = new Random(1);
  const numbers = [-(2 ** 31), -1, 0, 5, 6, 2 ** 31 - 1];
  const values = [
    ...new Set(
      numbers.flatMap((each) => [-3, -2, -1, 0, 1, 2, 3].map((step) => (each + step) | 0)),
    ),
  ];
  const answers = new Set();
  for (let round = 0; round < 25; round++) {
    const tests = Array.from({ length: 5 }, () => ({
      left: random.below(3),
      right: random.below(3),
      number: random.below(2) ? random.pick(numbers) : undefined,
      operator: random.pick(['<', '>', '!=']),
      isUnsigned: random.below(3) === 0,
    }));
    const passes = (point: number[]) =>
      tests.every(({ left, right, number, operator, isUnsigned }) => {
        const [a, b] = [point[left], number ?? point[right]].map((each) =>
          isUnsigned ? each >>> 0 : each,
        );
        return { '<': a < b, '>': a > b, '!=': a !== b }[operator];
      });
    const isPossible = values.some((a) =>
      values.some((b) => values.some((c) => passes([a, b, c]))),
    );
    const written = tests.map(({ left, right, number, operator, isUnsigned }) => {
      const other = number === undefined ? `a[${right}]` : `(int)${number >>> 0}u`;
      return `${isUnsigned ? '(unsigned)' : ''}a[${left}] ${operator} ${other}`;
    });
    const text = `property p(int a[3]) { assert(!(${written.join(' && ')})); }`;
    expect([text, decided(text, {}, checkBySolver).holds]).toEqual([text, !isPossible]);
    answers.add(isPossible);
  }
  expect(answers.size).toBe(2);
});

describe('the input', () => {
  const text = `#define N 2
    int limit = 1, start[N] = {1, 2};
    property p(char a[N], int x) { assert(len(a) <= 2 * limit); }`;

  test('sets sizes and globals, and the answer says so', () => {
    expect(decided(text, { input: { N: 3 } })).toMatchObject({
      holds: false,
      sizes: { a: [3], x: [] },
    });
    expect(decided(text, { input: { a: [0, 0, 0], limit: 2 } })).toMatchObject({
      holds: true,
      covers: 'all values of (char a[3], int x), with N = 3 and the globals that the input sets',
    });
  });

  test('may set a macro that is no size, and the answer says so', () => {
    expect(
      decided('#define K 1\nproperty p() { assert(K == 2); }', { input: { K: 2 } }),
    ).toMatchObject({
      holds: true,
      covers: 'its one run, with K = 2',
    });
  });

  test.each([
    [{ x: 1 }, /'x' is a parameter/],
    [{ y: 1 }, /'y'/],
    [{ N: 1 }, /out of bounds for 'start'/],
  ])('%j is an error', (input, message) => {
    expect(() => decided(text, { input })).toThrow(message);
  });
});

test.each([
  ['int x;', /has no property/],
  ['int f() { return ??; } property p() { f(); }', /no model/],
  ['property p(int *a) {}', /needs a size/],
  ['property p(int a) { assert(a < ??); }', /cannot have a hole/],
  ['#define NDEBUG\n#include <assert.h>\nproperty p() { assert(0); }', /NDEBUG turns this/],
  ['property p() {} property p() {}', /defined twice/],
  ['property p() {} int main() { p(); }', /cannot be called/],
  ['property p() { return 1; }', /gives no value/],
  ['int main() { assume(1); }', /only be a statement of a property/],
])('%s is refused', (text, message) => {
  expect(() => decided(text)).toThrow(message);
});

test('a checkpoint stops the solver', () => {
  let calls = 0;
  const checkpoint = () => {
    if (++calls > 10) throw new Error('stop');
  };
  const text = 'property p(unsigned a, unsigned b) { assume(b); assert(a / b * b + a % b == a); }';
  expect(() => decided(text, { checkpoint })).toThrow('stop');
});

test('what is covered says that the statements outside functions were not run', () => {
  const coverOf = (setting) =>
    check(parse(`${setting} property small(char x) { assert(x * gain < 1000); }`)).properties[0]
      .covers;
  expect(coverOf('int gain; gain = 70000;')).toMatch(/without running the statements/);
  expect(coverOf('int gain = 2;')).toBe('all values of (char x)');
});
