// Strength reduction: multiplication, division and remainder by a constant, from cheaper operators.
import { INT_MIN } from '../../../core/operators.ts';
import type { Term } from '../languages/term.ts';
import { binary, constant, unary } from '../languages/terms.ts';

/** The k with 2^k = value, if there is one. */
export function logarithm(value: number): number | undefined {
  const exponent = 31 - Math.clz32(value);
  return 2 ** exponent === value ? exponent : undefined;
}

/** Nothing, if that takes more than a shift and an addition. The factor is neither 0 nor 1. */
export function product<Leaf>(term: Term<Leaf>, factor: number): Term<Leaf> | undefined {
  if (factor === -1) return unary('-', term);
  const times = (power: number): Term<Leaf> | undefined => {
    const count = logarithm(power);
    return count ? binary(term, '<<', constant(count)) : undefined;
  };
  const [exact, under, over] = [factor, factor - 1, factor + 1].map(times);
  if (exact || term.kind !== 'leaf') return exact;
  return under ? binary(term, '+', under) : over && binary(over, '-', term);
}

/**
 * The least shift s, with m = ⌈2^(32+s) / d⌉, for which ⌊m·x / 2^(32+s)⌋ = ⌊x / d⌋ up to x = 2^31.
 * By Granlund and Montgomery's theorem it is enough that m·d − 2^(32+s) ≤ 2^(s+1).
 */
function reciprocal(divisor: bigint): { multiplier: number; shift: number } {
  for (let shift = 0n; ; shift++) {
    const scale = 1n << (32n + shift);
    const multiplier = scale / divisor + 1n;
    if (multiplier * divisor - scale <= 2n << shift) {
      return { multiplier: Number(multiplier) | 0, shift: Number(shift) };
    }
  }
}

/** It rounds towards zero. The divisor is not 0. */
export function quotient<Leaf>(term: Term<Leaf>, divisor: number): Term<Leaf> {
  if (divisor === INT_MIN) return binary(term, '==', constant(INT_MIN));
  if (divisor < 0) return unary('-', quotient(term, -divisor));
  if (divisor === 1) return term;
  const sign = binary(term, '>>', constant(31));
  const count = logarithm(divisor);
  if (count) {
    // A negative dividend first gets d − 1 added.
    const bias = binary(count === 1 ? term : sign, 'u>>', constant(32 - count));
    return binary(binary(term, '+', bias), '>>', constant(count));
  }
  const { multiplier, shift } = reciprocal(BigInt(divisor));
  const high = binary(term, 'high', constant(multiplier));
  // A multiplier from 2^31 up has wrapped, which took the dividend off the upper half.
  const upper = multiplier < 0 ? binary(high, '+', term) : high;
  return binary(shift ? binary(upper, '>>', constant(shift)) : upper, '-', sign);
}

/** x % d = x − x / |d| · |d|. The divisor is not 0. */
export function remainder<Leaf>(term: Term<Leaf>, divisor: number): Term<Leaf> {
  const magnitude = Math.abs(divisor) | 0;
  if (magnitude === 1) return constant(0);
  const whole = quotient(term, magnitude);
  return binary(term, '-', product(whole, magnitude) ?? binary(whole, '*', constant(magnitude)));
}
