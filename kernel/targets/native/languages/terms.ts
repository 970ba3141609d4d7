// Making, taking apart, evaluating and printing terms.
import {
  BINARY,
  type BinaryDefinition,
  UNARY,
  type UnaryOperator,
} from '../../../core/operators.ts';
import { INT, TYPES } from '../../../core/types.ts';
import type { Term, WordOperator } from './term.ts';

/** The bytes that a cell of memory may have, most first. */
export const CELL_SIZES = [...new Set(Object.values(TYPES).map(({ bytes }) => bytes))].sort(
  (one, other) => other - one,
);

export const WORD: Readonly<Record<WordOperator, BinaryDefinition>> = {
  ...BINARY,
  same: BINARY['=='],
  high: { apply: (left, right) => Number((BigInt(left) * BigInt(right)) >> 32n), commutes: true },
};

export const FRAME: Term<never> = { kind: 'frame' };

export function leaf<Leaf>(value: Leaf): Term<Leaf> {
  return { kind: 'leaf', leaf: value };
}

export function constant(value: number): Term<never> {
  return { kind: 'constant', value };
}

export function symbol(name: string): Term<never> {
  return { kind: 'symbol', name };
}

export function element<Leaf>(base: Term<Leaf>, index: Term<Leaf>, bytes = INT.bytes): Term<Leaf> {
  return { kind: 'element', base, index, bytes };
}

export function unary<Leaf>(operator: UnaryOperator, operand: Term<Leaf>): Term<Leaf> {
  return { kind: 'unary', operator, operand };
}

export function binary<Leaf>(
  left: Term<Leaf>,
  operator: WordOperator,
  right: Term<Leaf>,
): Term<Leaf> {
  return { kind: 'binary', operator, left, right };
}

export function choice<Leaf>(
  test: Term<Leaf>,
  ifTrue: Term<Leaf>,
  ifFalse: Term<Leaf>,
): Term<Leaf> {
  return { kind: 'choice', test, ifTrue, ifFalse };
}

/** The terms directly inside it, from left to right. */
export function partsOf<Leaf>(term: Term<Leaf>): Term<Leaf>[] {
  switch (term.kind) {
    case 'element':
      return [term.base, term.index];
    case 'unary':
      return [term.operand];
    case 'binary':
      return [term.left, term.right];
    case 'choice':
      return [term.test, term.ifTrue, term.ifFalse];
    default:
      return [];
  }
}

/** From left to right, once for each time that it occurs. */
export function leavesOf<Leaf>(term: Term<Leaf>): Leaf[] {
  return term.kind === 'leaf' ? [term.leaf] : partsOf(term).flatMap(leavesOf);
}

/** Puts a term in the place of each leaf, from left to right. */
export function substitute<From, To>(
  term: Term<From>,
  replace: (leaf: From) => Term<To>,
): Term<To> {
  const within = (part: Term<From>): Term<To> => substitute(part, replace);
  switch (term.kind) {
    case 'leaf':
      return replace(term.leaf);
    case 'element':
      return element(within(term.base), within(term.index), term.bytes);
    case 'unary':
      return unary(term.operator, within(term.operand));
    case 'binary':
      return binary(within(term.left), term.operator, within(term.right));
    case 'choice':
      return choice(within(term.test), within(term.ifTrue), within(term.ifFalse));
    default:
      return term;
  }
}

/** What a term's value depends on. An address is a number of bytes. */
export interface Valuation<Leaf> {
  leaf(leaf: Leaf): number;
  symbol(name: string): number;
  readonly frame: number;
}

export function evaluate<Leaf>(term: Term<Leaf>, valuation: Valuation<Leaf>): number {
  switch (term.kind) {
    case 'leaf':
      return valuation.leaf(term.leaf);
    case 'constant':
      return term.value;
    case 'symbol':
      return valuation.symbol(term.name);
    case 'frame':
      return valuation.frame;
    case 'element':
      return evaluate(term.base, valuation) + term.bytes * evaluate(term.index, valuation);
    case 'unary':
      return UNARY[term.operator](evaluate(term.operand, valuation));
    case 'binary': {
      const { apply, divides } = WORD[term.operator];
      const left = evaluate(term.left, valuation);
      const right = evaluate(term.right, valuation);
      if (divides && right === 0) throw new Error('a term divides by zero');
      return apply(left, right);
    }
    case 'choice': {
      const [test, ifTrue, ifFalse] = partsOf(term).map((part) => evaluate(part, valuation));
      return test ? ifTrue : ifFalse;
    }
  }
}

/** In the manner of C, with brackets around every inner operator. Unequal terms have unequal texts. */
export function printTerm<Leaf>(term: Term<Leaf>, printLeaf: (leaf: Leaf) => string): string {
  const whole = (part: Term<Leaf>): string => printTerm(part, printLeaf);
  const inner = (part: Term<Leaf>): string =>
    part.kind === 'binary' || part.kind === 'choice' ? `(${whole(part)})` : whole(part);
  switch (term.kind) {
    case 'leaf':
      return printLeaf(term.leaf);
    case 'constant':
      return `${term.value}`;
    case 'symbol':
      return `&${term.name}`;
    case 'frame':
      return '&(frame)';
    case 'element':
      return `${inner(term.base)}[${whole(term.index)}${term.bytes === INT.bytes ? '' : ` by ${term.bytes}`}]`;
    case 'unary':
      return `${term.operator}(${whole(term.operand)})`;
    case 'binary':
      return `${inner(term.left)} ${term.operator} ${inner(term.right)}`;
    case 'choice':
      return `${inner(term.test)} ? ${inner(term.ifTrue)} : ${inner(term.ifFalse)}`;
  }
}
