// Formulas: expressions on 32 bits that may hold unknowns. A truth is one that is 0 or 1.
//
// They are hash-consed, so two with the same form are the same object, and simplified as they are built.
import {
  BINARY,
  type BinaryOperator,
  OPPOSITES,
  type UnaryOperator,
  writtenAs,
} from '../core/operators.ts';
import { conversionTo, type IntegerType } from '../core/types.ts';
import type { Range } from '../dvm/model/tuples.ts';
import { ANY, hull, isTruth, isWithin, rangeOfBinary } from './ranges.ts';

/** The others are written with these. A division by zero gives 0 here, as `BINARY` has it. */
export type FormulaOperator = Exclude<
  BinaryOperator,
  '!=' | '<=' | '>' | '>=' | 'u<=' | 'u>' | 'u>='
>;

type Form =
  | { readonly kind: 'number'; readonly value: number }
  /** Its `range` may be that of an unsigned type. */
  | { readonly kind: 'unknown'; readonly range: Range }
  | {
      readonly kind: 'binary';
      readonly operator: FormulaOperator;
      readonly left: Formula;
      readonly right: Formula;
    }
  | {
      readonly kind: 'conditional';
      readonly test: Formula;
      readonly ifTrue: Formula;
      readonly ifFalse: Formula;
    };

/** Its value, read with a sign, lies from `low` to `high`. Its `id` is higher than those of its parts. */
export type Formula = Form & Range & { readonly id: number };

/** Measured: what it takes to simplify a formula and look it up. */
const WORK_PER_FORMULA = 400;

/** Work counts against a limit of size too, at this rate, since a run may take long and make nothing new. */
const WORK_PER_SIZE = 2000;

/** Is thrown once a run has grown too large, wherever it then is. */
export class TooLarge extends Error {}

/** The right operand that leaves the left one as it is. */
const IDENTITIES: Partial<Record<BinaryOperator, number>> = {
  ...{ '+': 0, '-': 0, '|': 0, '^': 0, '<<': 0, '>>': 0, 'u>>': 0 },
  ...{ '*': 1, '/': 1, 'u/': 1, '&': -1 },
};

const ASSOCIATIVE: readonly BinaryOperator[] = ['+', '*', '&', '|', '^'];

/** The truth that this one denies, if that is its form. */
export function deniedBy(truth: Formula): Formula | undefined {
  if (truth.kind !== 'binary' || truth.operator !== '^' || !isTruth(truth.left)) return undefined;
  return truth.right.kind === 'number' && truth.right.value === 1 ? truth.left : undefined;
}

/** Makes formulas. Those of two makers must not be mixed. */
export class Formulas {
  /** How many it has made. */
  size = 0;
  /** How much more the run in progress may grow. */
  room = Infinity;
  private readonly known = new Map<number | string, Formula>();
  readonly FALSE = this.number(0);
  readonly TRUE = this.number(1);

  /** `pay` is told of the work, at about a nanosecond a unit, and may throw to end it. */
  constructor(private readonly pay: (work: number) => void = () => undefined) {}

  spend(work: number): void {
    this.pay(work);
    this.grow(work / WORK_PER_SIZE);
  }

  grow(size: number): void {
    if ((this.room -= size) < 0) throw new TooLarge();
  }

  private add(key: number | string, form: Form, { low, high }: Range): Formula {
    this.grow(1);
    const formula = Object.assign(form, { id: this.size++, low, high });
    this.known.set(key, formula);
    return formula;
  }

  private shared(key: string, form: Form, range: Range): Formula {
    this.spend(WORK_PER_FORMULA);
    return this.known.get(key) ?? this.add(key, form, range);
  }

  number(given: number): Formula {
    const value = given | 0;
    return (
      this.known.get(value) ??
      this.add(value, { kind: 'number', value }, { low: value, high: value })
    );
  }

  /** A new one, which may be any value in the range. */
  unknown({ low, high }: Range): Formula {
    if (low === high) return this.number(low);
    const signed = { low: low | 0, high: high | 0 };
    const form = { kind: 'unknown', range: { low, high } } as const;
    return this.shared(`?${this.size}`, form, signed.low < signed.high ? signed : ANY);
  }

  unary(operator: UnaryOperator, operand: Formula): Formula {
    if (operator === '!') return this.not(operand);
    if (operator === '~') return this.binary('^', operand, this.number(-1));
    const negated = this.binary('-', this.FALSE, operand);
    return operator === '-' ? negated : this.binary('max', operand, negated);
  }

  binary(operator: BinaryOperator, left: Formula, right: Formula): Formula {
    const { apply, commutes } = BINARY[operator];
    if (left.kind === 'number' && right.kind === 'number') {
      return this.number(apply(left.value, right.value));
    }
    if (left.low >= 0 && (right.low >= 0 || operator === 'u>>')) operator = writtenAs(operator);
    switch (operator) {
      case '>':
      case 'u>':
        return this.binary(operator === '>' ? '<' : 'u<', right, left);
      case '!=':
      case '<=':
      case '>=':
      case 'u<=':
      case 'u>=':
        return this.not(this.binary(OPPOSITES[operator]!, left, right));
      default:
    }
    // A number stands on the right, and otherwise the later formula.
    if (commutes && right.kind !== 'number' && (left.kind === 'number' || left.id > right.id)) {
      [left, right] = [right, left];
    }
    const range = rangeOfBinary(operator, left, right);
    if (range.low === range.high) return this.number(range.low);
    const simpler =
      right.kind === 'number'
        ? this.withNumber(operator, left, right.value)
        : this.withRelated(operator, left, right);
    const form = { kind: 'binary', operator, left, right } as const;
    return simpler ?? this.shared(`${left.id}${operator}${right.id}`, form, range);
  }

