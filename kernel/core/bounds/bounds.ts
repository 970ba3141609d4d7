// What is known about a value without running the program, and what each operator makes of that.
import { LIMITS } from '../../diagnostics/limits.ts';
import { flatMapped } from '../flat-mapped.ts';
import {
  BINARY,
  INT_MAX,
  INT_MIN,
  type UnaryOperator,
  type WrittenOperator,
} from '../operators.ts';
import { holds, INT, type IntegerType } from '../types.ts';

/** A macro or an array's length, by its text, plus a number. */
export interface Ceiling {
  readonly name: string;
  readonly offset: number;
}

/** The value lies from `low` to `high`, and is at most `ceiling`. */
export interface Bounds {
  readonly low: number;
  readonly high: number;
  readonly ceiling?: Ceiling;
}

export const ANY: Bounds = { low: INT_MIN, high: INT_MAX };
export const TRUTH: Bounds = { low: 0, high: 1 };
export const SIZE: Bounds = { low: 0, high: LIMITS.cells };
const UNBOUNDED: Bounds = { low: -Infinity, high: Infinity };

export function exactly(value: number): Bounds {
  return { low: value, high: value };
}

export function includes({ low, high }: Bounds, value: number): boolean {
  return low <= value && value <= high;
}

export function rangeOf({ low, high }: IntegerType): Bounds {
  return { low, high };
}

export function fits(bounds: Bounds, type = INT): boolean {
  return holds(type, bounds);
}

export function wrapped(bounds: Bounds, type = INT): Bounds {
  return fits(bounds, type) ? bounds : rangeOf(type);
}

export function isShiftCount({ low, high }: Bounds): boolean {
  return low >= 0 && high < 32;
}

function raised(ceiling: Ceiling | undefined, by: number): Ceiling | undefined {
  return ceiling && { name: ceiling.name, offset: ceiling.offset + by };
}

export function shifted({ low, high, ceiling }: Bounds, by: number): Bounds {
  return { low: low + by, high: high + by, ceiling: raised(ceiling, by) };
}

/** What is known of a value that is within one or the other. */
export function either(first: Bounds, second: Bounds): Bounds {
  const [one, other] = [first.ceiling, second.ceiling];
  const isShared = one && other && one.name === other.name;
  return {
    low: Math.min(first.low, second.low),
    high: Math.max(first.high, second.high),
    ceiling: isShared ? (one.offset > other.offset ? one : other) : undefined,
  };
}

/** What is known of a value that is within both. Of two unrelated ceilings the second is kept. */
export function both(first: Bounds, second: Bounds): Bounds {
  const [one, other] = [first.ceiling, second.ceiling];
  const keepsFirst = !other || (one?.name === other.name && one.offset < other.offset);
  return {
    low: Math.max(first.low, second.low),
    high: Math.min(first.high, second.high),
    ceiling: keepsFirst ? one : other,
  };
}

/** For an operation that is monotonic in each operand. */
function corners(left: Bounds, right: Bounds, apply: (x: number, y: number) => number): Bounds {
  const values = flatMapped([left.low, left.high], (x) => [
    apply(x, right.low),
    apply(x, right.high),
  ]);
  return { low: Math.min(...values), high: Math.max(...values) };
}

function magnitudeOf({ low, high }: Bounds): number {
  return Math.max(-low, high);
}

/** `INT_MIN / -1` is the one quotient that does not fit. */
export function quotientMayWrap(left: Bounds, right: Bounds): boolean {
  return includes(left, INT_MIN) && includes(right, -1);
}

/** Bounds on the result before it wraps: where they fit, the operator needs no wrapping. */
export function binaryBounds(operator: WrittenOperator, left: Bounds, right: Bounds): Bounds {
  if (BINARY[operator].compares) return TRUTH;
  switch (operator) {
    case '+':
      return {
        low: left.low + right.low,
        high: left.high + right.high,
        ceiling: raised(left.ceiling, right.high) ?? raised(right.ceiling, left.high),
      };
    case '-':
      return {
        low: left.low - right.high,
        high: left.high - right.low,
        ceiling: raised(left.ceiling, -right.low),
      };
    case '*':
      return corners(left, right, (x, y) => x * y);
    case '/': {
      if (quotientMayWrap(left, right)) return UNBOUNDED;
      const divisor = { ...right, low: Math.max(right.low, 1) };
      const isPositive = right.low >= 0 && right.high > 0;
      return isPositive
        ? corners(left, divisor, (x, y) => Math.trunc(x / y))
        : right.high === 0 && right.low === 0
          ? exactly(0)
          : ANY;
    }
    case '%': {
      const most = Math.max(magnitudeOf(right) - 1, 0);
      return {
        low: Math.max(Math.min(left.low, 0), -most),
        high: Math.min(Math.max(left.high, 0), most),
        ceiling: right.low >= 0 ? raised(right.ceiling, -1) : undefined,
      };
    }
    case '<<':
      return isShiftCount(right) ? corners(left, right, (x, y) => x * 2 ** y) : UNBOUNDED;
    case '>>':
      return corners(left, isShiftCount(right) ? right : { low: 0, high: 31 }, (x, y) =>
        Math.floor(x / 2 ** y),
      );
    case '&': {
      const masks = [left, right].filter(({ low }) => low >= 0).map(({ high }) => high);
      return masks.length > 0 ? { low: 0, high: Math.min(...masks) } : ANY;
    }
    case 'min':
      return { ...corners(left, right, Math.min), ceiling: left.ceiling ?? right.ceiling };
    case 'max':
      return corners(left, right, Math.max);
    default: {
      const { low, high } = either(left, right);
      return low >= 0 ? { low: 0, high: 2 ** (32 - Math.clz32(high)) - 1 } : ANY;
    }
  }
}

/** As `binaryBounds`. */
export function unaryBounds(operator: UnaryOperator, operand: Bounds): Bounds {
  const { low, high } = operand;
  switch (operator) {
    case '!':
      return TRUTH;
    case '-':
      return { low: -high, high: -low };
    case '~':
      return { low: -high - 1, high: -low - 1 };
    case 'abs':
      return { low: 0, high: magnitudeOf(operand) };
  }
}
