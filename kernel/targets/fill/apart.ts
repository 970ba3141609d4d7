// Decisions as routines of their own, whatever fills them. All else in the program is then the same for
// every model, so a proof about it needs only one fact about each of these routines.
import { annotated, annotationsOf } from '../../core/annotations.ts';
import { literal, local } from '../../core/build.ts';
import type { Decision, Routine } from '../../core/core.ts';
import type { Term } from '../../core/term.ts';
import { expressionOf } from '../../dvm/model/print-rule.ts';
import { decideByRule } from './decisions.ts';
import { describeLookup, type Lookup, type LookupRequest } from './lookup.ts';

/** It has no outcomes until it is set apart. */
export function ruleAsLookup(
  { site, name, parameters, nameFor }: Omit<LookupRequest, 'filling'>,
  decision: Decision,
  rule: Term,
): Lookup {
  const { span } = site.hole;
  const observed = parameters.map((parameter) => local(parameter, literal(0, span)).place);
  const spareName = nameFor('answer');
  const { place: target, declaration } = local(spareName, expressionOf(rule, observed, span));
  const values = decision.kind === 'value' ? decision.values : undefined;
  const [, ...checks] = decideByRule(
    { site, decision: { kind: 'value', target, values }, observed, spareName },
    rule,
  );
  const routine: Routine = {
    name,
    span,
    parameters: observed.map(({ variable }) => variable),
    returnsValue: true,
    body: [declaration, ...checks, { kind: 'return', value: target, span }],
  };
  const remark = describeLookup(site, 'rule');
  return { routine: annotated(routine, { remark }), outcomes: [], notices: [] };
}

/** A table goes into the routine's annotation, and every action is kept, even if it is never taken. */
export function setApart({ routine, entries, notices }: Lookup, decision: Decision): Lookup {
  const annotations = { ...annotationsOf(routine), decides: { entries } };
  return {
    routine: annotated({ ...routine, body: entries ? [] : routine.body }, annotations),
    outcomes: decision.kind === 'action' ? [...decision.actions.keys()] : [],
    notices,
  };
}
