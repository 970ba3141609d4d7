// Pointers. However one is written, it becomes a variable and an offset, and what else it does goes into the offset.
import {
  converted,
  isZero,
  literal,
  placeOf,
  plus,
  pointerTo,
  pointing,
  temporary,
  unary,
} from '../../core/build.ts';
import type { Expression, Operand, Place, Pointer } from '../../core/checked.ts';
import { isConstant } from '../../core/constants.ts';
import type { Pointee, Variable } from '../../core/core.ts';
import { BINARY } from '../../core/operators.ts';
import { isArrayItem } from '../../core/queries.ts';
import { remembered } from '../../core/remembered.ts';
import { printExpression } from '../../core/text/print-expression.ts';
import { characterOf } from '../../core/text/strings.ts';
import { INT, printType, TYPES } from '../../core/types.ts';
import { counted, fail } from '../../diagnostics/diagnostics.ts';
import type { Span } from '../../diagnostics/source.ts';
import type * as Syntax from '../syntax.ts';
import { Context } from './context.ts';
import { asInteger, checkAny } from './expressions.ts';
import { withoutLong } from './numbers.ts';

/** An array is a place with too few indexes. */
type PointerOrArray = Pointer | (Place & { readonly indexes: { readonly length: 0 | 1 } });

export function isPointerOrArray(operand: Operand): operand is PointerOrArray {
  return operand.kind === 'pointer' || isArrayItem(operand);
}

export function asPointer(operand: Pointer | Place): Pointer {
  if (operand.kind === 'pointer') return operand;
  const {
    variable,
    indexes: [row],
    span,
  } = operand;
  const whole = pointerTo(variable, span);
  return row
    ? { ...whole, row: converted(row, INT), to: { ...whole.to, width: undefined } }
    : whole;
}

/** For a pointer that is stored, passed or compared, rather than used on the spot. */
function escaping(pointer: Pointer): Pointer {
  if (pointer.variable && !pointer.variable.pointer) pointer.variable.isAddressed = true;
  return { ...pointer, offset: converted(pointer.offset, INT) };
}

export function nullAt(span: Span, to: Pointee = { type: INT, readOnly: false }): Pointer {
  return { kind: 'pointer', offset: literal(0, span), to, span };
}

export function isNull(context: Context, operand: Operand): boolean {
  if (operand.kind === 'pointer') return !operand.variable && isZero(operand.offset);
  return isConstant(operand) && context.constants.fix(operand, 'a null pointer') === 0;
}

export function isNotNull(operand: Pointer | Place): Expression {
  const left = escaping(asPointer(operand));
  return {
    kind: 'pointers',
    operator: '!=',
    left,
    right: nullAt(left.span, left.to),
    span: left.span,
  };
}

export function stringLiteral(context: Context, bytes: readonly number[], span: Span): Pointer {
  const variable = remembered(context.literals, bytes.join(), () => {
    context.countText(bytes.length, span);
    const dimensions = [literal(bytes.length + 1, span)];
    const array: Variable = {
      ...temporary('text', span, TYPES.char),
      storage: 'static',
      dimensions,
      readOnly: true,
      literal: bytes,
    };
    const cells = bytes.map((byte, at) => ({
      indexes: [at],
      value: { kind: 'number', type: INT, ...characterOf(byte), span } as const,
    }));
    context.lasting.push(array);
    context.prelude.push({ kind: 'declare', variable: array, cells, span });
    return array;
  });
  return pointerTo(variable, span);
}

/** All that finding the pointer or the array does. */
export function effectsOf(operand: Pointer | Place): Expression {
  const { row, offset, span } = asPointer(operand);
  return row ? { kind: 'sequence', left: row, right: offset, span } : offset;
}

/** `effect, pointer` */
export function after(effect: Expression, pointer: Pointer): Pointer {
  const { row, offset, span } = pointer;
  const then = (right: Expression): Expression => ({ kind: 'sequence', left: effect, right, span });
  return row ? { ...pointer, row: then(row) } : { ...pointer, offset: then(offset) };
}

export function moved(pointer: Pointer, operator: '+' | '-', by: Expression): Pointer {
  const distance = converted(by, INT);
  return {
    ...pointer,
    offset: converted(
      plus(pointer.offset, operator === '+' ? distance : unary('-', distance)),
      INT,
    ),
  };
}

