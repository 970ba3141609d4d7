// What takes the place of a `??`: its rule where an expression can do all that the hole does, or else a call.
import { cast, converted, typeOf } from '../../core/build.ts';
import type * as Checked from '../../core/checked.ts';
import type { Expression, Routine } from '../../core/core.ts';
import { mayFault } from '../../core/footprints.ts';
import type { Asking } from '../../core/holes.ts';
import { number, partsOf, type Term } from '../../core/term.ts';
import { promoted } from '../../core/types.ts';
import { contains, hasEffect } from '../../core/walk.ts';
import type { Filling } from '../../dvm/model/model.ts';
import { chooserOf } from '../../dvm/model/policy.ts';
import { answerOf } from '../../dvm/model/print-rule.ts';
import type { DecisionSite } from '../../dvm/steps.ts';
import { callOf } from './decisions.ts';
import { mayStray } from './refusals.ts';

export interface ShortHole {
  readonly site: DecisionSite;
  /** Left out if it has to stay in a routine of its own. */
  readonly filling?: Filling;
  /** Makes or finds the routine that decides from the observed values. */
  readonly decider: () => Routine;
  /** The same for the routine that gives back an answer, unless that is outside the hole's range. */
  readonly checker: () => Routine;
}

/** Whether the term reads this observed value, whichever way its tests go. */
function surelyReads(term: Term, index: number): boolean {
  if (term.kind === 'observed') return term.index === index;
  const [first, ...others] = partsOf(term).map((part) => surelyReads(part, index));
  if (term.kind === 'conditional') return first || others.every(Boolean);
  return first || (term.kind !== 'logical' && others.some(Boolean));
}

/** A hole evaluates each observed value once, and a rule may repeat it or skip it. */
function fitsInPlace(rule: Term, observed: readonly Checked.Operand[]): boolean {
  return observed.every(
    (value, at) =>
      !hasEffect(value) && (surelyReads(rule, at) || !contains(value, (part) => mayFault(part))),
  );
}

/** A table or a network that observes nothing is a constant too. */
function ruleOf({ site, filling }: ShortHole): Term | undefined {
  if (!filling || filling.kind === 'rule') return filling?.rule;
  return filling.tuples[0]?.length === 0
    ? number(chooserOf(site, filling)(new Int32Array()))
    : undefined;
}

/** It means what `asking` does, given that its operands stand for those of any of `copies`. */
export function fillShortHole(
  hole: ShortHole,
  asking: Asking,
  copies: readonly Pick<Checked.Call, 'operands'>[],
): Expression {
  const { site } = hole;
  const rule = ruleOf(hole);
  let value: Expression;
  if (rule && copies.every(({ operands }) => fitsInPlace(rule, operands))) {
    value = answerOf(rule, asking.operands, site);
    if (mayStray(site, value)) value = callOf(hole.checker(), { ...asking, operands: [value] });
  } else {
    value = callOf(hole.decider(), asking);
  }
  // The operators around it must go on computing in the same type. A number already suits all its uses.
  const type = promoted(typeOf(asking));
  const suits = promoted(typeOf(value)) === type;
  if (suits) return converted(value, typeOf(asking));
  if (value.kind !== 'number') return converted(cast(value, type), typeOf(asking));
  return value.value < 0 ? cast(value, type) : { ...value, type: promoted(type, value.type) };
}
