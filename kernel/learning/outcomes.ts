// The outcomes that the learners try for each decision. A rule may give others too.
import { type DecisionShape, isUnknownConstant, outcomeType } from '../core/holes.ts';
import { LIMITS } from '../diagnostics/limits.ts';
import { allowing, converterOf, declaredOutcomes } from '../dvm/model/model.ts';
import type { Range } from '../dvm/model/tuples.ts';
import type { DecisionSite } from '../dvm/steps.ts';

/** How far above and below zero a constant is sought. With the examples' values, that fits `LIMITS.outcomes`. */
const REACH = { above: 512, below: 128 };

/** Whether it is an unknown constant with too many possible values to try them all. */
export function isWideConstant(site: DecisionSite): boolean {
  return isUnknownConstant(site.hole) && !declaredOutcomes(site.shape);
}

/** The values that a decision may have, apart from any list of them. */
function rangeFor(shape: DecisionShape): Range {
  return (shape.kind === 'value' && shape.range) || outcomeType(shape);
}

/** Says whether a decision can give a value: the sketch allows it, and its type holds it. */
export function canGive(shape: DecisionShape): (value: number) => boolean {
  const [allows, convert] = [allowing(shape), converterOf(shape)];
  return (value) => allows?.(value) ?? (convert?.(value) ?? value) === value;
}

/** Those nearest to zero, the nearest first, as 32 bits. */
function smallValues({ low, high }: Range): number[] {
  const start = Math.min(high, Math.max(low, 0));
  const values = [start];
  for (let step = 1; step <= REACH.above; step++) {
    if (start + step <= high) values.push(start + step);
    if (start - step >= low && (step <= REACH.below || start === high)) values.push(start - step);
  }
  return values.map((value) => value | 0);
}

/** `occurring` gives the values in the examples, in ascending order. They stand in for a list that the sketch lacks. */
export function outcomesOf(
  site: DecisionSite,
  occurring: () => readonly number[],
): readonly number[] {
  const { shape } = site;
  const declared = declaredOutcomes(shape);
  if (declared) return declared;
  const fitting = occurring().filter(canGive(shape));
  const small = smallValues(rangeFor(shape));
  if (!isWideConstant(site)) return fitting.length > 0 ? fitting : small.slice(0, 1);
  const others = fitting.filter((value) => !small.includes(value));
  const step = Math.ceil(others.length / (LIMITS.outcomes - small.length));
  return [...small, ...others.filter((_, at) => at % step === 0)];
}
