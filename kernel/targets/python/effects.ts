// Effects and declarations in Python.
import { negated, pointerTo, storedBy } from '../../core/build.ts';
import type {
  Assertion,
  Assignment,
  Declaration,
  Effect,
  Expression,
  Variable,
} from '../../core/core.ts';
import { FAILED_ASSERTION } from '../../core/faults.ts';
import { listedValues } from '../../core/initial-values.ts';
import { indented, listing, longCall, longQuoted } from '../../core/text/lines.ts';
import { hasEffect } from '../../core/walk.ts';
import { compute } from './arithmetic.ts';
import type { Context } from './context.ts';
import { print, printReference, printTest } from './expressions.ts';
import { printBytes } from './texts.ts';

function printStore(context: Context, node: Assignment): string {
  const { place, operator } = node;
  const { text, update } = compute(context, storedBy(node));
  const isUpdate = operator && update?.of === place;
  return `${print(context, place).text} ${isUpdate ? update.text : `= ${text}`}`;
}

function printItem(context: Context, item: Expression): string {
  const { text } = print(context, item);
  const open = item.kind === 'place' ? item.variable.dimensions.length - item.indexes.length : 0;
  if (open === 0) return text;
  return open === 1 ? `*${text}` : `*${context.support.use('cells')}(${text})`;
}

function printAssertion(context: Context, node: Assertion): string[] {
  const { format = FAILED_ASSERTION, values = [] } = node.refusal ?? {};
  const operands = values.map((value) => print(context, value).text);
  const tuple = `(${operands.join(', ')}${operands.length === 1 ? ',' : ''})`;
  const message = longQuoted(format);
  if (format.includes('%')) message.push(`${message.pop()} % ${tuple}`);
  const test = printTest(context, negated(node.operand)).text;
  return [`if ${test}:`, ...indented(longCall('raise Fault', message))];
}

export function printEffect(context: Context, node: Effect): string[] {
  const { support, tracksLine } = context;
  const text = (operand: Expression): string => print(context, operand).text;
  switch (node.kind) {
    case 'assign':
      return [printStore(context, node)];
    case 'point':
      return [`${context.names.of(node.variable)} = ${printReference(context, node.value).text}`];
    case 'swap': {
      const [left, right] = [node.left, node.right].map(text);
      return [`${left}, ${right} = ${right}, ${left}`];
    }
    case 'print': {
      const items = node.operands.map((item) => printItem(context, item));
      return [`${tracksLine ? support.use('print_line') : 'print'}(${items.join(', ')})`];
    }
    case 'putchar':
      return [`${support.use(tracksLine ? 'put' : 'putchar')}(${text(node.operand)})`];
    case 'assert':
      return printAssertion(context, node);
    case 'evaluate':
      return [text(node.operand) + (hasEffect(node) ? '' : '  # may fault')];
  }
}

/** The list of one cell that stands for a scalar that is pointed to. For any other it is the value. */
export function boxed({ boxes, support }: Context, variable: Variable, value: string): string {
  return boxes.has(variable)
    ? `${support.use('array')}("${variable.name}", [1], [${value}])`
    : value;
}

/** An array's first values as one bytes literal, if the sketch gives them all as ASCII characters. */
function asBytes({ variable, cells }: Declaration): string | undefined {
  const codes = cells.flatMap(({ indexes, value }, at) =>
    value.kind === 'number' && value.character && value.value >= 0 && indexes[0] === at
      ? value.value
      : [],
  );
  const isText = variable.type.bytes === 1 && variable.dimensions.length === 1;
  return isText && codes.length === cells.length ? printBytes(codes).text : undefined;
}

/** A scalar's first value. */
export function printFirstNumber(context: Context, { cells }: Declaration): string {
  return cells[0] ? print(context, cells[0].value).text : '0';
}

/** A variable's first value, after `before`. */
export function printFirstValue(context: Context, before: string, node: Declaration): string[] {
  const { variable, cells, span } = node;
  if (variable.pointer) {
    const target = node.target ?? { ...pointerTo(variable, span), variable: undefined };
    return [before + printReference(context, target).text];
  }
  if (variable.dimensions.length === 0) {
    return [before + boxed(context, variable, printFirstNumber(context, node))];
  }
  const text = (value: Expression): string => print(context, value).text;
  const lengths = variable.dimensions.map(text).join(', ');
  const head = `${before}${context.support.use('array')}("${variable.name}", [${lengths}]`;
  if (cells.length === 0) return [`${head})`];
  const bytes = asBytes(node);
  return bytes ? [`${head}, ${bytes})`] : listing(`${head}, `, '[]', listedValues(node, text), ')');
}
