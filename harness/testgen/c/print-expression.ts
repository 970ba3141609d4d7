// Variables and expressions as C. With the prefix `d` a variable becomes the one that holds its derivative.
import type { NumberType, Struct } from '../specification.ts';
import {
  type Call,
  type CProgram,
  type Expression,
  numbersIn,
  parametersOf,
  type Place,
  type Variable,
} from './program.ts';

export type Prefix = '' | 'd';

export function printConstant(type: NumberType, value: number): string {
  return type === 'double' && Number.isInteger(value) ? `${value}.0` : `${value}`;
}

/** Derivatives are doubles, those of ints too. */
export function printType(type: NumberType | Struct, prefix: Prefix): string {
  if (typeof type === 'string') return prefix ? 'double' : type;
  return `struct ${prefix && 'd_'}${type.name}`;
}

export function printParameter({ name, type, isPointer }: Variable, prefix: Prefix): string {
  return `${printType(type, prefix)} ${isPointer ? '*' : ''}${prefix}${name}`;
}

export function printDefinition(variable: Variable, prefix: Prefix): string {
  const values = numbersIn(variable.type)
    .map(({ type }, at) => (prefix ? '0.0' : printConstant(type, variable.values[at])))
    .join(', ');
  const start = typeof variable.type === 'string' ? values : `{${values}}`;
  return `${printParameter(variable, prefix)} = ${start};`;
}

export function printPlace({ variable, member }: Place, prefix: Prefix = ''): string {
  const name = prefix + variable.name;
  if (member) return `${name}${variable.isPointer ? '->' : '.'}${member}`;
  return variable.isPointer ? `*${name}` : name;
}

/** A whole variable, or a place, as the argument for `parameter`. */
export function printPassed(parameter: Variable, passed: Variable | Place, prefix: Prefix): string {
  const text =
    'kind' in passed
      ? printPlace(passed, prefix)
      : `${passed.isPointer ? '*' : ''}${prefix}${passed.name}`;
  return parameter.isPointer ? `&${text}`.replace('&*', '') : text;
}

/** The callee's parameters in their order, each with what the call passes for it. */
export function argumentsOf(
  { callee, passes }: Call,
  { routines }: CProgram,
): [Variable, Expression | Variable][] {
  const signature = routines.find(({ name }) => name === callee)!;
  return parametersOf(signature).map((parameter) => [parameter, passes.get(parameter)!]);
}

export function isStored(passed: Expression | Variable): passed is Place | Variable {
  return !('kind' in passed) || passed.kind === 'place';
}

/** `least` is how tightly it has to bind: 1 as a sum does, 2 as a product does, 3 as a name does. */
export function printExpression(expression: Expression, program: CProgram, least = 0): string {
  switch (expression.kind) {
    case 'place':
      return printPlace(expression);
    case 'constant':
      return printConstant(expression.type, expression.value);
    case 'comparison':
      return `(${expression.text})`;
    case 'wrap':
      return `wrap(${printExpression(expression.operand, program)})`;
    case 'call': {
      const texts = argumentsOf(expression, program).map(([parameter, passed]) =>
        isStored(passed) ? printPassed(parameter, passed, '') : printExpression(passed, program),
      );
      return `${expression.callee}(${texts.concat(expression.depth ?? []).join(', ')})`;
    }
    case 'binary': {
      const binding = '+-'.includes(expression.operator) ? 1 : 2;
      const left = printExpression(expression.left, program, binding);
      const right = printExpression(expression.right, program, binding + 1);
      const text = `${left} ${expression.operator} ${right}`;
      return binding < least ? `(${text})` : text;
    }
  }
}
