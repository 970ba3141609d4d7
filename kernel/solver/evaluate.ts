// The value of a formula, once its unknowns have values. Formulas may be very deep, so nothing here recurses.
import { BINARY } from '../core/operators.ts';
import type { Formula } from './formulas.ts';

/** Gives 32 bits, read with a sign. */
export type Valuation = (formula: Formula) => number;

export function operandsOf(formula: Formula): Formula[] {
  if (formula.kind === 'binary') return [formula.left, formula.right];
  return formula.kind === 'conditional' ? [formula.test, formula.ifTrue, formula.ifFalse] : [];
}

/** The roots and all their parts, each once and after its operands. It does not enter what `isKnown`. */
export function partsInOrder(
  roots: readonly Formula[],
  isKnown: (part: Formula) => boolean = () => false,
): Formula[] {
  const parts = new Set(roots);
  for (const part of parts) {
    for (const operand of operandsOf(part)) if (!isKnown(operand)) parts.add(operand);
  }
  return [...parts].sort((first, second) => first.id - second.id);
}

/** Extends a valuation of the unknowns to all formulas. */
export function evaluator(
  valueOfUnknown: (unknown: Formula & { kind: 'unknown' }) => number,
): Valuation {
  const values = new Map<Formula, number>();
  const known = (formula: Formula): number => values.get(formula)!;
  const compute = (part: Formula): number => {
    switch (part.kind) {
      case 'number':
        return part.value;
      case 'unknown':
        return valueOfUnknown(part) | 0;
      case 'binary':
        return BINARY[part.operator].apply(known(part.left), known(part.right));
      case 'conditional':
        return known(known(part.test) ? part.ifTrue : part.ifFalse);
    }
  };
  return (formula) => {
    if (values.has(formula)) return known(formula);
    for (const part of partsInOrder([formula], (each) => values.has(each))) {
      values.set(part, compute(part));
    }
    return known(formula);
  };
}
