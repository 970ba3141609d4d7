// Decisions as routines of their own, whatever fills them. All else in the program is then the same for
// every model, so a proof about it needs only one fact about each of these routines.
import { converted, placeOf, temporary } from '../../core/build.ts';
import type { Routine, Variable } from '../../core/core.ts';
import { type Asking, observedTypes } from '../../core/holes.ts';
import type { Term } from '../../core/term.ts';
import type { IntegerType } from '../../core/types.ts';
import { answerOf } from '../../dvm/model/print-rule.ts';
import type { DecisionSite } from '../../dvm/steps.ts';
import { annotated, annotationsOf } from '../annotations.ts';
import { decideByRule } from './decisions.ts';
import { describeLookup, type Lookup, type LookupRequest } from './lookup.ts';
import { answerType, checkOf, mayStray } from './refusals.ts';

function named({ hole }: DecisionSite, name: string, type: IntegerType): Variable {
  return { ...temporary(name, hole.span, type), isTemporary: false };
}

/** It has no outcomes until it is set apart. */
export function ruleAsLookup(
  { site, name, parameters, nameFor }: Omit<LookupRequest, 'filling'>,
  rule: Term,
): Lookup {
  const { span, isShort } = site.hole;
  const result = answerType(site);
  const routine: Routine = {
    name,
    span,
    parameters: observedTypes(site.hole).map((type, at) => named(site, parameters[at], type)),
    result,
    body: [],
  };
  const operands = routine.parameters.map((each) => placeOf(each));
  const value = isShort && answerOf(rule, operands, site);
  if (value && !mayStray(site, value)) {
    routine.body.push({ kind: 'return', value: converted(value, result), span });
  } else {
    const asking: Asking = { kind: 'call', callee: routine, operands, span };
    const variable = named(site, nameFor('answer'), result);
    routine.body.push(
      ...decideByRule(
        { site, asking, statement: { kind: 'declare', variable, cells: [], span } },
        rule,
      ),
      { kind: 'return', value: placeOf(variable), span },
    );
  }
  const remark = describeLookup(site, 'rule');
  return { routine: annotated(routine, { remark }), outcomes: [], notices: [] };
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
