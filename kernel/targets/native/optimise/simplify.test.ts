import fc from 'fast-check';
import { BINARY, INT_MAX, INT_MIN } from '../../../core/operators.ts';
import type { Term, WordOperator } from '../languages/term.ts';
import {
  binary,
  choice,
  constant,
  evaluate,
  leaf,
  printTerm,
  unary,
  WORD,
} from '../languages/terms.ts';
import { divides } from './editing.ts';
import { simplify } from './simplify.ts';

const X = leaf('x');
const valueAt = (term: Term<string>, x: number): number =>
  evaluate(term, { leaf: () => x, symbol: () => 0, frame: 0 });

const POWERS = Array.from({ length: 32 }, (_, exponent) => 2 ** exponent);
const near = (value: number): number[] => [value - 1, value, value + 1].map((each) => each | 0);
const EDGES = [...new Set(POWERS.flatMap((power) => [...near(power), ...near(-power)]))];

describe('an operation with a constant', () => {
  const small = Array.from({ length: 300 }, (_, index) => index + 1);
  const drawn = fc.sample(fc.integer({ min: INT_MIN, max: INT_MAX }), { seed: 1, numRuns: 300 });
  const constants = [...EDGES, ...small, ...small.map((each) => -each), ...drawn].filter(Boolean);

  test.each(['*', '/', '%'] as const)(
    '%s gives what the operator does, and does not divide',
    (operator) => {
      const wrong = constants.flatMap((right) => {
        const term = simplify(binary(X, operator, constant(right)));
        // A reciprocal errs first beside the last multiples of the divisor.
        const last = [INT_MAX - (INT_MAX % right), INT_MIN - (INT_MIN % right)];
        return [0, INT_MIN, right, -right, ...last, ...drawn.slice(0, 4)]
          .flatMap(near)
          .filter(
            (left) => divides(term) || valueAt(term, left) !== BINARY[operator].apply(left, right),
          )
          .map((left) => `${left} ${operator} ${right}`);
      });
      expect(wrong).toEqual([]);
    },
  );
});

test.each([
  [binary(constant(8), '*', X), 'x << 3'],
  [binary(X, '*', constant(31)), '(x << 5) - x'],
  [binary(X, '*', constant(100)), 'x * 100'],
  [binary(X, '/', constant(2)), '(x + (x u>> 31)) >> 1'],
  [binary(X, '/', constant(10)), '((x high 1717986919) >> 2) - (x >> 31)'],
  [binary(X, '+', binary(constant(3), '-', constant(3))), 'x'],
  [binary(constant(1), '/', constant(0)), '1 / 0'],
  [choice(binary(X, '<', constant(2)), constant(1), constant(0)), 'x < 2'],
])('simplifies term %#', (term, expected) => {
  expect(printTerm(simplify(term), String)).toBe(expected);
});

test('any term keeps its value', () => {
  const integer = fc.oneof(fc.constantFrom(-1, 0, 1), fc.constantFrom(...EDGES));
  const operators = (Object.keys(WORD) as WordOperator[]).filter((each) => !WORD[each].divides);
  const { term } = fc.letrec<{ term: Term<string> }>((tie) => ({
    term: fc.oneof(
      { maxDepth: 3 },
      fc.constant(X),
      integer.map(constant),
      fc.tuple(fc.constantFrom('-', '!', '~', 'abs'), tie('term')).map((parts) => unary(...parts)),
      fc
        .tuple(tie('term'), fc.constantFrom(...operators), tie('term'))
        .map((parts) => binary(...parts)),
      fc.tuple(tie('term'), tie('term'), tie('term')).map((parts) => choice(...parts)),
    ),
  }));
  fc.assert(
    fc.property(term, integer, (given, x) => valueAt(simplify(given), x) === valueAt(given, x)),
    { seed: 1, numRuns: 3000 },
  );
});
