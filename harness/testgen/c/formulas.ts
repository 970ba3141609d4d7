// Draws the numbers and formulas of a C program. Each statement keeps these invariants by itself, so
// they hold at any depth, after any number of turns, and whichever statements are deleted:
//
// - A double is in [-1, 1]. Every formula maps that range into itself, and divides by at least 1.
// - An int input is `base` + 1 to 7, and is never assigned. Any other int is within `reach` of 0, since it
//   is assigned through `wrap`, whose operand is at most 21 * 10^8 < 2^31.
//
// Derivatives stay finite too. A formula's partial derivatives by its doubles add up to at most 1 in size, so
// it never enlarges a derivative. Ints multiply only inputs, so their derivatives only add up.
import type { Random } from '../../../kernel/index.ts';
import type { NumberType } from '../specification.ts';
import { printPlace } from './print-expression.ts';
import { binary, constant, type Expression, type Place, type Statement } from './program.ts';

export const SMALL_INTS = { base: 0, reach: 32 };
export const LARGE_INTS = { base: 15_000, reach: 100_000_000 };

/** How many ints may be added before a `wrap`. */
const MOST_TERMS = 8;

const double = (value: number): Expression => constant('double', value);
const int = (value: number): Expression => constant('int', value);
const wrap = (operand: Expression): Expression => ({ kind: 'wrap', type: 'int', operand });
const square = (a: Expression): Expression => binary(a, '*', a);

function inRange(...operation: Parameters<typeof binary>): Expression {
  return { ...binary(...operation), isInRange: true };
}

/** Only `a` is ever written twice, so `b` may have a call in it. */
const DOUBLE_FORMS: ((a: Expression, b: Expression) => Expression)[] = [
  (a, b) => inRange(binary(a, '+', b), '/', double(2)),
  (a, b) => inRange(binary(double(0.25), '*', a), '-', binary(double(0.75), '*', b)),
  (a, b) => inRange(binary(double(0.5), '*', a), '*', b),
  (a, b) => inRange(b, '/', binary(double(2), '+', square(a))),
  (a, b) => inRange(a, '/', binary(double(3), '-', b)),
  (a, b) => inRange(binary(square(a), '-', b), '/', double(3)),
];

export class Formulas {
  constructor(
    private readonly random: Random,
    readonly ints: typeof SMALL_INTS,
  ) {}

  /** Fit for an input. A double is an odd number of sixteenths, which is exact. */
  value(type: NumberType): number {
    if (type === 'int') return this.ints.base + 1 + this.random.below(7);
    return (this.random.pick([-1, 1]) * (5 + 2 * this.random.below(6))) / 16;
  }

  /** An input as a double in range. */
  fromInput(place: Place): Expression {
    if (place.type === 'double') return place;
    const { base } = this.ints;
    return inRange(base ? binary(place, '-', int(base)) : place, '/', double(8));
  }

  /** Anything else as a double in range. */
  fromWork(value: Expression): Expression {
    return value.type === 'int' ? inRange(value, '/', double(this.ints.reach)) : value;
  }

  combined(a: Expression, b: Expression): Expression {
    return this.random.pick(DOUBLE_FORMS)(a, b);
  }

  /** x += (goal - x) / slowness. A step that is run often is made slow, so that it does not wipe out the past. */
  towards(target: Place, goal: Expression, slowness: number): Statement {
    const value = binary(binary(goal, '-', target), '/', double(slowness));
    return { target, operator: '+=', value };
  }

  /** The mean of the target and the terms, some of them negated. */
  averaged(target: Place, terms: readonly Expression[]): Statement {
    const value = inRange(this.sum(target, terms), '/', double(terms.length + 1));
    return { target, operator: '=', value };
  }

  /** Adds terms to an int, or takes them away. Each is in range, or is the only one and a `polynomial`. */
  added(target: Place, terms: readonly Expression[]): Statement[] {
    if (terms.length === 0) return [];
    const value = wrap(this.sum(target, terms.slice(0, MOST_TERMS)));
    return [{ target, operator: '=', value }, ...this.added(target, terms.slice(MOST_TERMS))];
  }

  /** Of int inputs. It is less than 3 * 10^8. */
  polynomial(inputs: readonly Place[]): Expression {
    const [a, b, c] = [0, 1, 2].map(() => this.random.pick(inputs));
    const multiple = binary(int(2 + this.random.below(4)), '*', c);
    if (this.random.below(3) === 0) return multiple;
    return binary(binary(a, '*', b), this.random.pick(['+', '-'] as const), multiple);
  }

  /** Of large int inputs. The product is less than 1.6 * 10^9, but the derivative is over 20 * base^2 > 2^32. */
  steep(inputs: readonly Place[]): Expression {
    const [a, b] = [0, 1].map(() => this.random.pick(inputs));
    const product = binary(binary(binary(a, '-', int(this.ints.base)), '*', a), '*', b);
    return wrap(binary(int(20), '*', wrap(product)));
  }

  /**
   * More often true than not, so that deep constructs are reached. It keeps clear of branch points: an int
   * meets a half, and a double meets thousandths, which sixteenths do not make.
   */
  comparison(place: Place, isInput: boolean): string {
    const sign = this.random.pick([-1, 1]);
    const thousandths = 10 * (this.random.below(40) - 10) + this.random.pick([1, 3, 7]);
    const [middle, radius] = isInput ? [this.ints.base + 4, 7] : [0, this.ints.reach];
    const threshold =
      place.type === 'double'
        ? (sign * thousandths) / 1000
        : middle + Math.floor((sign * thousandths * radius) / 1000) + 0.5;
    return `${printPlace(place)} ${sign > 0 ? '<' : '>'} ${threshold}`;
  }

  private sum(first: Expression, terms: readonly Expression[]): Expression {
    const add = (sum: Expression, term: Expression): Expression =>
      binary(sum, this.random.below(3) ? '+' : '-', term);
    return terms.reduce(add, first);
  }
}
