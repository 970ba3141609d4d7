// A rule as a beginner would write it, which computes the same: `x % 2 == 0`, and not `!(x % 2)`.
import type { BinaryOperator, LogicalOperator } from '../../core/operators.ts';
import {
  binary,
  conditional,
  evaluatorOf,
  isSameTerm,
  isTest,
  negation,
  number,
  partsOf,
  type Term,
  withParts,
} from '../../core/term.ts';
import { Signs } from './signs.ts';

/** `a ? b : 0` is `a && b`, and `a ? 1 : b` is `a || b`, if `b` is a test. The number of an action never is. */
function choice(test: Term, ifTrue: Term, ifFalse: Term): Term {
  const [isZero, isOne] = [0, 1].map((value) => (term: Term) => isSameTerm(term, number(value)));
  if (isTest(ifTrue) && (isZero(ifFalse) || isOne(ifFalse))) {
    return isZero(ifFalse) ? logical('&&', test, ifTrue) : logical('||', negation(test), ifTrue);
  }
  if (isTest(ifFalse) && (isZero(ifTrue) || isOne(ifTrue))) {
    return isZero(ifTrue) ? logical('&&', negation(test), ifFalse) : logical('||', test, ifFalse);
  }
  return conditional(test, ifTrue, ifFalse);
}

function logical(operator: LogicalOperator, left: Term, right: Term): Term {
  return { kind: 'logical', operator, left, right };
}

/** `x & 3` is 0 just where `x % 4` is. */
function asRemainder(term: Term, signs: Signs): Term {
  if (term.kind !== 'binary' || term.operator !== '&' || term.right.kind !== 'number') return term;
  const mask = term.right.value;
  return mask > 0 && mask < 16 && (mask & (mask + 1)) === 0
    ? binary(signs.isUnsigned(term) ? 'u%' : '%', term.left, number(mask + 1))
    : term;
}

/**
 * Examples seldom show both sides of a comparison equal, and then `<` fits as well as `<=`. If the rule gives
 * one answer whenever all its values are the same, except where all are 0, this has the other one in its place.
 */
export function evenAtZero(rule: Term, tuples: readonly (readonly number[])[]): Term[] {
  if (
    rule.kind !== 'binary' ||
    !/[<>]/.test(rule.operator) ||
    !isTest(rule) ||
    !(tuples[0]?.length > 1)
  ) {
    return [];
  }
  const { operator } = rule;
  const other = {
    ...rule,
    operator: (operator.endsWith('=') ? operator.slice(0, -1) : `${operator}=`) as BinaryOperator,
  };
  const values = [0, ...tuples.map(([first]) => first)];
  const isEven = (term: Term): boolean => {
    const evaluate = evaluatorOf(term);
    return new Set(values.map((value) => evaluate(tuples[0].map(() => value)))).size === 1;
  };
  return !isEven(rule) && isEven(other) ? [other] : [];
}

/** `tuples` show which observed values are themselves 0 or 1. */
export function plainly(
  rule: Term,
  tuples: readonly (readonly number[])[],
  signs = new Signs(),
): Term {
  const isTruth = (term: Term): boolean =>
    isTest(term) ||
    (term.kind === 'observed' && tuples.every((tuple) => tuple[term.index] >>> 1 === 0));
  const asTest = (term: Term): Term =>
    isTruth(term) ? term : binary('!=', asRemainder(term, signs), number(0));

  function rewritten(old: Term): Term {
    if (old.kind === 'observed') return { kind: 'observed', index: old.index };
    const term = withParts(old, partsOf(old).map(rewritten));
    if (term.kind === 'unary' && term.operator === '!') return negation(asTest(term.operand));
    if (
      term.kind === 'binary' &&
      ['==', '!='].includes(term.operator) &&
      isSameTerm(term.right, number(0))
    ) {
      return { ...term, left: asRemainder(term.left, signs) };
    }
    if (term.kind === 'logical') return withParts(term, partsOf(term).map(asTest));
    if (term.kind === 'conditional') return choice(asTest(term.test), term.ifTrue, term.ifFalse);
    const value = partsOf(term).every(({ kind }) => kind === 'number') && evaluatorOf(term)([]);
    return value === false || Number.isNaN(value) ? term : number(value);
  }
  return rewritten(rule);
}
