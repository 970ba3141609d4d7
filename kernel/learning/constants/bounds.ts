// Runs a tape on sets of values (abstract interpretation). A set is an interval together with the bits that
// are known. The interval may lie beyond 32 bits, and then stands for what its values wrap to.
import { INT_MAX, INT_MIN } from '../../core/operators.ts';
import type { Range } from '../../dvm/model/tuples.ts';
import type { Operation, Tape } from './tape.ts';

/** The values of an unknown that lie in the range and whose `known` lowest bits are those of `low`. */
export interface Domain extends Range {
  readonly known: number;
}

const WORD = 2 ** 32;

/** Above this, doubles no longer hold sums exactly. */
const EXACT = 2 ** 52;

/** Measured. */
const WORK_PER_OPERATION = 35;

function lowMask(count: number): number {
  return count >= 32 ? -1 : ~(-1 << count);
}

function trailingZeros(bits: number): number {
  return bits === 0 ? 32 : 31 - Math.clz32(bits & -bits);
}

export class Bounds {
  /** It has ruled values out only because they overflow. */
  hasAssumed = false;
  /** Of the latest tape: how many bits of its goals stayed open, going by their intervals. */
  openBits = 0;
  private lows = new Float64Array();
  private highs = new Float64Array();
  /** The bits that are known, and their values. */
  private masks = new Int32Array();
  private bits = new Int32Array();
  /** The result of `view`. */
  private low = 0;
  private high = 0;
  private isRefuted = false;

  constructor(private readonly assumesNoOverflow: boolean) {}

  /** It is false only if no values in the box meet the tape's goals. */
  mayHold({ operations, goals, spend }: Tape, box: readonly Domain[]): boolean {
    const { length } = operations;
    if (length > this.lows.length) {
      [this.lows, this.highs] = [new Float64Array(length), new Float64Array(length)];
      [this.masks, this.bits] = [new Int32Array(length), new Int32Array(length)];
    }
    spend(100 + WORK_PER_OPERATION * length);
    [this.isRefuted, this.openBits] = [false, 0];
    for (let at = 0; at < length; at++) this.step(at, operations[at], box);
    for (const { at, value } of goals) {
      const [low, high] = [this.lows[at], this.highs[at]];
      if (((value ^ this.bits[at]) & this.masks[at]) !== 0) return false;
      if (Math.abs(low) < EXACT && (value - low) >>> 0 > high - low) return false;
      if (this.assumesNoOverflow && (high < value || low > value >>> 0)) {
        this.hasAssumed = true;
        return false;
      }
      this.openBits += Math.log2(1 + high - low);
    }
    return !this.isRefuted;
  }

  private setExactly(at: number, value: number): void {
    this.lows[at] = this.highs[at] = this.bits[at] = value;
    this.masks[at] = -1;
  }

  /** Lets the interval and the bits each narrow the other. */
  private set(at: number, low: number, high: number, mask = 0, bits = 0): void {
    const isExact = low > -EXACT && high < EXACT;
    if (isExact && high - low < WORD) {
      const differing = low ^ high;
      const shared = high - low > differing >>> 0 ? 0 : ~lowMask(32 - Math.clz32(differing));
      bits = (bits & mask) | (low & shared & ~mask);
      mask |= shared;
    }
    if (mask === -1) return this.setExactly(at, bits);
    bits &= mask;
    if (mask < 0 && ~mask < high - low) [low, high] = [bits, bits | ~mask];
    else if (this.assumesNoOverflow) [low, high] = [Math.max(low, -1e30), Math.min(high, 1e30)];
    else if (!isExact || high - low >= WORD) [low, high] = [INT_MIN, INT_MAX];
    else [low, high] = [low | 0, (low | 0) + (high - low)];
    this.lows[at] = low;
    this.highs[at] = high;
    this.masks[at] = mask;
    this.bits[at] = bits;
  }

  /** The interval as the 32 bits are read, with a sign or without. */
  private view(at: number, isUnsigned: boolean): void {
    const [low, high] = [this.lows[at], this.highs[at]];
    const least = isUnsigned ? 0 : INT_MIN;
    const wrapped = isUnsigned ? low >>> 0 : low | 0;
    if (Math.abs(low) < EXACT && wrapped + (high - low) < least + WORD) {
      this.low = wrapped;
      this.high = wrapped + (high - low);
      return;
    }
    [this.low, this.high] = [least, least + WORD - 1];
    if (!this.assumesNoOverflow) return;
    this.hasAssumed = true;
    if (high < this.low || low > this.high) this.isRefuted = true;
    else [this.low, this.high] = [Math.max(low, this.low), Math.min(high, this.high)];
  }

  private copy(at: number, from: number): void {
    this.set(at, this.lows[from], this.highs[from], this.masks[from], this.bits[from]);
  }

  private step(at: number, operation: Operation, box: readonly Domain[]): void {
    const { kind, apply, first, second, third } = operation;
    const { lows, highs, masks, bits } = this;
    if (apply) {
      if ((masks[first] & masks[second]) !== -1) this.binary(at, operation);
      else this.setExactly(at, apply(bits[first], bits[second]));
    } else if (kind === 'number') this.setExactly(at, first);
    else if (kind === 'unknown') {
      const { low, high, known } = box[first];
      this.set(at, low, high, lowMask(known), low);
    } else if (masks[first] === -1) this.copy(at, bits[first] ? second : third);
    else {
      const mask = masks[second] & masks[third] & ~(bits[second] ^ bits[third]);
      const [low, high] = [
        Math.min(lows[second], lows[third]),
        Math.max(highs[second], highs[third]),
      ];
      this.set(at, low, high, mask, bits[second]);
    }
  }

