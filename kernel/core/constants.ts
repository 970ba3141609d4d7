// Constant expressions: those whose value is known once the macros and the arrays' lengths are.
import { fail } from '../diagnostics/diagnostics.ts';
import type { Span } from '../diagnostics/source.ts';
import { binary, literal } from './build.ts';
import type { Expression, Place } from './checked.ts';
import type * as Core from './core.ts';
import type { Variable } from './core.ts';
import { DIVISION_BY_ZERO } from './faults.ts';
import { BINARY, type BinaryOperator, operatorOn, UNARY, type UnaryOperator } from './operators.ts';
import { conversionTo, INT } from './types.ts';

/** It is computed on 32 bits. `Array` is however the holder names arrays. */
export type Constant<Array> =
  | { kind: 'number'; value: number }
  | { kind: 'macro'; name: string }
  | { kind: 'length'; array: Array; dimension: number }
  | { kind: 'unary'; operator: UnaryOperator; operands: Constant<Array>[] }
  | { kind: 'binary'; operator: BinaryOperator; operands: Constant<Array>[] }
  | { kind: 'conditional'; operands: Constant<Array>[] };

/** The expression as a constant, if it is one. */
export function constantOf<Array>(
  expression: Expression,
  nameArray: (variable: Variable, dimension: number) => Array,
): Constant<Array> | undefined {
  const allOf = (...parts: Expression[]): Constant<Array>[] | undefined => {
    const operands = parts.flatMap((part) => constantOf(part, nameArray) ?? []);
    return operands.length === parts.length ? operands : undefined;
  };
  switch (expression.kind) {
    case 'number':
      return { kind: 'number', value: expression.value | 0 };
    case 'macro':
      return { kind: 'macro', name: expression.name };
    case 'length':
      return {
        kind: 'length',
        array: nameArray(expression.variable, expression.dimension),
        dimension: expression.dimension,
      };
    case 'convert': {
      const [operand] = allOf(expression.operand) ?? [];
      return (
        operand &&
        conversionTo(expression.type).reduce<Constant<Array>>(
          (left, [operator, value]) => ({
            kind: 'binary',
            operator,
            operands: [left, { kind: 'number', value }],
          }),
          operand,
        )
      );
    }
    case 'unary': {
      const operands = allOf(expression.operand);
      return operands && { kind: 'unary', operator: expression.operator, operands };
    }
    case 'binary': {
      const operands = allOf(expression.left, expression.right);
      return (
        operands && {
          kind: 'binary',
          operator: operatorOn(expression.type, expression.operator),
          operands,
        }
      );
    }
    case 'logical':
    case 'conditional': {
      const { test, ifTrue, ifFalse } = asConditional(expression);
      const operands = allOf(test, ifTrue, ifFalse);
      return operands && { kind: 'conditional', operands };
    }
    default:
      return undefined;
  }
}

export function isConstant(expression: Expression): boolean {
  return constantOf(expression, (variable) => variable) !== undefined;
}

/** `a && b` is `a ? b != 0 : 0`, and `a || b` is `a ? 1 : b != 0`. */
function asConditional(
  expression: Extract<Expression, { kind: 'logical' | 'conditional' }>,
): Extract<Expression, { kind: 'conditional' }> {
  if (expression.kind === 'conditional') return expression;
  const { left: test, right, span } = expression;
  const truth = binary(right, '!=', 0);
  const [ifTrue, ifFalse] =
    expression.operator === '&&' ? [truth, literal(0, span)] : [literal(1, span), truth];
  return { kind: 'conditional', type: INT, test, ifTrue, ifFalse, span };
}

/** The lengths of the dimensions that a place leaves open. Only a global's can differ from its declaration. */
export function lengthsOf({ variable, indexes, span }: Place): Core.Expression[] {
  return variable.dimensions
    .map((size, dimension): Core.Expression =>
      variable.storage === 'global' ? { kind: 'length', variable, dimension, span } : size,
    )
    .slice(indexes.length);
}

export interface Sizes<Array> {
  macro(name: string): number;
  length(array: Array, dimension: number): number;
}

/** A division by zero is reported at `span`. */
export function evaluateConstant<Array>(
  constant: Constant<Array>,
  sizes: Sizes<Array>,
  span: Span | undefined,
): number {
  if (constant.kind === 'number') return constant.value;
  if (constant.kind === 'macro') return sizes.macro(constant.name);
  if (constant.kind === 'length') return sizes.length(constant.array, constant.dimension);
  const operand = (index: number): number =>
    evaluateConstant(constant.operands[index], sizes, span);
  if (constant.kind === 'unary') return UNARY[constant.operator](operand(0));
  if (constant.kind === 'conditional') return operand(operand(0) === 0 ? 2 : 1);
  const [left, right] = [operand(0), operand(1)];
  const { apply, divides } = BINARY[constant.operator];
  return divides && right === 0 ? fail(span, DIVISION_BY_ZERO) : apply(left, right);
}
