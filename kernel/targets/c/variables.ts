// Declarations in C, with the sketch's own types.
import { isZero } from '../../core/build.ts';
import type { Declaration, Expression, Pointee, Variable } from '../../core/core.ts';
import { listedValues } from '../../core/initial-values.ts';
import { PRECEDENCE } from '../../core/operators.ts';
import { listing } from '../../core/text/lines.ts';
import { prefix, type Printed } from '../../core/text/printed.ts';
import { quotedBytes } from '../../core/text/strings.ts';
import { isReal } from '../../core/types.ts';
import { printReals } from '../reals.ts';
import type { Context } from './context.ts';
import { printAs, printConstant, printSize } from './expressions.ts';
import { printInteger } from './numbers.ts';
import { hasExtent, printExtent, printPointer } from './pointers.ts';
import { rankOf } from './types.ts';

export function printCast(type: string, operand: Printed): Printed {
  return prefix(`(${type}) `, operand, PRECEDENCE.prefix);
}

export function printPointerType(context: Context, { type, width, readOnly }: Pointee): string {
  const star = width ? `(*)[${printConstant(context, width).text}]` : '*';
  return `${readOnly ? 'const ' : ''}${context.types.print(type)} ${star}`;
}

/** The words with which its declaration begins. */
export function printSpecifiers(context: Context, variable: Variable): string {
  const { readOnly, pointer, type, storage, dimensions } = variable;
  // A sketch may pass constant floats to any parameter, as none can be changed.
  const isView = isReal(type) && storage === 'local' && dimensions.length > 0;
  const isConst = isView || (readOnly && (pointer || !context.changed.has(variable)));
  return (isConst ? 'const ' : '') + context.types.print(type);
}

/** `int a[n][2]`, `const char *p` */
export function printDeclarator(context: Context, variable: Variable): string {
  const { pointer, dimensions } = variable;
  const written = dimensions.slice(0, dimensions.length - rankOf(variable.type));
  const sizes = written.map((_, at) =>
    pointer && at === 0 ? '' : `[${printSize(context, variable, at).text}]`,
  );
  let name = context.names.of(variable);
  if (pointer?.isWrittenAsArray) name += '[]';
  else if (pointer) {
    name = `*${pointer.isConst && !context.changed.has(variable) ? 'const ' : ''}${name}`;
    if (dimensions.length > 1) name = `(${name})`;
  }
  return `${printSpecifiers(context, variable)} ${name}${sizes.join('')}`;
}

/** Without the zeros at its end, which C adds. */
function printText(cells: readonly number[]): string {
  const end = cells.findLastIndex((cell) => cell !== 0) + 1;
  return quotedBytes(cells.slice(0, end).map((cell) => cell & 0xff));
}

/** `head = {…};`, of values or of rows. A list that is empty starts with a 0 if it has room for one. */
function printArray<Value>(
  { built }: Context,
  head: string,
  variable: Variable,
  values: readonly (Value | Value[])[],
  printValue: (value: Value) => string,
  byteOf?: (value: Value) => number,
): string[] {
  const isEmpty = variable.dimensions.some((_, at) => built.length(variable, at) === 0);
  if (isEmpty || values.length === 0) return [`${head} = {${isEmpty ? '' : 0}};`];
  const printRow = (row: Value[]): string | string[] =>
    byteOf ? printText(row.map(byteOf)) : row.length > 0 ? row.map(printValue) : ['0'];
  const list =
    variable.dimensions.length === 1
      ? printRow(values as Value[])
      : (values as Value[][]).map(printRow);
  return typeof list === 'string' ? [`${head} = ${list};`] : listing(`${head} = `, '{}', list, ';');
}

function printInitialised(context: Context, head: string, node: Declaration): string[] {
  const { variable, cells } = node;
  const printValue = (value: Expression): string =>
    printAs(context, value, variable.type, variable.storage !== 'local').text;
  if (variable.dimensions.length === 0) {
    return [`${head} = ${cells.length > 0 ? printValue(cells[0].value) : 0};`];
  }
  const isCharacter = (value: Expression): boolean =>
    value.kind === 'convert' && !value.isWritten
      ? isCharacter(value.operand)
      : isZero(value) || (value.kind === 'number' && !!value.character);
  const { bytes, name } = variable.type;
  const isText = bytes === 1 && name !== 'bool' && cells.every(({ value }) => isCharacter(value));
  const byteOf = isText ? (value: Expression): number => context.built.evaluate(value)! : undefined;
  return printArray(
    context,
    head,
    variable,
    listedValues(node, (value) => value),
    printValue,
    byteOf,
  );
}

export function printLocal(context: Context, node: Declaration): string[] {
  const { variable, target } = node;
  const head = printDeclarator(context, variable);
  if (!variable.pointer) return printInitialised(context, head, node);
  const pointer = `${head} = ${target ? printPointer(context, target).text : 'NULL'};`;
  if (!hasExtent(context, variable)) return [pointer];
  const extents = [variable, target?.variable].map((each) => printExtent(context, each).text);
  return [pointer, `${context.support.use('extent')} ${extents.join(' = ')};`];
}

/** With the value that the input gives it, or else its `own`. */
export function printGlobal(context: Context, variable: Variable, own?: Declaration): string[] {
  const head = `static ${printDeclarator(context, variable)}`;
  const reals = context.built.reals(variable);
  if (reals?.numbers.length) return printReals(`${head} = `, '{}', reals, ';');
  const given = context.built.given(variable);
  const printValue = (value: number): string => printInteger(value, variable.type).text;
  if (given === undefined) return own ? printInitialised(context, head, own) : [`${head};`];
  if (typeof given === 'number') return [`${head} = ${printValue(given)};`];
  const byteOf = variable.type.name === 'char' ? (value: number): number => value : undefined;
  return printArray<number>(context, head, variable, given, printValue, byteOf);
}
