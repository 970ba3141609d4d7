// Rules that differ a little from a given one.
import { type BinaryOperator, writtenAs } from '../../core/operators.ts';
import { binary, number, partsOf, type Term } from '../../core/term.ts';
import type { Range } from '../../dvm/model/tuples.ts';
import type { RuleSpace } from './rule-space.ts';

/** A part may be replaced by one of this many expressions, the shortest. */
const REPLACEMENTS = 32;

/** `term` with one part changed in one of the ways that `change` gives. The leaves of actions are left alone. */
function* edits(term: Term, isAction: boolean, change: (part: Term) => Term[]): Generator<Term> {
  if (!isAction) yield* change(term);
  const within = (part: Term, staysAction = false): Generator<Term> =>
    edits(part, staysAction, change);
  if (term.kind === 'unary') for (const operand of within(term.operand)) yield { ...term, operand };
  if (term.kind === 'binary' || term.kind === 'logical') {
    for (const left of within(term.left)) yield { ...term, left };
    for (const right of within(term.right)) yield { ...term, right };
  }
  if (term.kind === 'conditional') {
    for (const test of within(term.test)) yield { ...term, test };
    for (const ifTrue of within(term.ifTrue, isAction)) yield { ...term, ifTrue };
    for (const ifFalse of within(term.ifFalse, isAction)) yield { ...term, ifFalse };
  }
}

function edited(
  rule: Term,
  { grammar, picksAction }: RuleSpace,
  change: (part: Term) => Term[],
): Term[] {
  return Array.from(edits(rule, picksAction, change), (each) => grammar.signs.asInC(each));
}

/** Each brings in one more observed value. */
export function extensionsOf(rule: Term, space: RuleSpace): Term[] {
  const { observed } = space.grammar;
  const extend = (part: Term): Term[] =>
    observed.flatMap((value) => [binary('+', part, value), binary('-', part, value)]);
  return edited(rule, space, extend);
}

/** Each has an operand in the place of one part. */
export function pruningsOf(rule: Term, space: RuleSpace): Term[] {
  return edited(rule, space, partsOf);
}

/** Each has one branch in the place of a choice. */
export function withFewerBranches(rule: Term, space: RuleSpace): Term[] {
  return edited(rule, space, (part) =>
    part.kind === 'conditional' ? [part.ifTrue, part.ifFalse] : [],
  );
}

/** Each keeps the rule within one end of a range, or both. */
export function clampsOf(rule: Term, { low, high }: Range, { grammar }: RuleSpace): Term[] {
  const raised = binary('max', rule, number(low));
  const clamps = [raised, ...[rule, raised].map((term) => binary('min', term, number(high)))];
  return clamps.map((term) => grammar.signs.asInC(term));
}

/** Operators that are easily taken for each other. */
const FAMILIES: readonly (readonly BinaryOperator[])[] = [
  ['<', '<=', '>', '>=', '==', '!='],
  ['+', '-', '^', '|', 'max'],
  ['*', '&', 'min'],
];

/** Each has another operator in the place of one. */
export function withOtherOperators(rule: Term, space: RuleSpace): Term[] {
  const replace = (part: Term): Term[] => {
    if (part.kind !== 'binary') return [];
    const own = writtenAs(part.operator);
    const family = FAMILIES.find((operators) => operators.includes(own)) ?? [];
    return family.filter((other) => other !== own).map((operator) => ({ ...part, operator }));
  };
  return edited(rule, space, replace);
}

/** Each has a short expression, or another number, in the place of one part. */
export function replacementsOf(rule: Term, space: RuleSpace): Term[] {
  const short = space.bank.entries.slice(0, REPLACEMENTS).map(({ term }) => term);
  const replace = (part: Term): Term[] =>
    part.kind === 'number'
      ? [...short, number((part.value - 1) | 0), number((part.value + 1) | 0)]
      : short;
  return edited(rule, space, replace);
}
