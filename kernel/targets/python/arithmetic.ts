// Operators and conversions in Python. Its integers are unbounded, so a result that might not fit its type is
// wrapped; and its division rounds down, so that is used only where no operand is negative.
//
// The lowest 32 bits of a sum, a product or a bitwise result depend only on those of the operands. So a
// whole chain of such operators is wrapped once, at its end.
import {
  ANY,
  binaryBounds,
  type Bounds,
  exactly,
  fits,
  isShiftCount,
  unaryBounds,
  wrapped,
} from '../../core/bounds/bounds.ts';
import { isTruthValue, typeOf } from '../../core/build.ts';
import type { Expression } from '../../core/core.ts';
import { BINARY, PRECEDENCE, type WrittenOperator } from '../../core/operators.ts';
import { atom, call, infix, inHexadecimal, prefix, type Printed } from '../../core/text/printed.ts';
import { type IntegerType, isReal, wrapTo } from '../../core/types.ts';
import type { Context } from './context.ts';
import { print, printNumber } from './expressions.ts';

type Binary = Expression & { kind: 'binary' };

export interface Computed extends Printed {
  /** Of the value that the sketch means. */
  readonly bounds: Bounds;
  /** Python gives that value itself, and not just one with the same lowest 32 bits. */
  readonly isExact: boolean;
  /** The node that it is, if nothing is done to that. */
  readonly leaf?: Expression;
  /** If it is one operator on a leaf: `+= 2`, which would store it there. */
  readonly update?: { readonly of?: Expression; readonly text: string };
}

function computed(
  printed: Printed & Pick<Computed, 'update'>,
  bounds: Bounds,
  isExact: boolean,
  leaf?: Expression,
): Computed {
  const { text, precedence, symbol, update } = printed;
  return { text, precedence, symbol, update, bounds, isExact, leaf };
}

const COMPARISON = 5;
const ARITHMETIC = ['+', '-', '*'];
const MODULAR = [...ARITHMETIC, '&', '|', '^', '<<'];

/** Apart from the comparisons, Python's operators bind as C's do. */
function operation(left: Printed, operator: WrittenOperator, right: Printed): Printed {
  const { compares, precedence } = BINARY[operator];
  return infix(left, operator.replace('/', '//'), right, compares ? COMPARISON : precedence!);
}

function wrap({ support }: Context, value: Printed, { low, high, bytes }: IntegerType): Printed {
  if (low === 0) return operation(value, '&', atom(inHexadecimal(high)));
  return bytes === 4
    ? call(support.use('wrap'), value)
    : call(support.use('signed'), value, atom(`${8 * bytes}`));
}

/** `node`, wrapped if it has to be. */
export function compute(context: Context, node: Expression): Computed {
  const type = typeOf(node);
  const value = computeBits(context, node, type.name !== 'int' || node.kind === 'convert');
  if (value.isExact) return value;
  return computed(wrap(context, value, type), value.bounds, true);
}

/** Without `isLoose`, only sums, differences and products are left unwrapped inside each other. */
export function computeBits(context: Context, node: Expression, isLoose = true): Computed {
  const isArithmetic = (each: Expression): boolean =>
    each.kind === 'convert' || ('operator' in each && ARITHMETIC.includes(each.operator));
  const operand = (part: Expression): Computed =>
    isLoose || (isArithmetic(node) && isArithmetic(part))
      ? computeBits(context, part, isLoose)
      : compute(context, part);
  const result = (printed: Printed, bounds: Bounds, isExact: boolean): Computed => {
    const type = typeOf(node);
    return computed(printed, wrapped(bounds, type), isExact && fits(bounds, type));
  };

  if (node.kind === 'convert') return convert(context, node);
  if (node.kind === 'unary' && node.operator !== '!') {
    const { operator } = node;
    const value = operator === 'abs' ? compute(context, node.operand) : operand(node.operand);
    const printed =
      operator === 'abs' ? call('abs', value) : prefix(operator, value, PRECEDENCE.prefix);
    return result(printed, unaryBounds(operator, value.bounds), value.isExact);
  }
  if (node.kind !== 'binary' || isTruthValue(node)) {
    const isZero = node.kind === 'pointers' && node.operator === '-';
    const bounds = isZero ? exactly(0) : context.estimator.boundsOf(node);
    return computed(print(context, node), bounds, true, node);
  }
  const { operator } = node;
  if (isReal(node.type)) {
    const wide = operation(print(context, node.left), operator, print(context, node.right));
    return computed(call(context.support.use('float32'), wide), ANY, true);
  }
  const isModular = MODULAR.includes(operator);
  const left = isModular ? operand(node.left) : compute(context, node.left);
  const right = isModular && operator !== '<<' ? operand(node.right) : compute(context, node.right);
  const bounds = binaryBounds(operator, left.bounds, right.bounds);
  const printed = printBinary(context, node, left, right);
  if (!isModular) return result(printed, wrapped(bounds, node.type), true);
  const isMasked = operator === '&' && [left, right].some((is) => is.isExact && is.bounds.low >= 0);
  return result(printed, bounds, isMasked || (left.isExact && right.isExact));
}

function printBinary(
  { support, checked }: Context,
  { operator, type }: Binary,
  left: Computed,
  right: Computed,
): Printed & Pick<Computed, 'update'> {
  if (operator === 'min' || operator === 'max') return call(operator, left, right);
  if ((operator === '<<' || operator === '>>') && !isShiftCount(right.bounds)) {
    return operation(left, operator, operation(right, '&', atom('31')));
  }
  let second: Printed = right;
  if (BINARY[operator].divides && (left.bounds.low < 0 || right.bounds.low <= 0)) {
    if (type.low < 0) {
      return call(support.use(operator === '/' ? 'divide' : 'remainder'), left, right);
    }
    if (checked) second = call(support.use('nonzero'), right);
  }
  const printed = operation(left, operator, second);
  return { ...printed, update: { of: left.leaf, text: `${printed.symbol}= ${second.text}` } };
}

function convert(context: Context, { type, operand }: Expression & { kind: 'convert' }): Computed {
  if (operand.kind === 'number' && !operand.enumerator && !fits(exactly(operand.value), type)) {
    const { isHexadecimal, span } = operand;
    const value = wrapTo(type, operand.value);
    const printed = printNumber(context, { kind: 'number', type, value, isHexadecimal, span });
    return { ...printed, bounds: exactly(value), isExact: true };
  }
  const value = computeBits(context, operand);
  if (value.isExact && fits(value.bounds, type)) return value;
  const bounds = wrapped(value.bounds, type);
  if (type.bytes === 4) return { ...value, bounds, isExact: false };
  if (type.name !== 'bool') return { ...wrap(context, value, type), bounds, isExact: true };
  const whole = value.isExact ? value : wrap(context, value, typeOf(operand));
  return { ...call('int', operation(whole, '!=', atom('0'))), bounds, isExact: true };
}

export function printComparison(context: Context, node: Binary): Printed {
  return operation(print(context, node.left), node.operator, print(context, node.right));
}
