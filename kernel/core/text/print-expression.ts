// An expression or an effect as HNCP text, with only the parentheses that it needs.
import { isZero } from '../build.ts';
import type { Expression, Operand } from '../checked.ts';
import type { Variable } from '../core.ts';
import type { Namer } from '../free-names.ts';
import { BINARY, PRECEDENCE } from '../operators.ts';
import { printType } from '../types.ts';
import { atom, type Printed, within } from './printed.ts';
import { quotedBytes, quotedFormat } from './strings.ts';

export interface Style {
  readonly nameOf?: Namer;
  /** It writes out the conversions that C makes by itself. */
  readonly showsConversions?: boolean;
  /** A model knows its holes by their texts, in which an `int` is always decimal. */
  readonly isDecimal?: boolean;
}

function printNumber(node: Expression & { kind: 'number' }, { isDecimal }: Style): string {
  const { value, type, character, enumerator, isHexadecimal } = node;
  const isInt = type.name === 'int';
  const digits =
    isHexadecimal && value >= 0 && !(isDecimal && isInt) ? `0x${value.toString(16)}` : `${value}`;
  return character ?? enumerator?.name ?? (isInt ? digits : `${digits}u`);
}

function print(node: Operand, style: Style): Printed {
  const text = (part: Operand, loosest = 0): string => printExpression(part, loosest, style);
  const { nameOf = ({ name }) => name } = style;
  const call = (name: string, operands: readonly Operand[], first: string[] = []): Printed =>
    atom(
      `${name}(${[...first, ...operands.map((each) => text(each, PRECEDENCE.assignment))].join(', ')})`,
    );
  const infix = (left: Operand, symbol: string, right: Operand, precedence: number): Printed => ({
    text: text(left, precedence) + symbol + text(right, precedence + 1),
    precedence,
  });
  const base = (variable: Variable): string =>
    variable.literal ? quotedBytes(variable.literal) : nameOf(variable);
  switch (node.kind) {
    case 'number':
      return { text: printNumber(node, style), precedence: PRECEDENCE.prefix };
    case 'macro':
      return atom(node.name);
    case 'convert':
      if (!node.isWritten && !style.showsConversions) return print(node.operand, style);
      return {
        text: `(${printType(node.type)}) ${text(node.operand, PRECEDENCE.prefix)}`,
        precedence: PRECEDENCE.prefix,
      };
    case 'pointer': {
      const { variable, row, offset, to } = node;
      if (!variable) return atom('0');
      const name = variable.dimensions.length === 0 ? `&${nameOf(variable)}` : base(variable);
      const start = row ? `${name}[${text(row)}]` : name;
      const own =
        to.type.name === variable.type.name ? start : `(${printType(to.type)} *) ${start}`;
      if (isZero(offset)) return { text: own, precedence: PRECEDENCE.prefix };
      const precedence = BINARY['+'].precedence!;
      return { text: `${own} + ${text(offset, precedence + 1)}`, precedence };
    }
    case 'point':
      return {
        text: `${nameOf(node.variable)} = ${text(node.value)}`,
        precedence: PRECEDENCE.assignment,
      };
    case 'evaluate':
      return print(node.operand, style);
    case 'place':
      return atom(base(node.variable) + node.indexes.map((i) => `[${text(i)}]`).join(''));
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
    case 'pointers':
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
    case 'advance':
    case 'increment': {
      const symbol = node.by > 0 ? '++' : '--';
      const place = node.kind === 'advance' ? nameOf(node.variable) : text(node.place);
      return { text: node.prefix ? symbol + place : place + symbol, precedence: PRECEDENCE.prefix };
    }
    case 'call': {
      const { name, standard } = node.callee;
      const format = standard?.name === 'printf' ? [quotedFormat(standard.format!)] : [];
      return call(name, node.operands, format);
    }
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
export function printExpression(expression: Operand, loosest = 0, style: Style = {}): string {
  return within(print(expression, style), loosest);
}