  private withNumber(operator: FormulaOperator, left: Formula, value: number): Formula | undefined {
    const on = (operand: Formula): Formula => this.binary(operator, operand, this.number(value));
    if (IDENTITIES[operator] === value) return left;
    if (operator === '-') return this.binary('+', left, this.number(-value));
    if (operator === '==' && isTruth(left)) return value ? left : this.binary('^', left, this.TRUE);
    if (operator === '|' && value === 1 && isTruth(left)) return this.TRUE;
    const isMask = (value & (value + 1)) === 0;
    if (operator === '&' && isMask && left.low >= 0 && left.high <= value) return left;
    if (operator === '%' && left.low >= 0 && left.high < value) return left;
    if (left.kind === 'conditional') {
      const { test, ifTrue, ifFalse } = left;
      if (ifTrue.kind === 'number' && ifFalse.kind === 'number') {
        return this.conditional(test, on(ifTrue), on(ifFalse));
      }
    }
    if (left.kind !== 'binary' || left.right.kind !== 'number') return undefined;
    if (left.operator === operator && ASSOCIATIVE.includes(operator)) {
      return this.binary(operator, left.left, on(left.right));
    }
    if (left.operator === '+' && operator === '==') {
      return this.equal(left.left, this.number(value - left.right.value));
    }
    return undefined;
  }

  private withRelated(
    operator: FormulaOperator,
    left: Formula,
    right: Formula,
  ): Formula | undefined {
    if (left === right) {
      if (['&', '|', 'min', 'max', 'umin', 'umax'].includes(operator)) return left;
      if (['-', '^', '<', 'u<'].includes(operator)) return this.FALSE;
      if (operator === '==') return this.TRUE;
    }
    if (deniedBy(right) !== left) return undefined;
    return operator === '&' ? this.FALSE : operator === '|' ? this.TRUE : undefined;
  }

  conditional(given: Formula, ifTrue: Formula, ifFalse: Formula): Formula {
    if (ifTrue === ifFalse) return ifTrue;
    const test = this.truth(given);
    if (test.kind === 'number') return test.value ? ifTrue : ifFalse;
    const denied = deniedBy(test);
    if (denied) return this.conditional(denied, ifFalse, ifTrue);
    if (ifTrue.kind === 'conditional' && ifTrue.test === test) {
      return this.conditional(test, ifTrue.ifTrue, ifFalse);
    }
    if (ifFalse.kind === 'conditional' && ifFalse.test === test) {
      return this.conditional(test, ifTrue, ifFalse.ifFalse);
    }
    const range = hull(ifTrue, ifFalse);
    if (isTruth(range) && ifFalse.kind === 'number') {
      return ifFalse.value ? this.or(this.not(test), ifTrue) : this.and(test, ifTrue);
    }
    if (isTruth(range) && ifTrue.kind === 'number') {
      return ifTrue.value ? this.or(test, ifFalse) : this.and(this.not(test), ifFalse);
    }
    const form = { kind: 'conditional', test, ifTrue, ifFalse } as const;
    return this.shared(`${test.id}?${ifTrue.id}:${ifFalse.id}`, form, range);
  }

  convert(type: IntegerType, operand: Formula): Formula {
    if (isWithin(operand, type)) return operand;
    return conversionTo(type).reduce(
      (left, [operator, right]) => this.binary(operator, left, this.number(right)),
      operand,
    );
  }

  equal(left: Formula, right: Formula): Formula {
    return this.binary('==', left, right);
  }

  /** Whether it is not 0. */
  truth(operand: Formula): Formula {
    return isTruth(operand) ? operand : this.not(this.not(operand));
  }

  not(operand: Formula): Formula {
    return this.equal(operand, this.FALSE);
  }

  and(left: Formula, right: Formula): Formula {
    return this.binary('&', this.truth(left), this.truth(right));
  }

  or(left: Formula, right: Formula): Formula {
    return this.binary('|', this.truth(left), this.truth(right));
  }

  all(truths: readonly Formula[]): Formula {
    return truths.reduce((left, right) => this.and(left, right), this.TRUE);
  }

  any(truths: readonly Formula[]): Formula {
    return truths.reduce((left, right) => this.or(left, right), this.FALSE);
  }

  /** Whether it lies in a range, which may be that of an unsigned type. */
  isIn(operand: Formula, { low, high }: Range): Formula {
    if (low === high) return this.equal(operand, this.number(low));
    const atMost = high > ANY.high ? 'u<=' : '<=';
    return this.and(
      this.binary(atMost, this.number(low), operand),
      this.binary(atMost, operand, this.number(high)),
    );
  }
}
