// An expression, for each use that can be made of it.
import { cast, conditional, converted, literal, typeOf, unary } from '../../core/build.ts';
import type { Expression, Operand, Place } from '../../core/checked.ts';
import { type IntegerType, isReal, promoted } from '../../core/types.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import { textOf } from '../../diagnostics/source.ts';
import { refuse } from '../refusals.ts';
import type * as Syntax from '../syntax.ts';
import { checkCall } from './calls.ts';
import { Context } from './context.ts';
import { arithmetic, checkNumber, isLong, likeOperands, withoutLong } from './numbers.ts';
import { addressOf, checkAssignment, checkIncrement, checkName, indexed } from './places.ts';
import {
  after,
  asPointer,
  checkPointer,
  effectsOf,
  eitherPointer,
  isNotNull,
  isNull,
  isPointerOrArray,
  nullAt,
  onPointers,
  stringLiteral,
} from './pointers.ts';
import { ABOUT_DIFFERENCES, withoutReal } from './reals.ts';
import { checkShortHole } from './short-holes.ts';
import { sizeOf, sizeOfType } from './sizes.ts';
import { pointeeOf, resolveType } from './types.ts';

export function withoutMacros(node: Syntax.Expression): Syntax.Expression {
  return node.kind === 'macro' ? withoutMacros(node.value) : node;
}

/** An integer, a pointer, an array, or something that gives no value. */
export function checkAny(context: Context, node: Syntax.Expression): Operand {
  return withoutReal(checkAnyOrReal(context, node));
}

/** The same, or else a place of `float`. */
export function checkAnyOrReal(context: Context, node: Syntax.Expression): Operand {
  const { span } = node;
  const operand = context.nested(span, () => check(context, node));
  return operand.span === span ? operand : { ...operand, span };
}

/** An expression whose value is used as an integer. */
export function checkValue(context: Context, node: Syntax.Expression): Expression {
  return withoutLong(asInteger(checkAny(context, node)));
}

/** One that is evaluated only for what it does. */
export function checkEffect(context: Context, node: Syntax.Expression): Expression {
  const written = withoutMacros(node);
  const operand = checkAny(context, node);
  if (written.kind === 'short hole') fail(node.span, "nothing uses this hole's value");
  return isPointerOrArray(operand) ? discarded(operand) : operand;
}

/** A notebook cell's last expression. */
export function checkResult(context: Context, node: Syntax.Expression): Expression {
  const operand = checkAny(context, node);
  return operand.kind !== 'pointer' && !hasValue(operand)
    ? operand
    : withoutLong(asInteger(operand));
}

/** One of which only the truth counts. */
export function checkTest(context: Context, node: Syntax.Expression): Expression {
  const written = withoutMacros(node);
  if (written.kind === 'short hole') return checkShortHole(context, written, { isTest: true });
  return truthOf(checkAny(context, node));
}

function truthOf(operand: Operand): Expression {
  return isPointerOrArray(operand) ? isNotNull(operand) : withoutLong(asInteger(operand));
}

/** A value that is stored in, passed as or returned as this type. */
export function checkConverted(
  context: Context,
  node: Syntax.Expression,
  type: IntegerType,
  target?: Place,
): Expression {
  const written = withoutMacros(node);
  const isHole = written.kind === 'short hole';
  const operand = isHole
    ? checkShortHole(context, written, { type, target })
    : checkAny(context, node);
  return converted(type.name === 'bool' ? truthOf(operand) : asInteger(operand), type);
}

/** `aboutArrays` adds to the hint for an array. */
export function asInteger(operand: Operand, aboutArrays?: string): Expression {
  if (isPointerOrArray(operand)) {
    const text = textOf(operand.span);
    const what =
      operand.kind === 'pointer' && !operand.variable?.literal
        ? 'a pointer'
        : operand.kind === 'pointer'
          ? 'a text'
          : 'an array';
    const hint = `pick one element: ${text}[i]${aboutArrays ? `; ${aboutArrays}` : ''}`;
    fail(operand.span, `'${text}' is ${what}, not a number`, hint);
  }
  return hasValue(operand) ? operand : fail(operand.span, 'this gives no value');
}