function newPointer(context: Context, name: string, to: Pointee, span: Span): Variable {
  const variable = { ...temporary(name, span), ...pointing(to, span) };
  context.current.temporaries.push(variable);
  return variable;
}

/** `*pointer` */
export function pointee(context: Context, pointer: Pointer): Place {
  const { variable, row, offset, to, span } = pointer;
  if (!variable) fail(span, 'NULL points to nothing');
  const rank = variable.dimensions.length;
  const isPlain = to.type.name === variable.type.name && to.readOnly === variable.readOnly;
  if (isPlain && rank === 0 && isZero(offset)) return placeOf(variable);
  if (isPlain && rank > 0 && !row) return { kind: 'place', variable, indexes: [offset], span };
  const kept = newPointer(context, variable.name, to, span);
  const setting: Expression = { kind: 'point', variable: kept, value: escaping(pointer), span };
  return {
    kind: 'place',
    variable: kept,
    indexes: [after(setting, pointerTo(kept, span)).offset],
    span,
  };
}

function describePointee({ type, width }: Pointee): string {
  return `${width ? 'rows of ' : ''}${printType(type)}`;
}

/** The operand as a pointer to something. Only the sign of the cells may change, or rows be taken as cells. */
function convertedPointer(context: Context, operand: Operand, to: Pointee): Pointer {
  const { span } = operand;
  if (isNull(context, operand)) return nullAt(span, to);
  if (!isPointerOrArray(operand)) fail(span, 'expected a pointer or an array, not a number');
  const pointer = escaping(asPointer(operand));
  const from = pointer.to;
  const sizeOf = ({ type }: Pointee): number => (type.name === 'bool' ? 0 : type.bytes);
  if (sizeOf(from) !== sizeOf(to) || (to.width && !from.width)) {
    fail(
      span,
      `HNCP cannot take a pointer to ${describePointee(from)} for one to ${describePointee(to)}`,
    );
  }
  if (from.width && !to.width) {
    return { ...pointer, row: pointer.offset, offset: literal(0, span), to };
  }
  if (from.width && to.width && printExpression(from.width) !== printExpression(to.width)) {
    const [given, wanted] = [from.width, to.width].map((width) =>
      context.constants.fix(width, 'the length of these rows'),
    );
    if (given !== wanted) fail(span, `these rows have ${counted(given, 'element')}, not ${wanted}`);
  }
  return { ...pointer, to };
}

export function checkPointer(context: Context, node: Syntax.Expression, to: Pointee): Pointer {
  return convertedPointer(context, checkAny(context, node), to);
}

/** Two operands, of which one or both are pointers, as pointers to the same thing. */
function alike(context: Context, operands: readonly Operand[]): Pointer[] {
  const pointers = operands.filter(isPointerOrArray).map(asPointer);
  const known = pointers.filter(({ variable }) => variable);
  const { to } = known.find((each) => !each.to.width) ?? known[0] ?? pointers[0];
  const readOnly = known.some((each) => each.to.readOnly);
  return operands.map((operand) => convertedPointer(context, operand, { ...to, readOnly }));
}

export function onPointers(
  context: Context,
  { operator, span }: Syntax.Expression & { kind: 'binary' },
  first: Operand,
  second: Operand,
): Operand {
  const [base, by] =
    operator === '+' && !isPointerOrArray(first) ? [second, first] : [first, second];
  if ((operator === '+' || operator === '-') && isPointerOrArray(base) && !isPointerOrArray(by)) {
    return moved(asPointer(base), operator, withoutLong(asInteger(by)));
  }
  const isValid = BINARY[operator].compares || operator === '-';
  const stray = [first, second].find((side) => !isPointerOrArray(side) && !isNull(context, side));
  if (!isValid || stray) [first, second].forEach((each) => asInteger(each));
  const [left, right] = alike(context, [first, second]);
  return { kind: 'pointers', operator, left, right, span };
}

/** `test ? ifTrue : ifFalse` */
export function eitherPointer(context: Context, test: Expression, ...arms: Operand[]): Pointer {
  const { span } = test;
  const values = alike(context, arms);
  const variable = newPointer(context, 'chosen', values[0].to, span);
  const [ifTrue, ifFalse] = values.map((value): Expression => ({
    kind: 'point',
    variable,
    value,
    span,
  }));
  return after(
    { kind: 'conditional', type: INT, test, ifTrue, ifFalse, span },
    pointerTo(variable, span),
  );
}
