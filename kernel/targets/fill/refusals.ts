// The checks that keep a filled hole from answering where `run` would refuse.
import { Estimator, UNKNOWN_SIZES } from '../../core/bounds/estimator.ts';
import { binary, evaluation, joined, statementsOf } from '../../core/build.ts';
import type { Effect, Expression, Place, Statement } from '../../core/core.ts';
import { mayFault } from '../../core/footprints.ts';
import { printExpression } from '../../core/text/print-expression.ts';
import { certainParts, contains, hasEffect, isEffect, operandsOf } from '../../core/walk.ts';
import type { Range } from '../../dvm/model/tuples.ts';

/** The text as a part of a refusal's format. */
export function verbatim(text: string): string {
  return text.replaceAll('%', '%%');
}

function runsOf(values: readonly number[]): Range[] {
  const runs: Range[] = [];
  for (const value of values.toSorted((first, second) => first - second)) {
    const low = runs.at(-1)?.high === value - 1 ? runs.pop()!.low : value;
    runs.push({ low, high: value });
  }
  return runs;
}

function branchesOf(rule: Expression): Expression[] {
  return rule.kind === 'conditional' ? [rule.ifTrue, rule.ifFalse].flatMap(branchesOf) : [rule];
}

/** The test that `result`, which `rule` gave, is one of `values`, unless it cannot fail. */
export function isAmong(
  values: readonly number[],
  result: Place,
  rule: Expression,
): Expression | undefined {
  const estimator = new Estimator(UNKNOWN_SIZES);
  const possible = branchesOf(rule).map((branch) => estimator.boundsOf(branch));
  const runs = runsOf(values);
  const isAllowed = ({ low, high }: Range): boolean =>
    runs.some((run) => run.low <= low && high <= run.high);
  if (possible.every(isAllowed)) return undefined;
  const tests = runs.map(({ low, high }) => {
    if (low === high) return binary(result, '==', low);
    const [mayBeBelow, mayBeAbove] = [
      possible.some((bounds) => bounds.low < low),
      possible.some((bounds) => bounds.high > high),
    ];
    return joined('&&', [
      ...(mayBeBelow ? [binary(result, '>=', low)] : []),
      ...(mayBeAbove ? [binary(result, '<=', high)] : []),
    ]);
  });
  return joined('||', tests);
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
