// One decision of a hole as plain statements.
import {
  assignment,
  binary,
  block,
  branch,
  evaluation,
  literal,
  local,
  placeOf,
} from '../../core/build.ts';
import type {
  Assignment,
  Case,
  Declaration,
  Expression,
  Place,
  Statement,
  Switch,
} from '../../core/core.ts';
import { actionsOf, type Asking, isAsking } from '../../core/holes.ts';
import { isScalar } from '../../core/queries.ts';
import type { Term } from '../../core/term.ts';
import { childrenOf, reads } from '../../core/walk.ts';
import { nameOf } from '../../dvm/model/model.ts';
import { expressionOf } from '../../dvm/model/print-rule.ts';
import type { DecisionSite, Executable } from '../../dvm/steps.ts';
import type { Lookup } from './lookup.ts';
import { isAmong, verbatim } from './refusals.ts';

/** A statement that carries a decision out. */
export interface Deciding {
  readonly site: DecisionSite;
  /** None of its operands has an effect. */
  readonly asking: Asking;
  readonly statement: Assignment | Declaration | Switch;
}

export function decidingIn(statement: Statement, { decisions }: Executable): Deciding | undefined {
  if (statement.kind !== 'assign' && statement.kind !== 'declare' && statement.kind !== 'switch') {
    return undefined;
  }
  const asking = (childrenOf(statement) as Expression[]).find(isAsking);
  return asking && { site: decisions[asking.callee.decision], asking, statement };
}

/** `x = x` is how a hole says that `x` may stay, and it needs no statement. */
function busyActionsOf(choice: Switch): Statement[][] {
  const isIdle = (node: Statement): boolean =>
    node.kind === 'assign' &&
    !node.operator &&
    isScalar(node.value) &&
    node.value.variable === node.place.variable;
  return actionsOf(choice).map((action) => action.filter((node) => !isIdle(node)));
}

/** `check` has to find the value again, which the assignment may have moved. */
function giving(
  statement: Assignment | Declaration,
  value: Expression,
  check: (result: Place) => Statement[] = () => [],
): Statement[] {
  if (statement.kind === 'declare') {
    return [
      { ...statement, cells: [{ indexes: [], value }] },
      ...check(placeOf(statement.variable)),
    ];
  }
  const { place: target, span } = statement;
  const checks = check(target);
  const moves = target.indexes.some((index) => reads(index, new Set([target.variable])));
  if (!moves || checks.length === 0) return [assignment(target, value), ...checks];
  const { place, declaration } = local('value', value);
  return [block([declaration, ...check(place), assignment(target, place)], span)];
}

export function decideByRule({ site, asking, statement }: Deciding, rule: Term): Statement[] {
  const { operands: observed, span } = asking;
  if (statement.kind === 'switch') {
    const actions = busyActionsOf(statement);
    const pick = (term: Term): Statement[] =>
      term.kind === 'conditional'
        ? [branch(expressionOf(term.test, observed, span), pick(term.ifTrue), pick(term.ifFalse))]
        : actions[(term as Term & { kind: 'number' }).value];
    return pick(rule);
  }
  const value = expressionOf(rule, observed, span);
  const format = `the rule of ${verbatim(nameOf(site))} gives %d, which is not one of its actions`;
  return giving(statement, value, (result) => {
    const operand =
      site.shape.kind === 'value' && site.shape.values && isAmong(site.shape.values, result, value);
    return operand
      ? [{ kind: 'assert', operand, refusal: { format, values: [result] }, span }]
      : [];
  });
}

export function decideByLookup(
  { asking, statement }: Deciding,
  { routine, outcomes }: Lookup,
): Statement[] {
  const { span } = asking;
  const subject: Expression = { ...asking, callee: routine };
  if (statement.kind !== 'switch') return giving(statement, subject);

  const actions = busyActionsOf(statement);
  const arms = outcomes
    .map((outcome) => ({ outcome, body: actions[outcome] }))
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
    block(arm.body, span),
    { kind: 'break', span },
  ]);
  return [{ kind: 'switch', subject, cases, body: block(body, span), span }];
}
