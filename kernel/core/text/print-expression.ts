// An expression or an effect as HNCP text, with only the parentheses that it needs.
import type { Expression } from '../checked.ts';
import type { Namer } from '../free-names.ts';
import { BINARY, PRECEDENCE } from '../operators.ts';
import { atom, type Printed, within } from './printed.ts';

function print(node: Expression, nameOf: Namer): Printed {
  const text = (part: Expression, loosest = 0): string => printExpression(part, loosest, nameOf);
  const call = (name: string, operands: readonly Expression[]): Printed =>
    atom(`${name}(${operands.map((each) => text(each, PRECEDENCE.assignment)).join(', ')})`);
  const infix = (
    left: Expression,
    symbol: string,
    right: Expression,
    precedence: number,
  ): Printed => ({
    text: text(left, precedence) + symbol + text(right, precedence + 1),
    precedence,
  });
  switch (node.kind) {
    case 'number':
      return { text: node.character ?? `${node.value}`, precedence: PRECEDENCE.prefix };
    case 'macro':
      return atom(node.name);
    case 'place':
      return atom(nameOf(node.variable) + node.indexes.map((i) => `[${text(i)}]`).join(''));
    case 'length':
      return atom(`len(${nameOf(node.variable)}${'[0]'.repeat(node.dimension)})`);
    case 'unary': {
      if (node.operator === 'abs') return call('abs', [node.operand]);
      const operand = text(node.operand, PRECEDENCE.prefix);
      const wouldFuse = node.operator === '-' && operand.startsWith('-');
      return {
        text: node.operator + (wouldFuse ? `(${operand})` : operand),
        precedence: PRECEDENCE.prefix,
      };
    }
    case 'binary': {
      const { precedence } = BINARY[node.operator];
      if (precedence === undefined) return call(node.operator, [node.left, node.right]);
      return infix(node.left, ` ${node.operator} `, node.right, precedence);
    }
    case 'logical':
      return infix(node.left, ` ${node.operator} `, node.right, PRECEDENCE[node.operator]);
    case 'sequence':
      return infix(node.left, ', ', node.right, PRECEDENCE.sequence);
    case 'conditional': {
      const precedence = PRECEDENCE.conditional;
      const [test, ifTrue] = [node.test, node.ifTrue].map((part) => text(part, precedence + 1));
      return {
        text: `${test} ? ${ifTrue} : ${text(node.ifFalse, precedence)}`,
        precedence,
      };
    }
    case 'assign': {
      const precedence = PRECEDENCE.assignment;
      const value = text(node.value, precedence);
      return {
        text: `${text(node.place)} ${node.operator ?? ''}= ${value}`,
        precedence,
      };
    }
    case 'increment': {
      const [symbol, place] = [node.by > 0 ? '++' : '--', text(node.place)];
      return { text: node.prefix ? symbol + place : place + symbol, precedence: PRECEDENCE.prefix };
    }
    case 'call':
      return call(node.callee.name, node.operands);
    case 'print':
      return call('print', node.operands);
    case 'putchar':
    case 'assert':
      return call(node.kind, [node.operand]);
    case 'swap':
      return call('swap', [node.left, node.right]);
  }
}

/** In parentheses if it binds more loosely than `loosest`. */
export function printExpression(
  expression: Expression,
  loosest = 0,
  nameOf: Namer = ({ name }) => name,
): string {
  return within(print(expression, nameOf), loosest);
}
