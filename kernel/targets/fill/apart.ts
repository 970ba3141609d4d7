// Decisions as routines of their own, whatever fills them. All else in the program is then the same for
// every model, so a proof about it needs only one fact about each of these routines.
import { placeOf, temporary } from '../../core/build.ts';
import type { Routine, Variable } from '../../core/core.ts';
import type { Asking } from '../../core/holes.ts';
import type { Term } from '../../core/term.ts';
import { INT } from '../../core/types.ts';
import type { DecisionSite } from '../../dvm/steps.ts';
import { annotated, annotationsOf } from '../annotations.ts';
import { decideByRule } from './decisions.ts';
import { describeLookup, type Lookup, type LookupRequest } from './lookup.ts';

/** It has no outcomes until it is set apart. */
export function ruleAsLookup(
  { site, name, parameters, nameFor }: Omit<LookupRequest, 'filling'>,
  rule: Term,
): Lookup {
  const { span } = site.hole;
  const named = (stem: string): Variable => ({ ...temporary(stem, span), isTemporary: false });
  const routine: Routine = {
    name,
    span,
    parameters: parameters.map(named),
    result: INT,
    body: [],
  };
  const asking: Asking = {
    kind: 'call',
    callee: routine,
    operands: routine.parameters.map((each) => placeOf(each)),
    span,
  };
  const variable = named(nameFor('answer'));
  routine.body.push(
    ...decideByRule(
      { site, asking, statement: { kind: 'declare', variable, cells: [], span } },
      rule,
    ),
    { kind: 'return', value: placeOf(variable), span },
  );
  const remark = describeLookup(site, 'rule');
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
