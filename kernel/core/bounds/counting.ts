// Loops whose number of turns is known when they begin.
import { stepOf } from '../build.ts';
import type { Declaration, Expression, Loop } from '../core.ts';
import { conflict, type Footprints } from '../footprints.ts';
import { INT_MAX, INT_MIN } from '../operators.ts';
import { isScalar } from '../queries.ts';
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
  const [only] = step;
  const by = step.length === 1 && only.kind === 'assign' && isCounter(only.place) && stepOf(only);
  if (!by || !isCounter(test.left)) return undefined;
  const isRising = by === '++';

  const { right: limit } = test;
  const isInclusive = test.operator === (isRising ? '<=' : '>=');
  const ends = isInclusive
    ? !includes(estimator.boundsOf(limit), isRising ? INT_MAX : INT_MIN)
    : test.operator === (isRising ? '<' : '>');
  const isSteady =
    !hasEffect(limit) &&
    !conflict({ ...footprints.of(test), faults: false }, footprints.of(body)) &&
    !reads(limit, new Set([first.variable]));
  return ends && isSteady ? { first, by: isRising ? 1 : -1, limit, isInclusive } : undefined;
}
