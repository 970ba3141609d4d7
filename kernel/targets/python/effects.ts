// Effects and declarations in Python.
import { negated } from '../../core/build.ts';
import type { Assertion, Assignment, Declaration, Effect, Expression } from '../../core/core.ts';
import { FAILED_ASSERTION } from '../../core/faults.ts';
import { listedValues } from '../../core/initial-values.ts';
import { indented, listing, longCall, longQuoted } from '../../core/text/lines.ts';
import { hasEffect } from '../../core/walk.ts';
import type { Context } from './context.ts';
import { plainOperator, print, printTest } from './expressions.ts';

function printStore(context: Context, node: Assignment): string {
  const { place, span } = node;
  const text = (part: Expression): string => print(context, part).text;
  const { operator, value } = node;
  if (!operator) return `${text(place)} = ${text(value)}`;
  const result = { kind: 'binary', operator, left: place, right: value, span } as const;
  const plain = plainOperator(context, result);
  return plain ? `${text(place)} ${plain}= ${text(value)}` : `${text(place)} = ${text(result)}`;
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

/** A variable's first value, between `before` and `after`. */
export function printFirstValue(
  context: Context,
  before: string,
  node: Declaration,
  after = '',
): string[] {
  const { variable, cells } = node;
  const text = (value: Expression): string => print(context, value).text;
  if (variable.dimensions.length === 0) {
    return [before + (cells[0] ? text(cells[0].value) : 0) + after];
  }
  const lengths = variable.dimensions.map(text).join(', ');
  const head = `${before}${context.support.use('array')}("${variable.name}", [${lengths}]`;
  if (cells.length === 0) return [`${head})${after}`];
  return listing(`${head}, `, '[]', listedValues(node, text), `)${after}`);
}
