// Expressions in C. An operator is written as itself where its operands' bounds rule out
// everything that C leaves undefined, and as a call of a support function elsewhere.
//
// Once C has promoted it, each printed expression has the type that its node promotes to.
import {
  binaryBounds,
  type Bounds,
  exactly,
  fits,
  includes,
  isShiftCount,
  quotientMayWrap,
  unaryBounds,
} from '../../core/bounds/bounds.ts';
import { binary, typeOf } from '../../core/build.ts';
import type { Expression, Place, Variable } from '../../core/core.ts';
import { DIVISION_BY_ZERO } from '../../core/faults.ts';
import {
  BINARY,
  type BinaryOperator,
  operatorOn,
  PRECEDENCE,
  type WrittenOperator,
} from '../../core/operators.ts';
import { atom, call, infix, prefix, type Printed, within } from '../../core/text/printed.ts';
import { INT, type IntegerType, isReal, promoted, UNSIGNED, wrapTo } from '../../core/types.ts';
import { operandsOf } from '../../core/walk.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import { type Context, sizeOf } from './context.ts';
import { printInteger, printNumber } from './numbers.ts';
import {
  isCellChecked,
  printArgument,
  printComparison,
  printName,
  printPointee,
} from './pointers.ts';
import { printStandardCall } from './printing.ts';
import type { SupportName } from './support.ts';
import { printCast } from './variables.ts';

export type Binary = Expression & { kind: 'binary' };
type Unary = Expression & { kind: 'unary' };

/** How the parts of an expression are printed: as they are, or as constants. */
type Printer = (context: Context, node: Expression) => Printed;

const WRAPPERS: Partial<Record<BinaryOperator, SupportName>> = {
  '+': 'add',
  '-': 'subtract',
  '*': 'multiply',
  '/': 'divide',
  '%': 'modulo',
  '<<': 'shift_left',
  '>>': 'shift_right',
  min: 'min',
  max: 'max',
  umin: 'min_unsigned',
  umax: 'max_unsigned',
};

export function printInfix(left: Printed, operator: WrittenOperator, right: Printed): Printed {
  return infix(left, operator, right, BINARY[operator].precedence!);
}

const isShift = (operator: WrittenOperator): boolean => operator === '<<' || operator === '>>';
const isUnsigned = (node: Expression): boolean => promoted(typeOf(node)) === UNSIGNED;

/** Whether C's own operator is defined, and agrees with HNCP's, for all such operands but a divisor of 0. */
function isPlain({ operator, type }: Binary, left: Bounds, right: Bounds): boolean {
  if (BINARY[operator].precedence === undefined) return false;
  if (isShift(operator) && !isShiftCount(right)) return false;
  if (type.low === 0 || operator === '>>') return true;
  if (BINARY[operator].divides) return !quotientMayWrap(left, right);
  return fits(binaryBounds(operator, left, right)) && (operator !== '<<' || left.low >= 0);
}

function isPlainUnary({ operator, type }: Unary, operand: Bounds): boolean {
  return type.low === 0 || fits(unaryBounds(operator, operand));
}

/** The support function that has to stand in for the operator, if any. */
export function wrapperFor({ estimator, checked }: Context, node: Binary): SupportName | undefined {
  const { operator, type } = node;
  if (isReal(type)) return undefined;
  if (type.low === 0 && BINARY[operator].precedence !== undefined) return undefined;
  const [left, right] = [estimator.boundsOf(node.left), estimator.boundsOf(node.right)];
  // gcc refuses to divide by what it can see to be 0, even where no run comes.
  const hidesZero = !checked && BINARY[operator].divides && includes(right, 0);
  return isPlain(node, left, right) && !hidesZero
    ? undefined
    : WRAPPERS[operatorOn(type, operator)];
}

export function withoutConversion(node: Expression): Expression {
  return node.kind === 'convert' && !node.isWritten ? node.operand : node;
}

/** Two operands that C brings to one type. If that is unsigned, it is enough that one of them is. */
function printPair(
  context: Context,
  pair: Expression[],
  type: IntegerType,
  part: Printer,
): Printed[] {
  if (type.low < 0) return pair.map((side) => part(context, side));
  const sides = pair.map((side) => (isUnsigned(side) ? withoutConversion(side) : side));
  const [first, second] = sides.map((side) => part(context, side));
  return [sides.some(isUnsigned) ? first : printCast(UNSIGNED.spelling, first), second];
}

/** With the divisor checked, and the count of an unsigned shift taken modulo 32. */
export function printSides(context: Context, node: Binary): Printed[] {
  const { checked, estimator, support } = context;
  const { operator, type, left, right } = node;
  if (isShift(operator)) {
    const [value, count] = [print(context, left), print(context, right)];
    const isMasked = type.low === 0 && !isShiftCount(estimator.boundsOf(right));
    return [value, isMasked ? printInfix(count, '&', atom('31')) : count];
  }
  const [first, second] = printPair(context, [left, right], type, print);
  const isGuarded = checked && BINARY[operator].divides && includes(estimator.boundsOf(right), 0);
  if (!isGuarded) return [first, second];
  const divisor = call(support.use('NONZERO'), second);
  const losesType = type.low === 0 && !isUnsigned(withoutConversion(left));
  return [first, losesType ? printCast(UNSIGNED.spelling, divisor) : divisor];
}

export function isChecked(context: Context, place: Place, dimension: number): boolean {
  const { variable, indexes } = place;
  if (variable.pointer && dimension === 0) return isCellChecked(context, place);
  return context.checked && !context.estimator.isInside(indexes[dimension], variable, dimension);
}

