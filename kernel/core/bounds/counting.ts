// Loops whose number of turns is known when they begin.
import { stepOf } from '../build.ts';
import type { Declaration, Expression, Loop } from '../core.ts';
import { conflict, type Footprints } from '../footprints.ts';
import { isScalar } from '../queries.ts';
import { contains, hasEffect, variableOf } from '../walk.ts';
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
  // The counter must not wrap before it passes the limit.
  const { low, high } = estimator.boundsOf(limit);
  const last = (isRising ? high : low) + (isInclusive ? (isRising ? 1 : -1) : 0);
  const { type } = first.variable;
  const ends =
    (isInclusive || test.operator === (isRising ? '<' : '>')) &&
    (isRising ? last <= type.high : last >= type.low);
  const isSteady =
    !hasEffect(limit) &&
    !conflict({ ...footprints.of(test), faults: false }, footprints.of(body)) &&
    !contains(limit, (node) => variableOf(node) === first.variable);
  return ends && isSteady ? { first, by: isRising ? 1 : -1, limit, isInclusive } : undefined;
}
