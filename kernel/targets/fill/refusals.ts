// The checks that keep a filled hole from answering where `run` would refuse.
import { Estimator, UNKNOWN_SIZES } from '../../core/bounds/estimator.ts';
import { binary, converted, evaluation, joined, statementsOf } from '../../core/build.ts';
import type { Effect, Expression, Place, Statement } from '../../core/core.ts';
import { mayFault } from '../../core/footprints.ts';
import { fieldFor } from '../../core/formats.ts';
import { outcomeType } from '../../core/holes.ts';
import { numberIn } from '../../core/notation.ts';
import type { WrittenOperator } from '../../core/operators.ts';
import { printExpression } from '../../core/text/print-expression.ts';
import { INT, type IntegerType, promoted } from '../../core/types.ts';
import { certainParts, contains, hasEffect, isEffect, operandsOf } from '../../core/walk.ts';
import { allowedRuns, nameOf } from '../../dvm/model/model.ts';
import type { Range } from '../../dvm/model/tuples.ts';
import type { DecisionSite } from '../../dvm/steps.ts';

/** The text as a part of a refusal's format. */
export function verbatim(text: string): string {
  return text.replaceAll('%', '%%');
}

function branchesOf(rule: Expression): Expression[] {
  return rule.kind === 'conditional' ? [rule.ifTrue, rule.ifFalse].flatMap(branchesOf) : [rule];
}

/** The type in which a decision's value is checked. */
export function answerType({ shape }: DecisionSite): IntegerType {
  return promoted(outcomeType(shape));
}

function boundsOf(site: DecisionSite, rule: Expression): Range[] {
  const estimator = new Estimator(UNKNOWN_SIZES);
  return branchesOf(rule).map((branch) => estimator.boundsOf(converted(branch, answerType(site))));
}

/** Whether the rule may give a value that the sketch does not allow. */
export function mayStray(site: DecisionSite, rule: Expression): boolean {
  const runs = allowedRuns(site.shape);
  const isAllowed = ({ low, high }: Range): boolean =>
    runs!.some((run) => run.low <= low && high <= run.high);
  return !!runs && !boundsOf(site, rule).every(isAllowed);
}

/** Refuses `result` if it is such a value. It has the `answerType`, and `rule` gave it. */
export function checkOf(site: DecisionSite, result: Place, rule: Expression): Statement {
  const { span } = site.hole;
  const possible = boundsOf(site, rule);
  const compared = (operator: WrittenOperator, end: number): Expression =>
    binary(result, operator, numberIn({ isUnsigned: end > INT.high }, end | 0, span));
  const tests = allowedRuns(site.shape)!.map(({ low, high }) => {
    if (low === high) return compared('==', low);
    return joined('&&', [
      ...(possible.some((bounds) => bounds.low < low) ? [compared('>=', low)] : []),
      ...(possible.some((bounds) => bounds.high > high) ? [compared('<=', high)] : []),
    ]);
  });
  const format = `the rule of ${verbatim(nameOf(site))} gives ${fieldFor(result.variable.type)}, which is not one of its actions`;
  return {
    kind: 'assert',
    operand: joined('||', tests),
    refusal: { format, values: [result] },
    span,
  };
}

/** Whether `statement` evaluates an expression with this text before it has any effect. */
function surelyEvaluates(statement: Statement | undefined, text: string): boolean {
  const isIn = (node: Expression | Effect): boolean =>
    !operandsOf(node).some(hasEffect) &&
    certainParts(node).some(
      (part) => part !== statement && printExpression(part as Expression) === text,
    );
  if (statement && isEffect(statement)) return isIn(statement);
  if (statement?.kind === 'declare') return statement.cells.some(({ value }) => isIn(value));
  if (statement?.kind !== 'if') return false;
  const isInBody = (body: Statement | undefined): boolean =>
    !!body && surelyEvaluates(statementsOf(body)[0], text);
  return statement.arms.reduceRight(
    (isInRest, { test, body }) => isIn(test) || (isInRest && isInBody(body)),
    isInBody(statement.otherwise),
  );
}

/** A hole evaluates all that it observes, so what may fault is evaluated even if a rule skips it. */
export function evaluationsSkippedBy(
  rule: readonly Statement[],
  observed: readonly Expression[],
): Statement[] {
  return observed
    .filter((value) => contains(value, mayFault))
    .filter((value) => !surelyEvaluates(rule[0], printExpression(value)))
    .map(evaluation);
}
