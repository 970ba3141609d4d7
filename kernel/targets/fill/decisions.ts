// One decision of a hole as plain statements.
import { annotated } from '../../core/annotations.ts';
import { assignment, binary, block, branch, evaluation, literal, local } from '../../core/build.ts';
import type { Case, Decision, Expression, Statement } from '../../core/core.ts';
import { isScalar } from '../../core/queries.ts';
import type { Term } from '../../core/term.ts';
import { hasEffect, reads } from '../../core/walk.ts';
import { nameOf } from '../../dvm/model/model.ts';
import { expressionOf } from '../../dvm/model/print-rule.ts';
import type { DecisionSite } from '../../dvm/steps.ts';
import type { Lookup } from './lookup.ts';
import { isAmong, verbatim } from './refusals.ts';

export interface Deciding {
  readonly site: DecisionSite;
  readonly decision: Decision;
  /** None has an effect. */
  readonly observed: Expression[];
  /** For a variable that holds the decision's value for a moment. */
  readonly spareName: string;
}

/** `x = x` is how a hole says that `x` may stay, and it needs no statement. */
function statementsFor(action: readonly Expression[]): Statement[] {
  const isIdle = (node: Expression): boolean =>
    node.kind === 'assign' &&
    !node.operator &&
    isScalar(node.value) &&
    node.value.variable === node.place.variable;
  return action.filter((effect) => !isIdle(effect)).map(evaluation);
}

/** A hole decides before it finds its target, and `check` has to find the value again. */
function giving(
  { site, spareName }: Deciding,
  { target }: Decision & { kind: 'value' },
  value: Expression,
  check: (result: typeof target) => Statement[] = () => [],
): Statement[] {
  const checks = check(target);
  const moves = target.indexes.some((index) => reads(index, new Set([target.variable])));
  if (!hasEffect(target) && !(moves && checks.length > 0)) {
    return [assignment(target, value), ...checks];
  }
  const { place, declaration } = local(spareName, value);
  return [block([declaration, ...check(place), assignment(target, place)], site.hole.span)];
}

export function decideByRule(deciding: Deciding, rule: Term): Statement[] {
  const { site, decision, observed } = deciding;
  const { span } = site.hole;
  if (decision.kind === 'action') {
    const pick = (term: Term): Statement[] =>
      term.kind === 'conditional'
        ? [branch(expressionOf(term.test, observed, span), pick(term.ifTrue), pick(term.ifFalse))]
        : statementsFor(decision.actions[(term as Term & { kind: 'number' }).value]);
    return pick(rule);
  }
  const value = expressionOf(rule, observed, span);
  const format = `the rule of ${verbatim(nameOf(site))} gives %d, which is not one of its actions`;
  return giving(deciding, decision, value, (result) => {
    const operand = decision.values && isAmong(decision.values, result, value);
    if (!operand) return [];
    const check: Expression = { kind: 'assert', operand, span };
    return [evaluation(annotated(check, { refusal: { format, values: [result] } }))];
  });
}

export function decideByLookup(deciding: Deciding, { routine, outcomes }: Lookup): Statement[] {
  const { site, decision, observed } = deciding;
  const { span } = site.hole;
  const subject: Expression = { kind: 'call', callee: routine, operands: observed, span };
  if (decision.kind === 'value') return giving(deciding, decision, subject);

  const arms = outcomes
    .map((outcome) => ({ outcome, body: statementsFor(decision.actions[outcome]) }))
    .filter(({ body }) => body.length > 0);
  if (arms.length === 0) return [evaluation(subject)];
  const [first, second] = arms;
  if (!second || outcomes.length === 2) {
    return [branch(binary(subject, '==', first.outcome), first.body, second?.body)];
  }
  const cases = arms.map(({ outcome }): Case => {
    return { kind: 'case', value: literal(outcome, span), span };
  });
  const body = arms.flatMap((arm, at): Statement[] => [
    cases[at],
    ...arm.body,
    { kind: 'break', span },
  ]);
  return [{ kind: 'switch', subject, cases, body: block(body, span), span }];
}
