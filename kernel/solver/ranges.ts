// Interval arithmetic on signed 32 bits. It keeps narrow values narrow, and settles many tests without the solver.
import { BINARY, type BinaryOperator, INT_MAX, INT_MIN } from '../core/operators.ts';
import type { Range } from '../dvm/model/tuples.ts';

export const ANY: Range = { low: INT_MIN, high: INT_MAX };

export function isWithin({ low, high }: Range, outer: Range): boolean {
  return outer.low <= low && high <= outer.high;
}

export function isTruth({ low, high }: Range): boolean {
  return low >= 0 && high <= 1;
}

/** The bits that its values need, with a sign bit only if one is negative. */
export function widthOf({ low, high }: Range): number {
  return low < 0 ? signedWidthOf({ low, high }) : Math.max(1, 32 - Math.clz32(high));
}

export function signedWidthOf({ low, high }: Range): number {
  return 33 - Math.clz32(Math.max(~low, high, 0));
}

/** All values that are no wider than those of the two. */
function asWideAs(left: Range, right: Range): Range {
  const both = hull(left, right);
  const half = 2 ** (widthOf(both) - 1);
  return both.low < 0 ? { low: -half, high: half - 1 } : { low: 0, high: 2 * half - 1 };
}

export function hull(first: Range, second: Range): Range {
  return { low: Math.min(first.low, second.low), high: Math.max(first.high, second.high) };
}

/** For an operation that is monotonic in each operand, as long as it does not wrap. */
function byCorners(left: Range, right: Range, apply: (a: number, b: number) => number): Range {
  const [a, b] = [apply(left.low, right.low), apply(left.low, right.high)];
  const [c, d] = [apply(left.high, right.low), apply(left.high, right.high)];
  const [low, high] = [Math.min(a, b, c, d), Math.max(a, b, c, d)];
  return low < INT_MIN || high > INT_MAX ? ANY : { low: low | 0, high: high | 0 };
}

function shiftCounts(counts: Range): Range {
  return counts.low >= 0 && counts.high < 32 ? counts : { low: 0, high: 31 };
}

/** Holds every result of the operator on operands within these ranges. A division by zero gives 0. */
export function rangeOfBinary(operator: BinaryOperator, left: Range, right: Range): Range {
  const { apply, compares } = BINARY[operator];
  switch (operator) {
    case '+':
      return byCorners(left, right, (a, b) => a + b);
    case '-':
      return byCorners(left, right, (a, b) => a - b);
    case '*':
      return byCorners(left, right, (a, b) => a * b);
    case '<<':
      return byCorners(left, shiftCounts(right), (a, b) => a * 2 ** b);
    case '>>':
      return byCorners(left, shiftCounts(right), apply);
    case 'u>>':
      return right.low > 0 && right.high < 32 ? { low: 0, high: -1 >>> right.low } : ANY;
    case '/': {
      if (right.low > 0) return byCorners(left, right, apply);
      const most = Math.max(-left.low, left.high);
      return most > INT_MAX
        ? ANY
        : { low: left.low < 0 || right.low < 0 ? -most | 0 : 0, high: most };
    }
    case 'u/':
      if (left.low >= 0) return { low: 0, high: left.high };
      return right.low > 1 ? { low: 0, high: apply(-1, right.low) } : ANY;
    case '%': {
      const most = Math.max(-right.low, right.high, 1) - 1;
      const [low, high] = [Math.max(left.low, -most), Math.min(left.high, most)];
      return { low: Math.min(0, low) | 0, high: Math.max(0, high) };
    }
    case 'u%':
      if (right.low >= 0) return { low: 0, high: Math.max(0, right.high - 1) };
      return left.low >= 0 ? { low: 0, high: left.high } : ANY;
    case '&': {
      const highs = [left, right].filter(({ low }) => low >= 0).map(({ high }) => high);
      return highs.length > 0 ? { low: 0, high: Math.min(...highs) } : asWideAs(left, right);
    }
    case '|':
    case '^':
      return asWideAs(left, right);
    case '<':
    case 'min':
    case 'max':
      return byCorners(left, right, apply);
    case 'u<': {
      // Without a sign, the order breaks between -1 and 0.
      const isBroken = [left, right].some(({ low, high }) => low < 0 && high >= 0);
      return isBroken ? { low: 0, high: 1 } : byCorners(left, right, apply);
    }
    case '==':
      return { low: 0, high: Number(left.low <= right.high && right.low <= left.high) };
    default:
      return compares ? { low: 0, high: 1 } : hull(left, right);
  }
}
