// The bounds of the scalar variables at one point of a routine.
import { LIMITS } from '../../diagnostics/limits.ts';
import { typeOf } from '../build.ts';
import type { Expression, Variable } from '../core.ts';
import { INT_MAX, INT_MIN } from '../operators.ts';
import { isScalar, withoutOffset } from '../queries.ts';
import { UNSIGNED } from '../types.ts';
import { mayHold, NO_VARIABLES, type Variables } from '../variables.ts';
import { both, type Bounds, either, fits, rangeOf, shifted } from './bounds.ts';

/** A variable without an entry may be anything. `undefined` is a point that no run comes to. */
export type Facts = ReadonlyMap<Variable, Bounds> | undefined;

export const NO_FACTS: NonNullable<Facts> = new Map();

/** Facts are copied at each change, so only the latest are kept. */
const MOST_FACTS = 64;

export function boundsIn(facts: NonNullable<Facts>, variable: Variable): Bounds {
  const known = facts.get(variable);
  return known ? both(rangeOf(variable.type), known) : rangeOf(variable.type);
}

export function learning(facts: Facts, variable: Variable, bounds: Bounds): Facts {
  if (!facts || bounds.low > bounds.high) return undefined;
  const saysNothing =
    bounds.low <= variable.type.low && bounds.high >= variable.type.high && !bounds.ceiling;
  if (saysNothing && !facts.has(variable)) return facts;
  const learned = new Map(facts);
  learned.delete(variable);
  if (saysNothing) return learned;
  if (learned.size === MOST_FACTS) learned.delete(learned.keys().next().value!);
  return learned.set(variable, bounds);
}

export function forgetting(facts: Facts, variables: Variables): Facts {
  if (!facts || variables === NO_VARIABLES) return facts;
  let kept: Map<Variable, Bounds> | undefined;
  for (const variable of facts.keys()) {
    if (mayHold(variables, variable)) (kept ??= new Map(facts)).delete(variable);
  }
  return kept ?? facts;
}

/** Takes in that `node` is within `bounds`, if it is a variable or one plus a number. */
export function narrowing(facts: Facts, node: Expression, bounds: Bounds): Facts {
  const [base, offset] = withoutOffset(node);
  if (!facts || !isScalar(base)) return facts;
  const known = boundsIn(facts, base.variable);
  if (!fits(shifted(known, offset), typeOf(node))) return facts;
  return learning(facts, base.variable, both(known, shifted(bounds, -offset)));
}

function combined(first: Facts, second: Facts, combine: typeof either): Facts {
  if (!first || !second || first === second) return first ?? second;
  const shared = new Map<Variable, Bounds>();
  first.forEach((old, variable) => {
    const other = second.get(variable);
    if (other) shared.set(variable, other === old ? old : combine(old, other));
  });
  return shared;
}

/** Where two paths meet. */
export function meeting(first: Facts, second: Facts): Facts {
  return combined(first, second, either);
}

/** Beyond every index, and yet far from wrapping. */
const ROOMY = 2 * LIMITS.cells;

/** As `meeting`, but a bound that gives way goes on to the next of a few stops, so that loops settle. */
export function widening(old: Facts, latest: Facts): Facts {
  return combined(old, latest, (before, after) => {
    const { low, high, ceiling } = either(before, after);
    return {
      low: [before.low, 0, -1, -ROOMY, INT_MIN].find((stop) => stop <= low)!,
      high: [before.high, ROOMY, INT_MAX, UNSIGNED.high].find((stop) => stop >= high)!,
      ceiling: ceiling?.offset === before.ceiling?.offset ? ceiling : undefined,
    };
  });
}

/** Whether widening left `old` as it was. */
export function isSettled(old: Facts, widened: Facts): boolean {
  if (!old || !widened) return old === widened;
  return [...old].every(([variable, { low, high, ceiling }]) => {
    const now = widened.get(variable);
    return now?.low === low && now.high === high && now.ceiling?.offset === ceiling?.offset;
  });
}
