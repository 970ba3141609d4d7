// One decision of a hole as plain statements.
import {
  assignment,
  binary,
  block,
  branch,
  converted,
  evaluation,
  literal,
  placeOf,
  temporary,
} from '../../core/build.ts';
import type {
  Assignment,
  Case,
  Declaration,
  Expression,
  Place,
  Routine,
  Statement,
  Switch,
} from '../../core/core.ts';
import { actionsOf, type Asking, isAsking } from '../../core/holes.ts';
import { isScalar } from '../../core/queries.ts';
import type { Term } from '../../core/term.ts';
import { childrenOf, contains, reads, variableOf } from '../../core/walk.ts';
import { answerOf, expressionOf } from '../../dvm/model/print-rule.ts';
import type { DecisionSite, Executable } from '../../dvm/steps.ts';
import type { Lookup } from './lookup.ts';
import { answerType, checkOf, mayStray } from './refusals.ts';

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
  const asking = (childrenOf(statement) as Expression[])
    .map((node) => (node.kind === 'convert' ? node.operand : node))
    .find(isAsking);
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

function targetOf(statement: Assignment | Declaration): Place {
  return statement.kind === 'declare' ? placeOf(statement.variable) : statement.place;
}

function giving(statement: Assignment | Declaration, given: Expression): Statement {
  const value = converted(given, targetOf(statement).variable.type);
  return statement.kind === 'declare'
    ? { ...statement, cells: [{ indexes: [], value }] }
    : assignment(statement.place, value);
}

/**
 * The check reads the target, unless storing the value may cut it short or move that place. Nor does it
 * read through a pointer, since the passes leave the values in a refusal as they are.
 */
function givingChecked(
  site: DecisionSite,
  statement: Assignment | Declaration,
  value: Expression,
): Statement[] {
  const target = targetOf(statement);
  const { variable, indexes } = target;
  const type = answerType(site);
  if (
    variable.type.name === type.name &&
    !contains(target, (part) => part.kind === 'pointer' || !!variableOf(part)?.pointer) &&
    !indexes.some((index) => reads(index, new Set([variable])))
  ) {
    return [giving(statement, value), checkOf(site, target, value)];
  }
  const place = placeOf(temporary('value', value.span, type));
  const declaration = giving(
    { kind: 'declare', variable: place.variable, cells: [], span: value.span },
    value,
  );
  const statements = [declaration, checkOf(site, place, value), giving(statement, place)];
  return statement.kind === 'declare' ? statements : [block(statements, statement.span)];
}

/** A call of `routine` with what the hole observes. */
export function callOf(routine: Routine, asking: Asking): Expression {
  const operands = asking.operands.map((value, at) =>
    converted(value, routine.parameters[at].type),
  );
  return { ...asking, callee: routine, operands };
}

export function decideByRule({ site, asking, statement }: Deciding, rule: Term): Statement[] {
  const observed = asking.operands;
  if (statement.kind === 'switch') {
    const actions = busyActionsOf(statement);
    const pick = (term: Term): Statement[] =>
      term.kind === 'conditional'
        ? [
            branch(
              expressionOf(term.test, observed, site.hole),
              pick(term.ifTrue),
              pick(term.ifFalse),
            ),
          ]
        : actions[(term as Term & { kind: 'number' }).value];
    return pick(rule);
  }
  const value = answerOf(rule, observed, site);
  return mayStray(site, value) ? givingChecked(site, statement, value) : [giving(statement, value)];
}

export function decideByLookup(
  { asking, statement }: Deciding,
  { routine, outcomes }: Lookup,
): Statement[] {
  const { span } = asking;
  const subject = callOf(routine, asking);
  if (statement.kind !== 'switch') return [giving(statement, subject)];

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
