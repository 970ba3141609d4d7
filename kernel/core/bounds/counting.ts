// Loops whose number of turns is known when they begin, in a sequenced sketch.
import { asAssignment } from '../build.ts';
import type { Declaration, Expression } from '../core.ts';
import { conflict, type Footprints } from '../footprints.ts';
import { INT_MAX, INT_MIN } from '../operators.ts';
import { isScalar, type Loop } from '../queries.ts';
import { hasEffect, reads } from '../walk.ts';
import { includes } from './bounds.ts';
import type { Estimator } from './estimator.ts';

export interface Counting {
  /** Of the counter. */
  readonly first: Declaration;
  readonly by: 1 | -1;
  readonly limit: Expression;
  /** Whether the limit itself gets a turn. */
  readonly isInclusive: boolean;
}

/** If the loop counts by one to a limit, and its body changes neither. */
export function countingOf(
  { footprints, estimator }: { footprints: Footprints; estimator: Estimator },
  loop: Loop,
): Counting | undefined {
  if (loop.kind !== 'for') return undefined;
  const { start, test, step, body } = loop;
  const [first, extra] = start;
  if (first?.kind !== 'declare' || extra || test?.kind !== 'binary') return undefined;
  const isCounter = (node: Expression): boolean =>
    isScalar(node) && node.variable === first.variable;
  if ((step?.kind !== 'increment' && step?.kind !== 'assign') || !isCounter(step.place)) {
    return undefined;
  }
  const { operator, value } = asAssignment(step);
  const by = operator === '+' ? 1 : operator === '-' ? -1 : 0;
  if (by === 0 || value.kind !== 'number' || value.value !== 1 || !isCounter(test.left)) {
    return undefined;
  }

  const { right: limit } = test;
  const isInclusive = test.operator === (by > 0 ? '<=' : '>=');
  const ends = isInclusive
    ? !includes(estimator.boundsOf(limit), by > 0 ? INT_MAX : INT_MIN)
    : test.operator === (by > 0 ? '<' : '>');
  const isSteady =
    !hasEffect(limit) &&
    !conflict({ ...footprints.of(test), faults: false }, footprints.of(body)) &&
    !reads(limit, new Set([first.variable]));
  return ends && isSteady ? { first, by, limit, isInclusive } : undefined;
}
