// Pointers in C. They are C's own where that is safe, and go through pointer-support.ts elsewhere.
import { isZero } from '../../core/build.ts';
import type { Call, Expression, Place, Pointer, Pointing, Variable } from '../../core/core.ts';
import { BINARY, PRECEDENCE } from '../../core/operators.ts';
import { printExpression } from '../../core/text/print-expression.ts';
import { atom, call, infix, prefix, type Printed } from '../../core/text/printed.ts';
import { quotedBytes } from '../../core/text/strings.ts';
import { lineOf, type Span } from '../../diagnostics/source.ts';
import { type Context, sizeOf } from './context.ts';
import { print, printAs, printIndex, printInfix, withoutConversion } from './expressions.ts';
import { isNull } from './pointer-facts.ts';
import { EXTENT_SUFFIX } from './pointer-support.ts';
import { areCompatible } from './types.ts';
import { printCast, printPointerType } from './variables.ts';

export function printName({ names, pointers }: Context, variable: Variable): Printed {
  return atom(
    pointers.isPlainLiteral(variable) ? quotedBytes(variable.literal!) : names.of(variable),
  );
}

/** Whether the pointer variable has an extent beside it. */
export function hasExtent({ checked, pointers }: Context, variable: Variable): boolean {
  return checked && !!variable.pointer && pointers.tracked.has(variable);
}

/** Of the array that a variable is, or points into. `NULL` has no variable. */
export function printExtent(context: Context, variable?: Variable): Printed {
  const { names, support } = context;
  if (!variable) return atom(support.use('NOWHERE'));
  if (variable.pointer) return atom(names.of(variable) + EXTENT_SUFFIX);
  return call(support.use('EXTENT'), printName(context, variable));
}

/** In the sketch, which a pointer's fault names. */
export function printLineOf({ span }: { span: Span }): Printed {
  return atom(`${lineOf(span).number}`);
}

/** For a macro, which makes an `int` of it. */
function printCount(context: Context, count: Expression): Printed {
  return print(context, withoutConversion(count));
}

export function isCellChecked({ checked, pointers }: Context, place: Place): boolean {
  return checked && !(isZero(place.indexes[0]) && pointers.startsInside(place));
}

/** The cell or the row that a pointer and its first index pick. */
export function printPointee(context: Context, place: Place): Printed {
  const { variable, indexes } = place;
  const name = printName(context, variable);
  if (isCellChecked(context, place)) {
    return call(
      context.support.use('VIA'),
      name,
      printCount(context, indexes[0]),
      printLineOf(place),
    );
  }
  const isIndexed = variable.pointer!.isWrittenAsArray || indexes.length > 1 || !isZero(indexes[0]);
  if (!isIndexed) return prefix('*', name, PRECEDENCE.prefix);
  return atom(`${name.text}[${printIndex(context, variable, indexes[0]).text}]`);
}

/** Whether C allows moving so far from the pointer's variable: within its array, or to its very end. */
function staysInside(context: Context, node: Pointer, by: Expression): boolean {
  const { built, estimator, pointers } = context;
  const { variable } = node;
  if (!variable) return false;
  if (variable.pointer) {
    return by.kind === 'number' && by.value === 1 && pointers.startsInside(node);
  }
  if (variable.dimensions.length === 0) return false;
  const isEnd = printExpression(by) === printExpression(sizeOf(built, variable, 0));
  return isEnd || estimator.isInside(by, variable, 0);
}

function printMoved(context: Context, start: Printed, by: Expression, isSafe: boolean): Printed {
  if (isZero(by)) return start;
  if (context.checked && !isSafe) {
    return call(context.support.use('PLUS'), start, printCount(context, by));
  }
  if (by.kind === 'unary' && by.operator === '-' && by.type.low < 0) {
    return printInfix(start, '-', print(context, by.operand));
  }
  return printInfix(start, '+', print(context, by));
}

/** Whether C needs a cast to take the variable's cells for what the pointer points to. */
function needsCast({ pointers }: Context, { variable, to }: Pointer): boolean {
  if (!variable) return false;
  const losesConst = variable.readOnly && !to.readOnly && !pointers.isPlainLiteral(variable);
  return losesConst || !areCompatible(variable.type, to.type);
}

