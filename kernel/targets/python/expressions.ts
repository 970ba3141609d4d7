// Expressions in Python. Its integers are unbounded, so a result that might not fit is
// wrapped; its division rounds down, so that is used only where both operands are positive; and a
// truth value that is used as a number is made an `int`.
import { binaryBounds, fits, isShiftCount, unaryBounds } from '../../core/bounds/bounds.ts';
import { isTruthValue } from '../../core/build.ts';
import type { Expression } from '../../core/core.ts';
import { BINARY, type BinaryOperator } from '../../core/operators.ts';
import {
  atom,
  call,
  characterIn,
  infix,
  prefix,
  type Printed,
  within,
} from '../../core/text/printed.ts';
import { operandsOf } from '../../core/walk.ts';
import type { Context } from './context.ts';

const PRECEDENCE = { conditional: 1, or: 2, and: 3, not: 4, comparison: 5, prefix: 14 };

/** Apart from the comparisons, Python's operators bind as C's do. */
function precedenceOf(operator: BinaryOperator): number {
  return BINARY[operator].compares ? PRECEDENCE.comparison : BINARY[operator].precedence!;
}

/** Whether the result has to be wrapped. */
function mayOverflow({ estimator }: Context, node: Expression): boolean {
  if (node.kind === 'unary') {
    return !fits(unaryBounds(node.operator, estimator.boundsOf(node.operand)));
  }
  if (node.kind !== 'binary' || BINARY[node.operator].divides) return false;
  const [left, right] = [node.left, node.right].map((side) => estimator.boundsOf(side));
  return !fits(binaryBounds(node.operator, left, right));
}

/** Python's own operator for a binary operation, if that gives the right result as it is. */
export function plainOperator(
  context: Context,
  node: Expression & { kind: 'binary' },
): string | undefined {
  const { operator } = node;
  const [left, right] = [node.left, node.right].map((side) => context.estimator.boundsOf(side));
  if (BINARY[operator].divides) {
    return left.low >= 0 && right.low > 0 ? operator.replace('/', '//') : undefined;
  }
  const isExact = BINARY[operator].precedence !== undefined && !mayOverflow(context, node);
  return isExact && (operator !== '>>' || isShiftCount(right)) ? operator : undefined;
}

/** A sum, a difference or a product wraps to the same value whether or not its operands have wrapped. */
function printUnwrapped(context: Context, node: Expression): Printed {
  if (node.kind === 'unary' && node.operator === '-') {
    return prefix('-', printUnwrapped(context, node.operand), PRECEDENCE.prefix);
  }
  if (node.kind !== 'binary' || !['+', '-', '*'].includes(node.operator)) {
    return print(context, node);
  }
  const [left, right] = [node.left, node.right].map((side) => printUnwrapped(context, side));
  return infix(left, node.operator, right, precedenceOf(node.operator));
}

function printBinary(context: Context, node: Expression & { kind: 'binary' }): Printed {
  const { support, estimator } = context;
  const { operator } = node;
  const plain = plainOperator(context, node);
  if (!plain && ['+', '-', '*'].includes(operator)) {
    return call(support.use('wrap'), printUnwrapped(context, node));
  }
  const [left, right] = [node.left, node.right].map((side) => print(context, side));
  if (plain) return infix(left, plain, right, precedenceOf(operator));
  if (operator === 'min' || operator === 'max') return call(operator, left, right);
  if (BINARY[operator].divides) {
    return call(support.use(operator === '/' ? 'divide' : 'remainder'), left, right);
  }
  const isCount = isShiftCount(estimator.boundsOf(node.right));
  const count = isCount ? right : infix(right, '&', atom('31'), precedenceOf('&'));
  const shifted = infix(left, operator, count, precedenceOf(operator));
  return operator === '<<' ? call(support.use('wrap'), shifted) : shifted;
}

/** For where only the truth of `node` counts. */
export function printTest(context: Context, node: Expression): Printed {
  if (node.kind === 'logical') {
    const word = node.operator === '&&' ? 'and' : 'or';
    const [left, right] = [node.left, node.right].map((side) => printTest(context, side));
    return infix(left, word, right, PRECEDENCE[word]);
  }
  if (node.kind === 'unary' && node.operator === '!') {
    const operand = printTest(context, node.operand);
    return prefix('not ', operand.symbol ? atom(`(${operand.text})`) : operand, PRECEDENCE.not);
  }
  if (node.kind === 'conditional') {
    const [test, ifTrue, ifFalse] = operandsOf(node).map((part) => printTest(context, part));
    return printChoice(test, ifTrue, ifFalse);
  }
  return node.kind === 'binary' ? printBinary(context, node) : print(context, node);
}

function printChoice(test: Printed, ifTrue: Printed, ifFalse: Printed): Printed {
  const precedence = PRECEDENCE.conditional;
  const [first, condition] = [ifTrue, test].map((part) => within(part, precedence + 1));
  return { text: `${first} if ${condition} else ${ifFalse.text}`, precedence };
}

/** Whether Python makes it `True` or `False`: `and` and `or` give one of their operands. */
function isBoolean(node: Expression): boolean {
  return node.kind === 'logical'
    ? isBoolean(node.left) && isBoolean(node.right)
    : isTruthValue(node);
}

export function print(context: Context, node: Expression): Printed {
  const { names, support } = context;
  if (node.kind === 'logical' || isTruthValue(node)) {
    const test = printTest(context, node);
    return isBoolean(node) ? call('int', test) : printChoice(test, atom('1'), atom('0'));
  }
  switch (node.kind) {
    case 'number':
      if (characterIn(node)) return atom(`ord("${characterIn(node)}")`);
      return { text: `${node.value}`, precedence: PRECEDENCE.prefix };
    case 'macro':
      return atom(names.ofMacro(node.name));
    case 'length': {
      const name = names.of(node.variable);
      if (node.dimension === 0) return atom(`len(${name})`);
      const declared = print(context, node.variable.dimensions[1]);
      return printChoice(atom(name), atom(`len(${name}[0])`), declared);
    }
    case 'place': {
      const indexes = node.indexes.map((index) => `[${print(context, index).text}]`);
      return atom(names.of(node.variable) + indexes.join(''));
    }
    case 'unary': {
      const operand = print(context, node.operand);
      const result =
        node.operator === 'abs'
          ? call('abs', operand)
          : prefix(node.operator, operand, PRECEDENCE.prefix);
      return mayOverflow(context, node) ? call(support.use('wrap'), result) : result;
    }
    case 'binary':
      return printBinary(context, node);
    case 'conditional': {
      const [ifTrue, ifFalse] = [node.ifTrue, node.ifFalse].map((part) => print(context, part));
      return printChoice(printTest(context, node.test), ifTrue, ifFalse);
    }
    case 'call':
      return call(
        names.of(node.callee),
        ...node.operands.map((operand) => print(context, operand)),
      );
  }
}
