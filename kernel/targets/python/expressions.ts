// Expressions in Python, after `withReferences`. A truth value that is used as a number is made an `int`.
import { isTruthValue } from '../../core/build.ts';
import type { Expression, Place, Pointer, Variable } from '../../core/core.ts';
import { printFloat } from '../../core/text/floats.ts';
import {
  atom,
  call,
  characterIn,
  infix,
  inHexadecimal,
  prefix,
  type Printed,
  within,
} from '../../core/text/printed.ts';
import { isReal } from '../../core/types.ts';
import { compute, computeBits, printComparison } from './arithmetic.ts';
import type { Context } from './context.ts';
import { printBytes, printStandardCall } from './texts.ts';

const PRECEDENCE = { conditional: 1, or: 2, and: 3, not: 4, comparison: 5, prefix: 14 };

export function printNumber(context: Context, node: Expression & { kind: 'number' }): Printed {
  const { value, enumerator, isHexadecimal, span } = node;
  // Python reads a decimal to 64 bits, and then a float that equals it in 32 bits may be less.
  if (isReal(node.type)) return call(context.support.use('float32'), atom(printFloat(value)));
  if (enumerator) return atom(context.enumerators.get(enumerator)!);
  if (characterIn(node)) return atom(`ord("${characterIn(node)}")`);
  if (!isHexadecimal || value < 0) return { text: `${value}`, precedence: PRECEDENCE.prefix };
  return atom(inHexadecimal(value, span));
}

function printVariable({ names, support, literals }: Context, variable: Variable): Printed {
  if (!literals.has(variable)) return atom(names.of(variable));
  return call(support.use('string'), printBytes(variable.literal!));
}

/** The list that a pointer points into. */
export function printReference(context: Context, { variable, row }: Pointer): Printed {
  if (!variable) return atom(context.support.use('NULL'));
  const list = printVariable(context, variable);
  return row ? call(context.support.use('Cells'), list) : list;
}

function printPointers(context: Context, node: Expression & { kind: 'pointers' }): Printed {
  const { support, hasRows } = context;
  const lists = [node.left, node.right].map((side) => printReference(context, side));
  if (node.operator === '-') return call(support.use('distance'), ...lists);
  const [left, right] = lists.map((list) => (hasRows ? call(support.use('whole'), list) : list));
  const printed = infix(
    left,
    node.operator === '==' ? 'is' : 'is not',
    right,
    PRECEDENCE.comparison,
  );
  // Inside another comparison it needs parentheses, as `==` does.
  return { ...printed, symbol: node.operator };
}

function printPlace(context: Context, { variable, indexes }: Place): Printed {
  const list = printVariable(context, variable).text;
  if (context.boxes.has(variable)) return atom(`${list}[0]`);
  const printIndex = context.wrapsIndexes ? computeBits : print;
  return atom(list + indexes.map((index) => `[${printIndex(context, index).text}]`).join(''));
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
    const [test, ifTrue, ifFalse] = [node.test, node.ifTrue, node.ifFalse].map((part) =>
      printTest(context, part),
    );
    return printChoice(test, ifTrue, ifFalse);
  }
  if (node.kind === 'pointers') return printPointers(context, node);
  const compares = node.kind === 'binary' && isTruthValue(node);
  return compares ? printComparison(context, node) : print(context, node);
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
  const { names } = context;
  if (node.kind === 'logical' || isTruthValue(node)) {
    const test = printTest(context, node);
    return isBoolean(node) ? call('int', test) : printChoice(test, atom('1'), atom('0'));
  }
  switch (node.kind) {
    case 'number':
      return printNumber(context, node);
    case 'macro':
      return atom(names.ofMacro(node.name));
    case 'length': {
      const name = names.of(node.variable);
      if (node.dimension === 0) return atom(`len(${name})`);
      const declared = print(context, node.variable.dimensions[node.dimension]);
      if (isReal(node.variable.type)) return declared;
      return printChoice(atom(name), atom(`len(${name}[0])`), declared);
    }
    case 'place':
      return printPlace(context, node);
    case 'pointers':
      return printPointers(context, node);
    case 'convert':
    case 'unary':
    case 'binary': {
      const { text, precedence, symbol } = compute(context, node);
      return { text, precedence, symbol };
    }
    case 'conditional': {
      const [ifTrue, ifFalse] = [node.ifTrue, node.ifFalse].map((part) => print(context, part));
      return printChoice(printTest(context, node.test), ifTrue, ifFalse);
    }
    case 'call':
      if (node.callee.standard) return printStandardCall(context, node);
      return call(
        names.of(node.callee),
        ...node.operands.map((operand) =>
          operand.kind === 'pointer' ? printReference(context, operand) : print(context, operand),
        ),
      );
  }
}