export function hasValue(expression: Expression): boolean {
  switch (expression.kind) {
    case 'call':
      return !!expression.callee.result;
    case 'sequence':
      return hasValue(expression.right);
    case 'conditional':
      return hasValue(expression.ifTrue) && hasValue(expression.ifFalse);
    default:
      return !['print', 'assert', 'swap', 'point', 'evaluate'].includes(expression.kind);
  }
}

/** It does what `operand` does, and gives no value. */
function discarded(operand: Operand): Expression {
  const { span } = operand;
  return {
    kind: 'evaluate',
    operand: isPointerOrArray(operand) ? effectsOf(operand) : operand,
    span,
  };
}

function check(context: Context, node: Syntax.Expression): Operand {
  const { span } = node;
  const any = (inner: Syntax.Expression): Operand => checkAny(context, inner);
  switch (node.kind) {
    case 'number':
      return checkNumber(node);
    case 'string':
      return stringLiteral(context, node.bytes, span);
    case 'short hole':
      return checkShortHole(context, node, {});
    case 'macro':
      return context.constants.useMacro(node.definition, checkAnyOrReal(context, node.value), span);
    case 'name':
      return checkName(context, node);
    case 'index':
      return indexed(context, checkAnyOrReal(context, node.array), any(node.index), span);
    case 'call':
      return checkCall(context, node);
    case 'cast':
      return checkCast(context, node);
    case 'size of type':
      return sizeOfType(resolveType(context, node.specifiers, node.shape, span), span);
    case 'prefix':
      return checkPrefix(context, node);
    case 'increment':
      return checkIncrement(context, node);
    case 'assign':
      return checkAssignment(context, node);
    case 'binary': {
      const hint = node.operator === '-' ? ABOUT_DIFFERENCES : undefined;
      const side = (inner: Syntax.Expression): Operand =>
        withoutReal(checkAnyOrReal(context, inner), hint);
      const [left, right] = [side(node.left), side(node.right)];
      if (isPointerOrArray(left) || isPointerOrArray(right)) {
        return onPointers(context, node, left, right);
      }
      return arithmetic(asInteger(left), node.operator, asInteger(right));
    }
    case 'logical':
      return {
        ...node,
        left: checkTest(context, node.left),
        right: checkTest(context, node.right),
      };
    case 'sequence': {
      const [left, right] = [checkEffect(context, node.left), any(node.right)];
      return isPointerOrArray(right) ? after(left, asPointer(right)) : { ...node, left, right };
    }
    case 'conditional': {
      const test = checkTest(context, node.test);
      const [ifTrue, ifFalse] = [any(node.ifTrue), any(node.ifFalse)];
      if (isPointerOrArray(ifTrue) || isPointerOrArray(ifFalse)) {
        return eitherPointer(context, test, ifTrue, ifFalse);
      }
      return conditional(test, withoutLong(ifTrue), withoutLong(ifFalse));
    }
  }
}

function checkPrefix(
  context: Context,
  { operator, operand, span }: Syntax.Expression & { kind: 'prefix' },
): Operand {
  if (operator === '!') return unary('!', checkTest(context, operand));
  if (operator === '&') return addressOf(context, operand);
  if (operator === 'sizeof') return sizeOf(context, operand);
  const inner = checkAny(context, operand);
  if (operator === '*') return indexed(context, inner, literal(0, span), span);
  const value = asInteger(inner);
  if (operator === '+') return isLong(value) ? value : cast(value, promoted(typeOf(value)));
  return likeOperands(unary(operator, value), value);
}

function checkCast(context: Context, node: Syntax.Expression & { kind: 'cast' }): Operand {
  const { span } = node;
  const declared = resolveType(context, node.specifiers, node.shape, span);
  if (isReal(declared.type)) refuse(span, 'casts to float');
  if (!declared.pointer && declared.dimensions.length > 0) {
    fail(span, 'nothing can be cast to an array');
  }
  if (declared.pointer && declared.type) {
    return checkPointer(context, node.operand, pointeeOf(declared, span));
  }
  const operand = checkAny(context, node.operand);
  if (declared.pointer) {
    return isNull(context, operand) ? nullAt(span) : refuse(span, 'pointers to void');
  }
  const { type } = declared;
  if (!type) return discarded(operand);
  const value = type.name === 'bool' ? truthOf(operand) : asInteger(operand);
  return isLong(value)
    ? { kind: 'convert', type, operand: value, isWritten: true, span }
    : cast(value, type);
}
