// A learned rule is a term: an integer expression over the values that a hole observes. Where the hole
// picks an action, the term is a tree of conditionals whose leaves are the actions' numbers.
import {
  BINARY,
  type BinaryOperator,
  type LogicalOperator,
  OPPOSITES,
  UNARY,
  type UnaryOperator,
} from './operators.ts';

export type Term =
  | { readonly kind: 'number'; readonly value: number }
  | { readonly kind: 'observed'; readonly index: number }
  | { readonly kind: 'unary'; readonly operator: UnaryOperator; readonly operand: Term }
  | {
      readonly kind: 'binary';
      readonly operator: BinaryOperator;
      readonly left: Term;
      readonly right: Term;
    }
  | {
      readonly kind: 'logical';
      readonly operator: LogicalOperator;
      readonly left: Term;
      readonly right: Term;
    }
  | {
      readonly kind: 'conditional';
      readonly test: Term;
      readonly ifTrue: Term;
      readonly ifFalse: Term;
    };

export function number(value: number): Term {
  return { kind: 'number', value };
}

export function binary(operator: BinaryOperator, left: Term, right: Term): Term {
  return { kind: 'binary', operator, left, right };
}

export function conditional(test: Term, ifTrue: Term, ifFalse: Term): Term {
  return { kind: 'conditional', test, ifTrue, ifFalse };
}

/** `term + offset`, as a person would write it. */
export function plus(term: Term, offset: number): Term {
  return offset === 0 ? term : binary(offset > 0 ? '+' : '-', term, number(Math.abs(offset) | 0));
}

/** Whether the term's form makes it 0 or 1. */
export function isTest(term: Term): boolean {
  if (term.kind === 'binary') return BINARY[term.operator].compares === true;
  return term.kind === 'logical' || (term.kind === 'unary' && term.operator === '!');
}

export function hasTest(term: Term): boolean {
  return isTest(term) || term.kind === 'conditional' || partsOf(term).some(hasTest);
}

/** Whether it compares something with a limit, as `x > 59` does. */
export function hasLimit(term: Term): term is Term & { kind: 'binary'; right: { kind: 'number' } } {
  if (term.kind !== 'binary' || term.right.kind !== 'number') return false;
  const { compares, commutes } = BINARY[term.operator];
  return compares === true && !commutes;
}

/** For a test that is 0 or 1. */
export function negation(test: Term): Term {
  if (test.kind === 'unary' && test.operator === '!') {
    return isTest(test.operand) ? test.operand : binary('!=', test.operand, number(0));
  }
  const opposite = test.kind === 'binary' && OPPOSITES[test.operator];
  return opposite
    ? { ...test, operator: opposite }
    : { kind: 'unary', operator: '!', operand: test };
}

export function partsOf(term: Term): Term[] {
  switch (term.kind) {
    case 'number':
    case 'observed':
      return [];
    case 'unary':
      return [term.operand];
    case 'binary':
    case 'logical':
      return [term.left, term.right];
    case 'conditional':
      return [term.test, term.ifTrue, term.ifFalse];
  }
}

/** The term with other parts, in the order of `partsOf`. */
export function withParts(term: Term, [first, second, third]: readonly Term[]): Term {
  switch (term.kind) {
    case 'number':
    case 'observed':
      return term;
    case 'unary':
      return { ...term, operand: first };
    case 'binary':
    case 'logical':
      return { ...term, left: first, right: second };
    case 'conditional':
      return conditional(first, second, third);
  }
}

export function isSameTerm(first: Term, second: Term): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}

/** Gives a term's value on a tuple, or NaN if it divides by zero. */
export type Evaluator = (observed: ArrayLike<number>) => number;

/**
 * What a rule means. One that divides by zero has no answer, and its hole then stops the run. The faster
 * evaluators are held to this by property tests: `Columns` for the search, and the WebAssembly engine.
 */
export function evaluatorOf(term: Term): Evaluator {
  const [first, second, third] = partsOf(term).map(evaluatorOf);
  switch (term.kind) {
    case 'number': {
      const { value } = term;
      return () => value;
    }
    case 'observed': {
      const { index } = term;
      return (observed) => observed[index];
    }
    case 'unary': {
      const apply = UNARY[term.operator];
      return (observed) => {
        const operand = first(observed);
        return Number.isNaN(operand) ? NaN : apply(operand);
      };
    }
    case 'binary': {
      const { apply, divides = false } = BINARY[term.operator];
      return (observed) => {
        const left = first(observed);
        const right = second(observed);
        return Number.isNaN(left + right) || (divides && right === 0) ? NaN : apply(left, right);
      };
    }
    case 'logical': {
      const settles = term.operator === '||';
      return (observed) => {
        const left = first(observed);
        const isSettled = Number.isNaN(left) || (left !== 0) === settles;
        return Math.abs(Math.sign(isSettled ? left : second(observed)));
      };
    }
    case 'conditional':
      return (observed) => {
        const test = first(observed);
        return Number.isNaN(test) ? NaN : (test === 0 ? third : second)(observed);
      };
  }
}
