// How WebAssembly spells each operator. A test holds these to what `language/operators.ts` computes.
// An operand is a register or a constant, so it may be repeated.
import type { BinaryOperator, UnaryOperator } from '../../../core/operators.ts';
import { type Code, constant, OP } from './encoding.ts';

type Spelling = number | ((left: Code, right: Code) => Code);

const negated = (operand: Code): Code => [constant(0), operand, OP.sub];

const BINARY: Readonly<Record<BinaryOperator, Spelling>> = {
  '|': OP.or,
  '^': OP.xor,
  '&': OP.and,
  '==': OP.eq,
  '!=': OP.ne,
  '<': OP.lt,
  '<=': OP.le,
  '>': OP.gt,
  '>=': OP.ge,
  '<<': OP.shl,
  '>>': OP.shr,
  '+': OP.add,
  '-': OP.sub,
  '*': OP.mul,
  // INT_MIN / -1 would trap, so a division by -1 is one of the negated dividend by 1.
  '/': (left, right) => {
    const isMinusOne = [right, constant(-1), OP.eq];
    return [
      negated(left),
      left,
      isMinusOne,
      OP.select,
      constant(1),
      right,
      isMinusOne,
      OP.select,
      OP.div,
    ];
  },
  '%': OP.rem,
  min: (left, right) => [left, right, [left, right, OP.lt], OP.select],
  max: (left, right) => [left, right, [left, right, OP.gt], OP.select],
  'u<': OP.ltUnsigned,
  'u<=': OP.leUnsigned,
  'u>': OP.gtUnsigned,
  'u>=': OP.geUnsigned,
  'u>>': OP.shrUnsigned,
  'u/': OP.divUnsigned,
  'u%': OP.remUnsigned,
  umin: (left, right) => [left, right, [left, right, OP.ltUnsigned], OP.select],
  umax: (left, right) => [left, right, [left, right, OP.gtUnsigned], OP.select],
};

const UNARY: Readonly<Record<UnaryOperator, (operand: Code) => Code>> = {
  '-': negated,
  '!': (operand) => [operand, OP.eqz],
  '~': (operand) => [operand, constant(-1), OP.xor],
  abs: (operand) => [negated(operand), operand, [operand, constant(0), OP.lt], OP.select],
};

/** `known` is the right operand's value, if that is a constant. The caller rules out a divisor of 0. */
export function binary(operator: BinaryOperator, left: Code, right: Code, known?: number): Code {
  const spelling =
    operator === '/' && known !== undefined && known !== -1 ? OP.div : BINARY[operator];
  return typeof spelling === 'number' ? [left, right, spelling] : spelling(left, right);
}

export function unary(operator: UnaryOperator, operand: Code): Code {
  return UNARY[operator](operand);
}
