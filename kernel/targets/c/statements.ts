// Statements in C.
import {
  binary,
  block,
  isTruthValue,
  negated,
  statementsOf,
  stepOf,
  typeOf,
} from '../../core/build.ts';
import type {
  Assignment,
  Case,
  Effect,
  Expression,
  Loop,
  Statement,
  Variable,
} from '../../core/core.ts';
import { mayFault } from '../../core/footprints.ts';
import { PRECEDENCE } from '../../core/operators.ts';
import { isScalar } from '../../core/queries.ts';
import { rewriteStatements } from '../../core/rewrite.ts';
import { printBraced } from '../../core/text/braced.ts';
import { longCall, longQuoted } from '../../core/text/lines.ts';
import { atom, within } from '../../core/text/printed.ts';
import type { IntegerType } from '../../core/types.ts';
import { contains, nodesIn, variableOf } from '../../core/walk.ts';
import type { Context } from './context.ts';
import {
  type Binary,
  isChecked,
  print,
  printAs,
  printConstant,
  printInfix,
  printSides,
  wrapperFor,
} from './expressions.ts';
import { hasExtent, printPointing } from './pointers.ts';
import { printLine, printStandardStatement } from './printing.ts';
import { forType } from './support.ts';
import { printCast, printLocal, printSpecifiers } from './variables.ts';

/** With no conversions added, so that its operands keep the bounds that were found for them. */
function operationOf({ place, operator, value }: Assignment): Binary {
  return { ...(binary(place, operator!, value) as Binary), left: place, right: value };
}

/** Whether it can be written with `++` or `--`. gcc warns of those on a `bool`. */
function isPlainStep(context: Context, node: Assignment): boolean {
  return (
    !!stepOf(node) && typeOf(node.place).name !== 'bool' && !wrapperFor(context, operationOf(node))
  );
}

function printStore(context: Context, node: Assignment): string {
  const place = print(context, node.place);
  const { operator, value } = node;
  const type = typeOf(node.place);
  if (!operator) return `${place.text} = ${printAs(context, value, type).text}`;
  if (isPlainStep(context, node)) return within(place, PRECEDENCE.postfix) + stepOf(node);
  const operation = operationOf(node);
  if (wrapperFor(context, operation)) return `${place.text} = ${print(context, operation).text}`;
  return `${place.text} ${operator}= ${printSides(context, operation)[1].text}`;
}

function printEffect(context: Context, node: Effect): string[] {
  const { support } = context;
  const text = (operand: Expression): string => print(context, operand).text;
  switch (node.kind) {
    case 'assign':
      return [`${printStore(context, node)};`];
    case 'point':
      return printPointing(context, node).map((line) => `${line};`);
    case 'swap': {
      const swap = support.use(forType('swap', typeOf(node.left)));
      return [`${swap}(&${text(node.left)}, &${text(node.right)});`];
    }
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
    case 'evaluate': {
      const { operand } = node;
      if (operand.kind === 'call') {
        return operand.callee.standard
          ? printStandardStatement(context, operand)
          : [`${text(operand)};`];
      }
      return cannotFault(context, operand)
        ? []
        : [`${printCast('void', print(context, operand)).text};`];
    }
  }
}

function cannotFault(context: Context, node: Expression): boolean {
  return nodesIn([node]).every((part) =>
    part.kind === 'place'
      ? part.indexes.every((_, dimension) => !isChecked(context, part, dimension))
      : !mayFault(part),
  );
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

/** Core spells `while (n--)` out in three statements. This finds them again, and gives the test's text. */
function asCountdown(context: Context, node: Statement): { loop: Loop; text: string } | undefined {
  if (node.kind !== 'for' || node.test || node.start.length + node.step.length > 0) {
    return undefined;
  }
  const [old, step, exit, ...rest] = statementsOf(node.body);
  if (old?.kind !== 'declare' || step?.kind !== 'assign' || exit?.kind !== 'if') return undefined;
  const isJust = (part: Expression | undefined, variable: Variable): boolean =>
    !!part && isScalar(part) && part.variable === variable;
  const [{ test: stops, body }, other] = exit.arms;
  const test = negated(stops);
  const isCompared = test.kind === 'binary' && isTruthValue(test) && test.right.kind === 'number';
  const isFound =
    old.variable.isTemporary &&
    isJust(old.cells[0]?.value, step.place.variable) &&
    isPlainStep(context, step) &&
    isJust(isCompared ? test.left : test, old.variable) &&
    !other &&
    !exit.otherwise &&
    statementsOf(body)[0]?.kind === 'break' &&
    !rest.some((each) => contains(each, (part) => variableOf(part) === old.variable));
  if (!isFound) return undefined;
  const stepping = atom(printStore(context, step));
  const { text } = isCompared
    ? printInfix(stepping, test.operator, print(context, test.right))
    : stepping;
  return { loop: { kind: 'while', test, body: block(rest, node.span), span: node.span }, text };
}

/** The body of a function that gives a `result`, if it gives one. */
export function printStatements(
  context: Context,
  statements: readonly Statement[],
  result?: IntegerType,
): string[] {
  const tests = new Map<Expression | undefined, string>();
  const shortened = rewriteStatements(statements, (node) => {
    const found = asCountdown(context, node);
    if (found) tests.set(found.loop.test, found.text);
    return [found?.loop ?? node];
  });
  return printBraced(shortened, {
    value: (node) => tests.get(node) ?? print(context, node).text,
    result: (node) => printAs(context, node, result!).text,
    effect: (node) => printEffect(context, node),
    declaration: (node) => printLocal(context, node),
    typeOf: (variable) => (hasExtent(context, variable) ? '' : printSpecifiers(context, variable)),
    labels: (cases) => printLabels(context, cases),
  });
}
