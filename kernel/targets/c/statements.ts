// Statements in C.
import { stepOf, storedBy } from '../../core/build.ts';
import type {
  Assignment,
  Case,
  Declaration,
  Effect,
  Expression,
  Statement,
  Variable,
} from '../../core/core.ts';
import { mayFault } from '../../core/footprints.ts';
import { listedValues } from '../../core/initial-values.ts';
import { BINARY, PRECEDENCE } from '../../core/operators.ts';
import { isArrayItem } from '../../core/queries.ts';
import { printBraced } from '../../core/text/braced.ts';
import { listing, longCall, longQuoted } from '../../core/text/lines.ts';
import { atom, call, infix, type Printed, within } from '../../core/text/printed.ts';
import { nodesIn } from '../../core/walk.ts';
import type { Context } from './context.ts';
import {
  isChecked,
  print,
  printConstant,
  printRightOperand,
  printSize,
  wrapperFor,
} from './expressions.ts';

function printStore(context: Context, node: Assignment): string {
  const place = print(context, node.place).text;
  const { operator, value } = node;
  if (!operator) return `${place} = ${print(context, value).text}`;
  if (wrapperFor(context, operator, node.place, value)) {
    return `${place} = ${print(context, storedBy(node)).text}`;
  }
  if (stepOf(node)) return place + stepOf(node);
  return `${place} ${operator}= ${printRightOperand(context, operator, value).text}`;
}

/** An array, or one of its rows, as its count of cells and their address. */
function printCells(context: Context, item: Expression & { kind: 'place' }): Printed[] {
  const { variable, indexes } = item;
  const sizes = variable.dimensions.map((_, dimension) => printSize(context, variable, dimension));
  const [count, width] = sizes.slice(indexes.length);
  const { text } = print(context, item);
  if (!width) return [count, atom(text)];
  return [infix(count, '*', width, BINARY['*'].precedence!), atom(`(const int *) ${text}`)];
}

function printLine(context: Context, items: readonly Expression[]): string[] {
  const { support, tracksLine } = context;
  const operands = items.flatMap((item) =>
    item.kind === 'place' && isArrayItem(item) ? printCells(context, item) : print(context, item),
  );
  const kinds = items.map((item) => (isArrayItem(item) ? 'a' : 'n')).join('');
  const { text } = kinds.includes('a')
    ? call(support.use('print_line'), atom(`"${kinds}"`), ...operands)
    : call('printf', atom(`"${items.map(() => '%d').join(' ')}\\n"`), ...operands);
  return [`${text};`, ...(tracksLine ? [`${support.use('mid_line')} = 0;`] : [])];
}

function printEffect(context: Context, node: Effect): string[] {
  const { support } = context;
  const text = (operand: Expression): string => print(context, operand).text;
  switch (node.kind) {
    case 'assign':
      return [`${printStore(context, node)};`];
    case 'swap':
      return [`${support.use('swap')}(&${text(node.left)}, &${text(node.right)});`];
    case 'print':
      return printLine(context, node.operands);
    case 'putchar':
      return [`${context.tracksLine ? support.use('put') : 'putchar'}(${text(node.operand)});`];
    case 'assert': {
      const { refusal } = node;
      if (!refusal) return [`${support.use('ASSERT')}(${text(node.operand)});`];
      const pieces = longQuoted(refusal.format);
      const last = [pieces.pop(), ...refusal.values.map(text)].join(', ');
      return longCall(support.use('REQUIRE'), [`${text(node.operand)},`, ...pieces, last], ';');
    }
    case 'evaluate':
      if (node.operand.kind === 'call') return [`${text(node.operand)};`];
      if (cannotFault(context, node.operand)) return [];
      return [`(void) ${within(print(context, node.operand), PRECEDENCE.prefix)};`];
  }
}

function cannotFault(context: Context, node: Expression): boolean {
  return nodesIn([node]).every((part) =>
    part.kind === 'place'
      ? part.indexes.every((_, dimension) => !isChecked(context, part, dimension))
      : !mayFault(part),
  );
}

/** `a[n][2]` */
export function printDeclarator(context: Context, variable: Variable): string {
  const sizes = variable.dimensions.map((_, at) => `[${printSize(context, variable, at).text}]`);
  return context.names.of(variable) + sizes.join('');
}

/** `head = {…};`, where a list that is empty starts with a 0 if it has room for one. */
export function printArray(
  context: Context,
  head: string,
  variable: Variable,
  values: readonly (string | readonly string[])[],
): string[] {
  const isEmpty = variable.dimensions.some((_, at) => context.built.length(variable, at) === 0);
  const rows = values.map((row) => (row.length > 0 ? row : ['0']));
  return listing(`${head} = `, '{}', isEmpty ? [] : rows.length > 0 ? rows : ['0'], ';');
}

function printLocal(context: Context, node: Declaration): string[] {
  const { variable, cells } = node;
  const head = `int ${printDeclarator(context, variable)}`;
  const text = (value: Expression): string => print(context, value).text;
  if (variable.dimensions.length > 0) {
    return printArray(context, head, variable, listedValues(node, text));
  }
  return [`${head} = ${cells.length > 0 ? text(cells[0].value) : 0};`];
}

/** An input may give two labels one value, and then the first is taken. */
function printLabels(context: Context, cases: readonly Case[]): Map<Case, string> {
  const firsts = new Map(
    cases.toReversed().map((label) => [label.value && context.built.evaluate(label.value), label]),
  );
  const texts = [...firsts.values()].map((label): [Case, string] => [
    label,
    label.value ? `case ${printConstant(context, label.value).text}:` : 'default:',
  ]);
  return new Map(texts);
}

export function printStatements(context: Context, statements: readonly Statement[]): string[] {
  return printBraced(statements, {
    value: (node) => print(context, node).text,
    effect: (node) => printEffect(context, node),
    declaration: (node) => printLocal(context, node),
    labels: (cases) => printLabels(context, cases),
  });
}
