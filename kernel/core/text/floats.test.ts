import { expect, test } from '@jest/globals';
import { printFloat } from './floats.ts';

// The texts are NumPy's for these numbers as float32, but for its way of writing an exponent.
test.each([
  [2.45, '2.45'],
  [3, '3.0'],
  [-0.1, '-0.1'],
  [1 / 3, '0.33333334'],
  [2 ** 24 + 1, '16777216.0'],
  [1e-9, '1e-9'],
  [3.4028234e38, '3.4028235e+38'],
])('%d is written %s', (value, text) => {
  expect(printFloat(value)).toBe(text);
});
