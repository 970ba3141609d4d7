// `sizeof`, which gives what gcc does on x86-64, but as an `int`.
import { binary, converted, literal, typeOf } from '../../core/build.ts';
import type { Expression } from '../../core/checked.ts';
import { lengthsOf } from '../../core/constants.ts';
import { INT } from '../../core/types.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import type { Span } from '../../diagnostics/source.ts';
import type * as Syntax from '../syntax.ts';
import { Context } from './context.ts';
import { asInteger, checkAnyOrReal, withoutMacros } from './expressions.ts';
import { withoutLong } from './numbers.ts';
import type { Declared } from './types.ts';

const POINTER_BYTES = 8;

function product(bytes: number, lengths: readonly Expression[], span: Span): Expression {
  const factors = lengths.map((length) => converted(length, INT));
  if (bytes > 1 || factors.length === 0) factors.unshift(literal(bytes, span));
  return factors.reduce((left, right) => binary(left, '*', right));
}

export function sizeOfType(declared: Declared, span: Span): Expression {
  const { type, dimensions, pointer } = declared;
  if (pointer) return literal(POINTER_BYTES, span);
  if (!type || dimensions.includes(undefined)) fail(span, 'this type has no size');
  return product(type.bytes, dimensions as Expression[], span);
}

export function sizeOf(context: Context, written: Syntax.Expression): Expression {
  const { span } = written;
  const node = withoutMacros(written);
  if (node.kind === 'string') return literal(node.bytes.length + 1, span);
  const operand = checkAnyOrReal(context, written);
  const isDifference =
    operand.kind === 'pointers' && operand.operator === '-' && node.kind !== 'cast';
  if (operand.kind === 'pointer' || isDifference) return literal(POINTER_BYTES, span);
  if (operand.kind === 'place') {
    return product(operand.variable.type.bytes, lengthsOf(operand), span);
  }
  return literal(typeOf(withoutLong(asInteger(operand))).bytes, span);
}
