import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { BINARY, INT_MAX, INT_MIN, UNARY } from '../operators.ts';
import { binaryBounds, includes, unaryBounds, wrapped } from './bounds.ts';

const integer = fc.oneof(
  fc.integer({ min: -40, max: 40 }),
  fc.constantFrom(INT_MIN, INT_MAX, -1, 0),
  fc.integer(),
);

/** A value with bounds around it, whose ceiling counts from a macro that is 0. */
const bounded = fc.tuple(integer, integer, integer, fc.nat(2)).map(([first, second, third, at]) => {
  const values = [first, second, third];
  const ceiling = { name: 'n', offset: values[at] };
  return {
    value: values[at],
    bounds: { low: Math.min(...values), high: Math.max(...values), ceiling },
  };
});

function expectWithin(unwrapped, value) {
  const bounds = wrapped(unwrapped);
  expect(includes(bounds, value)).toBe(true);
  expect(value).toBeLessThanOrEqual(bounds.ceiling?.offset ?? INT_MAX);
}

test.each(Object.entries(BINARY))(
  'the result of %s is within its bounds',
  (operator, { apply, divides }) => {
    const property = fc.property(bounded, bounded, (left, right) => {
      fc.pre(!divides || right.value !== 0);
      expectWithin(
        binaryBounds(operator, left.bounds, right.bounds),
        apply(left.value, right.value),
      );
    });
    fc.assert(property, { numRuns: 400 });
  },
);

test.each(Object.entries(UNARY))(
  'the result of unary %s is within its bounds',
  (operator, apply) => {
    fc.assert(
      fc.property(bounded, ({ value, bounds }) =>
        expectWithin(unaryBounds(operator, bounds), apply(value)),
      ),
    );
  },
);
