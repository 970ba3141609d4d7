import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  asShare,
  atLeast,
  atMost,
  difference,
  exactly,
  greatest,
  isWithin,
  median,
  printSpread,
  ratio,
} from './bounds.ts';

/** A true value, and what a measurement with edges would say of it. */
const measured = fc.tuple(fc.nat(20), fc.nat(20), fc.boolean()).map(([value, edge, isExact]) => ({
  value,
  bounds: isExact ? exactly(value) : value >= edge ? atLeast(edge) : atMost(edge),
}));

test('arithmetic on bounds holds the result on the true values', () => {
  fc.assert(
    fc.property(measured, measured, measured, (a, b, c) => {
      const values = [a.value, b.value, c.value].sort((left, right) => left - right);
      const all = [a.bounds, b.bounds, c.bounds];
      expect(isWithin(exactly(values[1]), median(all))).toBe(true);
      expect(isWithin(exactly(values[2]), greatest(all))).toBe(true);
      expect(isWithin(exactly(a.value - b.value), difference(a.bounds, b.bounds))).toBe(true);
      if (b.value === 0) return;
      expect(isWithin(exactly(a.value / b.value), ratio(a.bounds, b.bounds))).toBe(true);
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ['4 (0 to ≥ 16)', [atLeast(16), exactly(0), atLeast(16), exactly(4)]],
  ['≥ 16', [atLeast(16), atLeast(16)]],
  ['≤ 3 (≤ 1 to ≤ 5)', [atMost(1), exactly(3), atMost(5)]],
  ['≤ 17 and 1,088', [atMost(17), exactly(1088)]],
  ['beyond the tests', [ratio(atLeast(64), atLeast(16))]],
])('a spread reads "%s"', (text, values) => {
  expect(printSpread(values)).toBe(text);
});

test('a share has a decimal only where it needs one', () => {
  expect([0.979, 0.57, 1 / 3, -0.0001].map(asShare)).toEqual(['97.9%', '57%', '33.3%', '0%']);
});
