// Patterns of terms, in which a target says what each of its instructions covers.
import { INT_MIN, OPPOSITES } from '../../../core/operators.ts';
import type { Meaning, Term, WordOperator } from '../languages/term.ts';
import { binary, constant, leaf, partsOf, substitute, WORD } from '../languages/terms.ts';

/** Any term, which is left to be an operand; any symbol; or a constant that passes a test. */
type Wildcard = 'operand' | 'symbol' | ((value: number) => boolean);
export type Pattern = Term<Wildcard>;

export const ANY: Pattern = leaf('operand');
export const SYMBOL: Pattern = leaf('symbol');
export const CONSTANT = constantThat(() => true);

export function constantThat(fits: (value: number) => boolean): Pattern {
  return leaf(fits);
}

/** Both ends are included. */
export function between(low: number, high: number): Pattern {
  return constantThat((value) => low <= value && value <= high);
}

export const RELATIONS = ['==', '!=', '<', '>=', '>', '<=', 'u<', 'u>=', 'u>', 'u<='] as const;
export type Relation = (typeof RELATIONS)[number];
export const oppositeOf = (relation: Relation): Relation => OPPOSITES[relation] as Relation;

export type Comparison<Leaf> = Extract<Term<Leaf>, { kind: 'binary' }> & { operator: Relation };

function isComparison<Leaf>(term: Term<Leaf>): term is Comparison<Leaf> {
  return term.kind === 'binary' && term.operator in OPPOSITES;
}

const MIRRORS: Partial<Record<WordOperator, WordOperator>> = {
  '<': '>',
  '>': '<',
  '<=': '>=',
  '>=': '<=',
  'u<': 'u>',
  'u>': 'u<',
  'u<=': 'u>=',
  'u>=': 'u<=',
};

/** A comparison that holds just where `test` is not 0. */
export function asComparison<Leaf>(test: Term<Leaf>): Comparison<Leaf> {
  const usual = spelledAsUsual(test);
  return isComparison(usual)
    ? usual
    : { kind: 'binary', left: usual, operator: '!=', right: constant(0) };
}

/** The one spelling of a term's top that patterns need to know: `x > 3`, `x + -3`, `x == 0`, `x != 0 ? …`. */
export function spelledAsUsual<Leaf>(term: Term<Leaf>): Term<Leaf> {
  if (term.kind === 'choice') return { ...term, test: asComparison(term.test) };
  if (term.kind === 'unary' && term.operator === '!') {
    const holds = asComparison(term.operand);
    return { ...holds, operator: oppositeOf(holds.operator) };
  }
  if (term.kind !== 'binary') return term;
  const { left, operator, right } = term;
  if (right.kind === 'constant') {
    const isSum = operator === '-' && right.value !== INT_MIN;
    return isSum ? binary(left, '+', constant(-right.value | 0)) : term;
  }
  const mirror = WORD[operator].commutes ? operator : MIRRORS[operator];
  return left.kind === 'constant' && mirror ? binary(right, mirror, left) : term;
}

/** Terms can match only if their tops are equal. */
export function topOf<Leaf>(term: Term<Leaf>): string {
  return 'operator' in term ? `${term.kind} ${term.operator}` : term.kind;
}

/** Adds what each wildcard stands for to `found`, from left to right. */
function fits<Leaf>(pattern: Pattern, term: Term<Leaf>, found: Term<Leaf>[]): boolean {
  if (pattern.kind === 'leaf') {
    found.push(term);
    if (typeof pattern.leaf === 'string') return pattern === ANY || term.kind === 'symbol';
    return term.kind === 'constant' && pattern.leaf(term.value);
  }
  if (pattern.kind === 'constant') return term.kind === 'constant' && term.value === pattern.value;
  const usual = spelledAsUsual(term);
  if (pattern.kind !== usual.kind) return false;
  if ('operator' in pattern && 'operator' in usual && pattern.operator !== usual.operator) {
    return false;
  }
  if ('bytes' in pattern && 'bytes' in usual && pattern.bytes !== usual.bytes) return false;
  const [wanted, parts, known] = [partsOf(pattern), partsOf(usual), found.length];
  const partsFit = (): boolean => wanted.every((part, at) => fits(part, parts[at], found));
  if (partsFit()) return true;
  if (usual.kind !== 'binary' || !WORD[usual.operator].commutes) return false;
  found.length = known;
  parts.reverse();
  return partsFit();
}

export interface Match<Leaf> {
  /** The pattern with its constants and its symbol filled in. */
  readonly meaning: Meaning;
  readonly operands: readonly Term<Leaf>[];
  readonly constants: readonly number[];
  readonly symbol: string;
}

export function match<Leaf>(pattern: Pattern, term: Term<Leaf>): Match<Leaf> | undefined {
  const found: Term<Leaf>[] = [];
  if (!fits(pattern, term, found)) return undefined;
  const operands: Term<Leaf>[] = [];
  const constants: number[] = [];
  let symbol = '';
  const meaning = substitute(pattern, (wildcard): Meaning => {
    const part = found.shift()!;
    if (wildcard === 'operand') return leaf(operands.push(part) - 1);
    if (part.kind === 'constant') constants.push(part.value);
    if (part.kind === 'symbol') symbol = part.name;
    return part as Term<never>;
  });
  return { meaning, operands, constants, symbol };
}
