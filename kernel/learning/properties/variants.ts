// Other fillings that may do as well as a model's. Each generator also yields nothing after a piece of work.
import {
  binary,
  conditional,
  evaluatorOf,
  number,
  partsOf,
  plus,
  type Term,
  withParts,
} from '../../core/term.ts';
import { allowing, type Filling } from '../../dvm/model/model.ts';
import type { DecisionSite } from '../../dvm/steps.ts';
import { type Fitted, otherConstants } from '../constants/others.ts';
import type { Problem } from '../problem.ts';
import { enumerateRules } from '../rules/enumerate.ts';
import { replacementsOf, withOtherOperators } from '../rules/mutations.ts';
import type { RuleSpace } from '../rules/rule-space.ts';

export interface Variant {
  /** Of the decisions that were not kept. */
  readonly fillings: readonly Filling[];
}

type Variants = Generator<Variant | undefined, void>;

const RELABELLINGS: readonly ((rule: Term) => Term)[] = [
  (rule) => binary('^', rule, number(1)),
  (rule) => plus(rule, 1),
  (rule) => plus(rule, -1),
  (rule) => ({ kind: 'unary', operator: '-', operand: rule }),
  (rule) => ({ kind: 'unary', operator: '~', operand: rule }),
];

/** For each number in the term, a way to make the term with so much added to that number. */
export function movesOf(term: Term): ((step: number) => Term)[] {
  if (term.kind === 'number') return [(step) => number((term.value + step) | 0)];
  const parts = partsOf(term);
  return parts.flatMap((part, at) =>
    movesOf(part).map((move) => (step: number) => withParts(term, parts.with(at, move(step)))),
  );
}

export function withEntry(filling: Filling, tuple: readonly number[], outcome: number): Filling {
  if (filling.kind !== 'rule') {
    const isIt = (at: number): boolean => filling.tuples[at].join() === tuple.join();
    return {
      kind: 'table',
      tuples: filling.tuples,
      outcomes: filling.outcomes.map((old, at) => (isIt(at) ? outcome : old)),
    };
  }
  if (tuple.length === 0) return { kind: 'rule', rule: number(outcome) };
  const test = tuple
    .map((value, index) => binary('==', { kind: 'observed', index }, number(value)))
    .reduce((left, right) => ({ kind: 'logical', operator: '&&', left, right }));
  return { kind: 'rule', rule: conditional(test, number(outcome), filling.rule) };
}

/** Properties that only compare a hole's answers with each other hold as well if all of those change alike. */
export function* relabelled(
  fillings: readonly Filling[],
  sites: readonly DecisionSite[],
): Variants {
  for (const [at, filling] of fillings.entries()) {
    const allows = allowing(sites[at].shape);
    for (const relabel of RELABELLINGS) {
      if (filling.kind === 'rule') {
        yield { fillings: fillings.with(at, { kind: 'rule', rule: relabel(filling.rule) }) };
        continue;
      }
      const outcomes = filling.outcomes.map((each) => evaluatorOf(relabel(number(each)))([]));
      if (allows && !outcomes.every(allows)) continue;
      yield { fillings: fillings.with(at, { kind: 'table', tuples: filling.tuples, outcomes }) };
    }
  }
}

export function* changedRules(fillings: readonly Filling[], spaces: RuleSpace[]): Variants {
  for (const [at, filling] of fillings.entries()) {
    if (filling.kind !== 'rule') continue;
    for (const rule of [
      ...withOtherOperators(filling.rule, spaces[at]),
      ...replacementsOf(filling.rule, spaces[at]),
    ]) {
      yield { fillings: fillings.with(at, { kind: 'rule', rule }) };
    }
  }
}

export function* solvedAgain(fitted: Fitted): Variants {
  for (const rules of otherConstants(fitted)) {
    const changed = (own: Filling, at: number): Filling => {
      const rule = rules?.get(at);
      return rule ? { kind: 'rule', rule } : own;
    };
    yield rules && { fillings: fitted.fillings.map(changed) };
  }
}

export function* shortRules(problem: Problem, spaces: RuleSpace[]): Variants {
  for (const fillings of enumerateRules(problem, spaces)) yield fillings && { fillings };
}