/** gcc takes a `char` here for a slip, and a pointer goes back only by what is signed. */
export function printIndex(context: Context, { pointer }: Variable, index: Expression): Printed {
  const isPlain =
    typeOf(index).name !== 'char' && (!pointer || fits(context.estimator.boundsOf(index)));
  return isPlain ? print(context, index) : printCast(INT.spelling, print(context, index));
}

export function printSize(context: Context, array: Variable, dimension: number): Printed {
  return printConstant(context, sizeOf(context.built, array, dimension));
}

function printPlace(context: Context, place: Place): Printed {
  const { names, support } = context;
  const { variable, indexes } = place;
  const name = atom(names.of(variable) ?? variable.name);
  const isList = variable.dimensions.length === 1 && !variable.pointer && !variable.literal;
  if (isList && indexes.length === 1 && isChecked(context, place, 0)) {
    return call(support.use('AT'), name, print(context, indexes[0]));
  }
  const start = variable.pointer ? printPointee(context, place) : printName(context, variable);
  const brackets = indexes.map((index, dimension) => {
    if (variable.pointer && dimension === 0) return '';
    if (!isChecked(context, place, dimension)) {
      return `[${printIndex(context, variable, index).text}]`;
    }
    const length = printSize(context, variable, dimension);
    return `[${call(support.use('INSIDE'), name, print(context, index), length).text}]`;
  });
  return { ...start, text: start.text + brackets.join('') };
}

/** `node` with C's own operator. */
function printOperation(context: Context, node: Expression, part: Printer): Printed {
  const parts = (): Printed[] => operandsOf(node).map((each) => part(context, each as Expression));
  switch (node.kind) {
    case 'convert':
      return printCast(context.types.print(node.type), parts()[0]);
    case 'unary':
      if (node.operator === 'abs') return call('abs', ...parts());
      return prefix(node.operator, parts()[0], PRECEDENCE.prefix);
    case 'logical': {
      const [left, right] = parts();
      return infix(left, node.operator, right, PRECEDENCE[node.operator]);
    }
    case 'conditional': {
      const precedence = PRECEDENCE.conditional;
      const [ifTrue, ifFalse] = printPair(context, [node.ifTrue, node.ifFalse], node.type, part);
      const [test, first] = [part(context, node.test), ifTrue].map((each) =>
        within(each, precedence + 1),
      );
      return { text: `${test} ? ${first} : ${ifFalse.text}`, precedence };
    }
    default: {
      const { operator, type, left, right } = node as Binary;
      const [first, second] = isShift(operator)
        ? parts()
        : printPair(context, [left, right], type, part);
      return printInfix(first, operator, second);
    }
  }
}

export function print(context: Context, node: Expression): Printed {
  const { built, estimator, names, support } = context;
  switch (node.kind) {
    case 'number':
      return printNumber(context.types, node);
    case 'macro':
      return atom(names.ofMacro(node.name));
    case 'length': {
      const size = printSize(context, node.variable, node.dimension);
      const isInt = !isUnsigned(sizeOf(built, node.variable, node.dimension));
      return isInt ? size : printCast(INT.spelling, size);
    }
    case 'place':
      return printPlace(context, node);
    case 'pointers':
      return printComparison(context, node);
    case 'unary': {
      if (isPlainUnary(node, estimator.boundsOf(node.operand))) {
        return printOperation(context, node, print);
      }
      const wrapper = support.use(node.operator === '-' ? 'negate' : 'magnitude');
      return call(wrapper, print(context, node.operand));
    }
    case 'binary': {
      const [wrapper, [left, right]] = [wrapperFor(context, node), printSides(context, node)];
      return wrapper
        ? call(support.use(wrapper), left, right)
        : printInfix(left, node.operator, right);
    }
    case 'call':
      if (node.callee.standard) return printStandardCall(context, node);
      return call(
        names.of(node.callee),
        ...node.operands.map((_, at) => printArgument(context, node, at)),
      );
    default:
      return printOperation(context, node, print);
  }
}

/** A value that is stored, passed or returned as a `type`. A cast shows where it may lose bits. */
export function printAs(
  context: Context,
  node: Expression,
  type: IntegerType,
  isConstant = false,
): Printed {
  const { built, estimator } = context;
  const part = isConstant ? printConstant : print;
  if (type.name === 'bool' && node.kind === 'number') return atom(`${node.value !== 0}`);
  const inner = withoutConversion(node);
  if (inner === node || typeOf(node).name !== type.name) return part(context, node);
  // gcc warns of `flag = (char) (x * y)` at no place, so that no pragma applies.
  if (type.name === 'bool' && inner.kind === 'convert') {
    return part(context, binary(inner, '!=', 0));
  }
  const bounds = isConstant
    ? exactly(wrapTo(typeOf(inner), built.evaluate(inner)!))
    : estimator.boundsOf(inner);
  return part(context, type.bytes === INT.bytes || fits(bounds, type) ? inner : node);
}

/** For where C wants a constant. A part that C's own operators would get wrong is written as its value. */
export function printConstant(context: Context, node: Expression): Printed {
  const operands = operandsOf(node) as Expression[];
  if (operands.length === 0) return print(context, node);
  const values = operands.map((operand) => context.built.evaluate(operand));
  const [first, second] = values.map((value, at) =>
    exactly(wrapTo(typeOf(operands[at]), value ?? 0)),
  );
  const isFaithful =
    !values.includes(undefined) &&
    (node.kind !== 'unary' || (node.operator !== 'abs' && isPlainUnary(node, first))) &&
    (node.kind !== 'binary' || isPlain(node, first, second));
  const value = context.built.evaluate(node) ?? fail(node.span, DIVISION_BY_ZERO);
  return isFaithful
    ? printOperation(context, node, printConstant)
    : printInteger(value, typeOf(node));
}
