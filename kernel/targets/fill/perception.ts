// A hole that observes real numbers as a function of what it observes.
import { binary, converted, joined, literal, placeOf } from '../../core/build.ts';
import type { Assertion, Expression, Routine, Variable } from '../../core/core.ts';
import { fieldFor } from '../../core/formats.ts';
import { observedTypes } from '../../core/holes.ts';
import { numberIn } from '../../core/notation.ts';
import { isReal, promoted, TYPES } from '../../core/types.ts';
import { nameOf, noAnswer } from '../../dvm/model/model.ts';
import type { Perceiver, Perception, ThresholdTree } from '../../dvm/perception/perception.ts';
import {
  type Comparison,
  type Measured,
  thresholdRule,
} from '../../dvm/perception/threshold-rule.ts';
import { leavesOf } from '../../dvm/perception/thresholds.ts';
import type { DecisionSite } from '../../dvm/steps.ts';
import { annotated } from '../annotations.ts';
import { emptyRoutineFor, withRule } from './apart.ts';
import { describeLookup, type Lookup, type RoutineRequest } from './lookup.ts';
import { verbatim } from './refusals.ts';

/** One for each observed integer, which refuses it outside the range of its encoder. */
function rangeChecks(
  site: DecisionSite,
  { encoders, uses }: Perceiver,
  parameters: readonly Variable[],
): Assertion[] {
  const { observed, span } = site.hole;
  const types = observedTypes(site.hole);
  const integers = [...uses.keys()].filter((at) => encoders[uses[at]].range);
  const tuple = integers.map((at) => `${verbatim(observed[at])} = ${fieldFor(types[at])}`);
  const values = integers.map((at) => converted(placeOf(parameters[at]), promoted(types[at])));
  return integers.map((at) => {
    const { low, high } = encoders[uses[at]].range!;
    const { type } = parameters[at];
    const isUnsigned = type.low === 0;
    const test = (operator: '>=' | '<=', end: number): Expression =>
      binary(placeOf(parameters[at]), operator, numberIn({ isUnsigned }, end | 0, span));
    // gcc warns of a test that an unsigned number is at least 0.
    const operand = joined('&&', [...(low > type.low ? [test('>=', low)] : []), test('<=', high)]);
    const cause = `its network was trained on ${observed[at]} in ${low}..${high}`;
    const format = noAnswer(verbatim(nameOf(site)), tuple.join(', '), verbatim(cause));
    return { kind: 'assert', operand, refusal: { format, values }, span };
  });
}

function perceiverRoutine(request: RoutineRequest, perceiver: Perceiver): Routine {
  const empty = emptyRoutineFor(request);
  const parameters = empty.parameters.map((each) =>
    isReal(each.type) ? each : { ...each, type: promoted(each.type) },
  );
  const body = rangeChecks(request.site, perceiver, parameters);
  const remark = describeLookup(request.site, 'network');
  return annotated({ ...empty, parameters, body }, { remark, perceiver });
}

function testOf(
  { parameters, span }: Routine,
  { left, minus, operator, right }: Comparison,
): Expression {
  const type = TYPES.float;
  const operand = (part: Measured | number): Expression =>
    typeof part === 'number'
      ? { kind: 'number', type, value: part, span }
      : placeOf(
          parameters[part.value],
          part.indexes.map((index) => literal(index, span)),
        );
  const subject: Expression = minus
    ? { kind: 'binary', type, operator: '-', left: operand(left), right: operand(minus), span }
    : operand(left);
  return { kind: 'binary', type, operator, left: subject, right: operand(right), span };
}

function thresholdRoutine(request: RoutineRequest, tree: ThresholdTree): Routine {
  const empty = emptyRoutineFor(request);
  const { rule, comparisons } = thresholdRule(request.site, tree);
  const tests = comparisons.map((comparison) => testOf(empty, comparison));
  return withRule(request, empty, rule, tests);
}

export function perceptionAsLookup(request: RoutineRequest, filling: Perception): Lookup {
  const [routine, given] =
    filling.kind === 'perceiver'
      ? [perceiverRoutine(request, filling), filling.outcomes]
      : [thresholdRoutine(request, filling.tree), leavesOf(filling.tree)];
  return { routine, outcomes: [...new Set(given)].sort((x, y) => x - y), notices: [] };
}

/** For a target whose program is given the function, and knows nothing of it. */
export function parameterAsLookup(request: RoutineRequest): Lookup {
  const remark = describeLookup(request.site, 'model');
  const routine = annotated(emptyRoutineFor(request), { remark, isParameter: true });
  return { routine, outcomes: [], notices: [] };
}
