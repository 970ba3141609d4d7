// C's rule for which operators in a term are unsigned: those with an operand that is.
import { BINARY, operatorOn, writtenAs, type WrittenOperator } from '../../core/operators.ts';
import { partsOf, type Term, withParts } from '../../core/term.ts';
import { INT, type IntegerType, promoted, UNSIGNED } from '../../core/types.ts';

/** A shift has the type of its left operand alone. */
export function computesUnsigned(
  operator: WrittenOperator,
  left: boolean,
  right: boolean,
): boolean {
  return left || (right && operator !== '<<' && operator !== '>>');
}

/** Whether the term is an observed value that is read as an `int`. A finished rule needs no such mark, as its operators say so. */
export function isCast(term: Term): boolean {
  return 'isCast' in term;
}

export class Signs {
  private readonly unsigned: readonly boolean[];
  readonly hasAny: boolean;

  /** `types` are those of the observed values. */
  constructor(types: readonly IntegerType[] = []) {
    this.unsigned = types.map((type) => promoted(type) === UNSIGNED);
    this.hasAny = this.unsigned.includes(true);
  }

  isUnsigned(term: Term): boolean {
    if (!this.hasAny) return false;
    switch (term.kind) {
      case 'number':
      case 'logical':
        return false;
      case 'observed':
        return this.unsigned[term.index] && !isCast(term);
      case 'unary':
        return (term.operator === '-' || term.operator === '~') && this.isUnsigned(term.operand);
      case 'binary':
        return !BINARY[term.operator].compares && this.hasUnsignedOperands(term);
      case 'conditional':
        return this.isUnsigned(term.ifTrue) || this.isUnsigned(term.ifFalse);
    }
  }

  /** `(int) x` for each unsigned observed value. */
  casts(): Term[] {
    return this.unsigned.flatMap((isUnsigned, index) =>
      isUnsigned ? ({ kind: 'observed', index, isCast: true } as const) : [],
    );
  }

  hasUnsignedOperands({ operator, left, right }: Term & { kind: 'binary' }): boolean {
    return computesUnsigned(writtenAs(operator), this.isUnsigned(left), this.isUnsigned(right));
  }

  /** The term as C would read its text. */
  asInC(term: Term): Term {
    if (!this.hasAny) return term;
    const whole = withParts(
      term,
      partsOf(term).map((part) => this.asInC(part)),
    );
    if (whole.kind !== 'binary') return whole;
    const type = this.hasUnsignedOperands(whole) ? UNSIGNED : INT;
    return { ...whole, operator: operatorOn(type, writtenAs(whole.operator)) };
  }
}
