// A checked expression as HNCP text, with only the parentheses that it needs.
import type { Expression } from './core.ts';
import { BINARY, PRECEDENCE } from './operators.ts';

interface Printed {
  readonly text: string;
  readonly precedence: number;
}

function call(name: string, operands: readonly Expression[]): Printed {
  const list = operands.map((operand) => printExpression(operand, PRECEDENCE.assignment));
  return { text: `${name}(${list.join(', ')})`, precedence: PRECEDENCE.postfix };
}

function infix(left: Expression, symbol: string, right: Expression, precedence: number): Printed {
  const text = printExpression(left, precedence) + symbol + printExpression(right, precedence + 1);
  return { text, precedence };
}

function print(node: Expression): Printed {
  const atom = (text: string): Printed => ({ text, precedence: PRECEDENCE.postfix });
  switch (node.kind) {
    case 'number':
      return { text: node.character ?? `${node.value}`, precedence: PRECEDENCE.prefix };
    case 'macro':
      return atom(node.name);
    case 'place':
      return atom(node.variable.name + node.indexes.map((i) => `[${printExpression(i)}]`).join(''));
    case 'length':
      return atom(`len(${node.variable.name}${'[0]'.repeat(node.dimension)})`);
    case 'unary': {
      if (node.operator === 'abs') return call('abs', [node.operand]);
      const operand = printExpression(node.operand, PRECEDENCE.prefix);
      const wouldFuse = node.operator === '-' && operand.startsWith('-');
      const text = node.operator + (wouldFuse ? `(${operand})` : operand);
      return { text, precedence: PRECEDENCE.prefix };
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
      const [test, ifTrue] = [node.test, node.ifTrue].map((part) =>
        printExpression(part, precedence + 1),
      );
      return {
        text: `${test} ? ${ifTrue} : ${printExpression(node.ifFalse, precedence)}`,
        precedence,
      };
    }
    case 'assign': {
      const precedence = PRECEDENCE.assignment;
      const value = printExpression(node.value, precedence);
      return {
        text: `${printExpression(node.place)} ${node.operator ?? ''}= ${value}`,
        precedence,
      };
    }
    case 'increment': {
      const [symbol, place] = [node.by > 0 ? '++' : '--', printExpression(node.place)];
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
export function printExpression(expression: Expression, loosest = 0): string {
  const { text, precedence } = print(expression);
  return precedence < loosest ? `(${text})` : text;
}
