// A term → a term of the same value that is no dearer: constants folded, identities applied, and
// strength reduced. A term that cannot be improved comes back as the same object.
import { UNARY } from '../../../core/operators.ts';
import type { Term, WordOperator } from '../languages/term.ts';
import { binary, choice, constant, element, unary, WORD } from '../languages/terms.ts';
import { logarithm, product, quotient, remainder } from './strength.ts';

type ByOperator = Partial<Record<WordOperator, number>>;

/** x ∘ c = x */
const NEUTRAL: ByOperator = {
  '+': 0,
  '-': 0,
  '|': 0,
  '^': 0,
  '<<': 0,
  '>>': 0,
  'u>>': 0,
  '*': 1,
  'u/': 1,
  '&': -1,
};
/** x ∘ c = c */
const ABSORBING: ByOperator = { '*': 0, '&': 0, '|': -1 };

function isConstant(term: Term<unknown>, value: number | undefined): boolean {
  return term.kind === 'constant' && term.value === value;
}

function withConstant<Leaf>(
  left: Term<Leaf>,
  operator: WordOperator,
  right: number,
): Term<Leaf> | undefined {
  // A division by zero lies behind its check, or in a run that may do anything.
  if (WORD[operator].divides && right === 0) return undefined;
  if (left.kind === 'constant') return constant(WORD[operator].apply(left.value, right));
  if (NEUTRAL[operator] === right) return left;
  if (ABSORBING[operator] === right) return constant(right);
  if (operator === '*') return product(left, right);
  if (operator === '/') return quotient(left, right);
  if (operator === '%') return remainder(left, right);
  const count = logarithm(right >>> 0);
  if (count === undefined) return undefined;
  if (operator === 'u/') return binary(left, 'u>>', constant(count));
  return operator === 'u%' ? binary(left, '&', constant((right - 1) | 0)) : undefined;
}

export function simplify<Leaf>(term: Term<Leaf>): Term<Leaf> {
  switch (term.kind) {
    case 'element': {
      const [base, index] = [simplify(term.base), simplify(term.index)];
      return base === term.base && index === term.index ? term : element(base, index, term.bytes);
    }
    case 'unary': {
      const operand = simplify(term.operand);
      if (operand.kind === 'constant') return constant(UNARY[term.operator](operand.value));
      return operand === term.operand ? term : unary(term.operator, operand);
    }
    case 'binary': {
      const { operator } = term;
      let [left, right] = [simplify(term.left), simplify(term.right)];
      if (WORD[operator].commutes && left.kind === 'constant') [left, right] = [right, left];
      const reduced = right.kind === 'constant' && withConstant(left, operator, right.value);
      if (reduced) return reduced;
      return left === term.left && right === term.right ? term : binary(left, operator, right);
    }
    case 'choice': {
      const [test, ifTrue, ifFalse] = [term.test, term.ifTrue, term.ifFalse].map(simplify);
      if (test.kind === 'constant') return test.value ? ifTrue : ifFalse;
      const isComparison = test.kind === 'binary' && WORD[test.operator].compares;
      if (isComparison && isConstant(ifTrue, 1) && isConstant(ifFalse, 0)) return test;
      const isSame = test === term.test && ifTrue === term.ifTrue && ifFalse === term.ifFalse;
      return isSame ? term : choice(test, ifTrue, ifFalse);
    }
    default:
      return term;
  }
}