/** Whether it is written as just its variable. */
export function isBare(context: Context, node: Pointer): boolean {
  const { variable, row, offset } = node;
  return !!variable?.dimensions.length && !row && isZero(offset) && !needsCast(context, node);
}

export function printPointer(context: Context, node: Pointer): Printed {
  const { variable, row, offset, to } = node;
  if (isNull(node)) return atom('NULL');
  const cast = (pointer: Printed): Printed => printCast(printPointerType(context, to), pointer);
  if (!variable) return printMoved(context, cast(atom('NULL')), offset, false);
  const name = printName(context, variable);
  let start = variable.dimensions.length > 0 ? name : prefix('&', name, PRECEDENCE.prefix);
  if (row && (!context.checked || context.estimator.isInside(row, variable, 0))) {
    start = atom(`${name.text}[${printIndex(context, variable, row).text}]`);
  } else if (row) {
    return printMoved(context, cast(printMoved(context, name, row, false)), offset, false);
  }
  if (needsCast(context, node)) start = cast(start);
  return printMoved(context, start, offset, !row && staysInside(context, node, offset));
}

/** The assignments to the pointer and then to its extent, without semicolons. */
export function printPointing(context: Context, { variable, value }: Pointing): string[] {
  const name = context.names.of(variable);
  const assignment = `${name} = ${printPointer(context, value).text}`;
  if (value.variable !== variable) {
    if (!hasExtent(context, variable)) return [assignment];
    const extents = [variable, value.variable].map((each) => printExtent(context, each).text);
    return [assignment, extents.join(' = ')];
  }
  const { offset, row } = value;
  if (row || (context.checked && !staysInside(context, value, offset))) return [assignment];
  const isStep = offset.kind === 'number' && Math.abs(offset.value) === 1;
  if (isStep) return [name + (offset.value > 0 ? '++' : '--')];
  return [`${name} += ${print(context, offset).text}`];
}

export function printComparison(
  context: Context,
  node: Expression & { kind: 'pointers' },
): Printed {
  const { checked, pointers, support } = context;
  const { operator } = node;
  const [left, right] = [node.left, node.right].map((side) => printPointer(context, side));
  const extents = (): Printed[] =>
    [node.left, node.right].map(({ variable }) => printExtent(context, variable));
  const needsArrays = checked && pointers.needsArrays(node);
  if (operator === '==' || operator === '!=') {
    const addresses = printInfix(left, operator, right);
    if (!needsArrays) return addresses;
    // The end of one array may be where the next begins.
    const same = call(support.use('same_array'), ...extents());
    return operator === '=='
      ? infix(addresses, '&&', same, PRECEDENCE['&&'])
      : infix(addresses, '||', prefix('!', same, PRECEDENCE.prefix), PRECEDENCE['||']);
  }
  if (!checked && !isNull(node.left) && !isNull(node.right)) {
    const plain = printInfix(left, operator, right);
    return BINARY[operator].compares ? plain : printCast('int', plain);
  }
  const typed = isNull(node.left) ? printCast(printPointerType(context, node.left.to), left) : left;
  const minus = call(support.use('MINUS'), typed, right);
  const distance = needsArrays
    ? call(support.use('related'), minus, ...extents(), printLineOf(node))
    : minus;
  return BINARY[operator].compares ? printInfix(distance, operator, atom('0')) : distance;
}

/** An operand of a call of one of the sketch's own functions. */
export function printArgument(context: Context, { callee, operands }: Call, at: number): Printed {
  const [operand, parameter] = [operands[at], callee.parameters[at]];
  if (operand.kind !== 'pointer') return printAs(context, operand, parameter.type);
  const [number, pointer] = [atom(`${at + 1}`), printPointer(context, operand)];
  if (!hasExtent(context, parameter)) return pointer;
  const { support } = context;
  if (isBare(context, operand) && !operand.variable!.pointer) {
    return call(support.use('PASS_WHOLE'), number, pointer);
  }
  return call(support.use('PASS'), number, pointer, printExtent(context, operand.variable));
}
