// Numbers, and arithmetic on them.
//
// C takes a decimal constant from 2147483648 to 4294967295 for a `long`, which HNCP lacks. Yet hashes are
// full of them, as in `h = h * 2654435761 + c`. So one is allowed wherever 32 bits give what 64 would.
import { binary, typeOf } from '../../core/build.ts';
import type { Expression } from '../../core/checked.ts';
import { BINARY, type WrittenOperator } from '../../core/operators.ts';
import { INT, type IntegerType, UNSIGNED } from '../../core/types.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import { textOf } from '../../diagnostics/source.ts';
import { NO_LONG } from '../refusals.ts';
import type * as Syntax from '../syntax.ts';

/** The lowest 32 bits of a `long`. */
const LONG: IntegerType = { ...UNSIGNED };

/** The lowest 32 bits of their results depend only on those of their operands. */
const WRAPPING: readonly WrittenOperator[] = ['+', '-', '*', '&', '|', '^'];

export function checkNumber({
  value,
  character,
  isUnsigned,
  radix,
  span,
}: Syntax.Expression & { kind: 'number' }): Expression {
  if (value > UNSIGNED.high) {
    fail(span, `${NO_LONG.message}, and ${textOf(span)} does not fit in 32 bits`);
  }
  const type = isUnsigned ? UNSIGNED : value <= INT.high ? INT : radix ? UNSIGNED : LONG;
  return {
    kind: 'number',
    type,
    value,
    character,
    isHexadecimal: radix === 16 || radix === 2,
    span,
  };
}

export function isLong(node: Expression): boolean {
  return typeOf(node) === LONG;
}

export function withoutLong(node: Expression): Expression {
  if (!isLong(node)) return node;
  return fail(
    node.span,
    `${NO_LONG.message}, which C gives to this`,
    'write a u after the large constant',
  );
}

/** `result` is a `long` if any of its operands is. */
export function likeOperands(result: Expression, ...operands: Expression[]): Expression {
  return operands.some(isLong) && 'type' in result ? { ...result, type: LONG } : result;
}

export function arithmetic(
  left: Expression,
  operator: WrittenOperator,
  right: Expression,
): Expression {
  const result = binary(left, operator, right);
  if (WRAPPING.includes(operator)) return likeOperands(result, left, right);
  const isExact = (side: Expression): boolean =>
    isLong(side) ? side.kind === 'number' : typeOf(side).low === 0;
  // A `long` may be shifted by 32 or more.
  const isShortShift = right.kind === 'number' && right.value >= 0 && right.value < 32;
  const fits = operator === '>>' ? isShortShift : operator !== '<<' && isExact(right);
  if (!isExact(left) || !fits) [left, right].forEach(withoutLong);
  return BINARY[operator].compares ? result : likeOperands(result, left, right);
}
