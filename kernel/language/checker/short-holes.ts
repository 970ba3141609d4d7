// `??`, the hole that is an expression.
import { typeOf } from '../../core/build.ts';
import type { Call, Expression, Place } from '../../core/checked.ts';
import { remembered } from '../../core/remembered.ts';
import { holds, INT, type IntegerType, TYPES, UNSIGNED } from '../../core/types.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type * as Syntax from '../syntax.ts';
import { Context } from './context.ts';
import { checkRange, checkRoom, listed, type ValueDecision } from './decoders.ts';
import { addHole, checkObserved } from './holes.ts';

/** What is done with its value. Without a type it is an `int`. */
interface Use {
  readonly type?: IntegerType;
  readonly target?: Place;
  readonly isTest?: boolean;
}

type ShortHole = Syntax.Expression & { kind: 'short hole' };

function decisionOf(
  context: Context,
  node: ShortHole,
  { type: wanted, target, isTest }: Use,
): ValueDecision {
  const written = node.range && checkRange(context, node.range, node.span);
  const type = wanted ?? (written && !holds(INT, written) ? UNSIGNED : INT);
  if (written) checkRoom(type, written, node.span);
  const range = written ?? (isTest || type.name === 'bool' ? TYPES.bool : undefined);
  if (!range) return { kind: 'value', target, type };
  const { low, high } = range;
  const choice =
    high - low < LIMITS.outcomes ? { values: listed(range) } : { range: { low, high } };
  return { kind: 'value', target, type, ...choice };
}

/** A `??` that macros have copied is still one hole, as long as its copies observe values of the same types and shapes. */
export function checkShortHole(context: Context, node: ShortHole, use: Use): Expression {
  const { span, origin } = node;
  const { values: operands, shapes } = context.nested(span, () =>
    checkObserved(context, node.observed),
  );
  const decision = decisionOf(context, node, use);
  const { values, range } = decision;
  const key = JSON.stringify([
    origin.source.name,
    origin.start,
    operands.map((each) => typeOf(each).name),
    shapes,
    values,
    range,
  ]);
  const callee = remembered(context.shortHoles, key, () => {
    return addHole(context, { shapes, layers: [], isShort: true, span }, operands, [decision])[0];
  });
  const call: Call = { kind: 'call', callee, operands, span };
  context.askings.set(node.position, call);
  return call;
}
