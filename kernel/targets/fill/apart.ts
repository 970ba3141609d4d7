// Decisions as routines of their own, whatever fills them. All else in the program is then the same for
// every model, so a proof about it needs only one fact about each of these routines.
import { converted, literal, placeOf, temporary } from '../../core/build.ts';
import type { Expression, Routine, Statement, Variable } from '../../core/core.ts';
import { type Asking, observedTypes, perceives } from '../../core/holes.ts';
import type { Term } from '../../core/term.ts';
import type { IntegerType } from '../../core/types.ts';
import { answerOf } from '../../dvm/model/print-rule.ts';
import type { DecisionSite } from '../../dvm/steps.ts';
import { annotated, annotationsOf } from '../annotations.ts';
import { decideByRule } from './decisions.ts';
import { describeLookup, type Lookup, type RoutineRequest } from './lookup.ts';
import { answerType, checkOf, mayStray } from './refusals.ts';

function named({ hole }: DecisionSite, name: string, type: IntegerType): Variable {
  return { ...temporary(name, hole.span, type), isTemporary: false };
}

/** It takes what the hole observes, and has no body yet. */
export function emptyRoutineFor({ site, name, parameters }: RoutineRequest): Routine {
  const { span, shapes } = site.hole;
  const parameterFor = (type: IntegerType, at: number): Variable => {
    const dimensions = shapes?.[at].map((length) => literal(length, span)) ?? [];
    return { ...named(site, parameters[at], type), dimensions, readOnly: dimensions.length > 0 };
  };
  const result = answerType(site);
  return { name, span, parameters: observedTypes(site.hole).map(parameterFor), result, body: [] };
}

/** The `empty` routine with the rule as its body. The rule observes its parameters, and then `more`. */
export function withRule(
  { site, nameFor }: RoutineRequest,
  empty: Routine,
  rule: Term,
  more: readonly Expression[] = [],
): Routine {
  const { span, isShort } = site.hole;
  const result = answerType(site);
  const operands = [...empty.parameters.map((each) => placeOf(each)), ...more];
  const value = (isShort ?? perceives(site.hole)) && answerOf(rule, operands, site);
  const body: Statement[] = [];
  if (value && !mayStray(site, value)) {
    body.push({ kind: 'return', value: converted(value, result), span });
  } else {
    const asking: Asking = { kind: 'call', callee: empty, operands, span };
    const variable = named(site, nameFor('answer'), result);
    body.push(
      ...decideByRule(
        { site, asking, statement: { kind: 'declare', variable, cells: [], span } },
        rule,
      ),
      { kind: 'return', value: placeOf(variable), span },
    );
  }
  return annotated({ ...empty, body }, { remark: describeLookup(site, 'rule') });
}

/** It has no outcomes until it is set apart. */
export function ruleAsLookup(request: RoutineRequest, rule: Term): Lookup {
  return { routine: withRule(request, emptyRoutineFor(request), rule), outcomes: [], notices: [] };
}

/** A routine that gives back the value of a rule, unless the sketch does not allow that. */
export function checkAsLookup(site: DecisionSite, name: string, parameter: string): Lookup {
  const { span } = site.hole;
  const result = answerType(site);
  const value = placeOf(named(site, parameter, result));
  const routine: Routine = {
    name,
    span,
    parameters: [value.variable],
    result,
    body: [checkOf(site, value, value), { kind: 'return', value, span }],
  };
  const remark = [`Refuses a value outside the range of hole ${site.holeIndex + 1}.`];
  return { routine: annotated(routine, { remark }), outcomes: [], notices: [] };
}

/** A table goes into the routine's annotation, and every action is kept, even if it is never taken. */
export function setApart({ routine, entries, notices }: Lookup, { shape }: DecisionSite): Lookup {
  const annotations = { ...annotationsOf(routine), decides: { entries } };
  return {
    routine: annotated({ ...routine, body: entries ? [] : routine.body }, annotations),
    outcomes: shape.kind === 'action' ? [...shape.actions.keys()] : [],
    notices,
  };
}