  private binary(at: number, operation: Operation): void {
    const { kind, first, second } = operation;
    const { lows, highs, masks, bits } = this;
    const [a, b, c, d] = [lows[first], highs[first], lows[second], highs[second]];
    const [left, right, both] = [bits[first], bits[second], masks[first] & masks[second]];
    // The bits that may be 1.
    const [leftMost, rightMost] = [left | ~masks[first], right | ~masks[second]];
    switch (kind) {
      case '+':
        return this.set(
          at,
          a + c,
          b + d,
          both & ~carryDoubts(left, right, leftMost, rightMost, 0),
          left + right,
        );
      case '-':
        return this.set(
          at,
          a - d,
          b - c,
          both & ~carryDoubts(left, ~rightMost, leftMost, ~right, 1),
          left + ~rightMost + 1,
        );
      case '*': {
        const [leftZeros, rightZeros] = [trailingZeros(leftMost), trailingZeros(rightMost)];
        const known = Math.min(
          trailingZeros(~masks[first]) + rightZeros,
          trailingZeros(~masks[second]) + leftZeros,
        );
        const [low, high] = [
          Math.min(a * c, a * d, b * c, b * d),
          Math.max(a * c, a * d, b * c, b * d),
        ];
        return this.set(at, low, high, lowMask(known), Math.imul(left, right));
      }
      case '&': {
        const mask = ~(leftMost & rightMost) | (left & right);
        const start = a & right;
        const isRemainder =
          c === d && right > 0 && (right & (right + 1)) === 0 && Math.abs(a) < EXACT;
        if (isRemainder && start + (b - a) <= right) {
          return this.set(at, start, start + (b - a), mask, left & right);
        }
        return this.set(at, INT_MIN, INT_MAX, mask, left & right);
      }
      case '|':
      case '^': {
        const mask = kind === '|' ? both | left | right : both;
        const value = kind === '|' ? left | right : left ^ right;
        if ((leftMost & rightMost) === 0) return this.set(at, a + c, b + d, mask, value);
        return this.set(at, INT_MIN, INT_MAX, mask, value);
      }
      case '==': {
        const isApart =
          Math.abs(a) + Math.abs(c) < EXACT && (c - a) >>> 0 > b - a && (a - c) >>> 0 > d - c;
        return isApart || ((left ^ right) & both) !== 0
          ? this.setExactly(at, 0)
          : this.set(at, 0, 1);
      }
      case '<<':
      case '>>':
      case 'u>>':
        return this.shift(at, operation);
      default:
        return this.ordered(at, operation);
    }
  }

  private shift(at: number, { kind, apply, first, second }: Operation): void {
    const [mask, bits] = [this.masks[first], this.bits[first]];
    const isKnown = (this.masks[second] & 31) === 31;
    const isPlain = this.lows[second] >= 0 && this.highs[second] <= 31;
    const least = isKnown ? this.bits[second] & 31 : isPlain ? this.lows[second] : 0;
    const most = isKnown ? least : isPlain ? this.highs[second] : 31;
    const [small, large] = [(1 << least) >>> 0, (1 << most) >>> 0];
    const shifted = isKnown ? ~apply!(~mask, least) : 0;
    if (kind === '<<') {
      const [a, b] = [this.lows[first], this.highs[first]];
      const [low, high] = [a * (a < 0 ? large : small), b * (b < 0 ? small : large)];
      return this.set(at, low, high, shifted, bits << least);
    }
    this.view(first, kind === 'u>>');
    const low = Math.floor(this.low / (this.low < 0 ? small : large));
    const high = Math.floor(this.high / (this.high < 0 ? large : small));
    this.set(at, low, high, shifted, apply!(bits, least));
  }

  /** The operators for which the sign of an operand matters. */
  private ordered(at: number, { kind, first, second }: Operation): void {
    const isUnsigned = kind[0] === 'u';
    this.view(first, isUnsigned);
    const [a, b] = [this.low, this.high];
    this.view(second, isUnsigned);
    const [c, d] = [this.low, this.high];
    if (kind === '<' || kind === 'u<') return this.set(at, +(b < c), +(a < d));
    if (kind === 'min' || kind === 'umin') return this.set(at, Math.min(a, c), Math.min(b, d));
    if (kind === 'max' || kind === 'umax') return this.set(at, Math.max(a, c), Math.max(b, d));
    const isRemainder = kind === '%' || kind === 'u%';
    if (c <= 0 && d >= 0) {
      const most = Math.min(Math.max(-a, b), isRemainder ? Math.max(-c, d) : Infinity);
      return this.set(at, a >= 0 && (isRemainder || c === 0) ? 0 : -most, most);
    }
    const low = Math.trunc(Math.min(a / c, a / d, b / c, b / d));
    const high = Math.trunc(Math.max(a / c, a / d, b / c, b / d));
    if (!isRemainder) return this.set(at, low, high);
    if (low === high) {
      return this.set(at, a - Math.max(low * c, low * d), b - Math.min(low * c, low * d));
    }
    const most = Math.max(-c, d) - 1;
    this.set(at, Math.max(-most, Math.min(a, 0)), Math.min(most, Math.max(b, 0)));
  }
}

/** The bits of a sum into which a carry may or may not come, given the least and most bits of its operands. */
function carryDoubts(
  left: number,
  right: number,
  leftMost: number,
  rightMost: number,
  carry: number,
): number {
  return (
    (left + right + carry) ^ left ^ right ^ (leftMost + rightMost + carry) ^ leftMost ^ rightMost
  );
}
