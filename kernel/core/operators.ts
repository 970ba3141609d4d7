// What each operator computes, written once for constant folding, the engines and rule search.
// Operands and results are 32-bit integers that wrap, as under `gcc -fwrapv`. An operator that reads
// them as unsigned has a `u` before its name.

export const INT_MAX = 2 ** 31 - 1;
export const INT_MIN = -(2 ** 31);

export function isInteger32(value: unknown): value is number {
  return typeof value === 'number' && (value | 0) === value;
}

/** How tightly each form binds, loosest first. The infix operators lie between. */
export const PRECEDENCE = {
  sequence: 1,
  assignment: 2,
  conditional: 3,
  '||': 4,
  '&&': 5,
  prefix: 14,
  postfix: 15,
} as const;

export interface BinaryDefinition {
  /** An operator without one is written as a call: `min(a, b)`. */
  readonly precedence?: number;
  readonly apply: (left: number, right: number) => number;
  readonly commutes?: true;
  /** A right operand of 0 is a fault, which the caller must rule out. */
  readonly divides?: true;
  /** The result is 0 or 1. */
  readonly compares?: true;
}

const writtenOperators = {
  '|': { precedence: 6, apply: (left, right) => left | right, commutes: true },
  '^': { precedence: 7, apply: (left, right) => left ^ right, commutes: true },
  '&': { precedence: 8, apply: (left, right) => left & right, commutes: true },
  '==': {
    precedence: 9,
    apply: (left, right) => +(left === right),
    commutes: true,
    compares: true,
  },
  '!=': {
    precedence: 9,
    apply: (left, right) => +(left !== right),
    commutes: true,
    compares: true,
  },
  '<': { precedence: 10, apply: (left, right) => +(left < right), compares: true },
  '<=': { precedence: 10, apply: (left, right) => +(left <= right), compares: true },
  '>': { precedence: 10, apply: (left, right) => +(left > right), compares: true },
  '>=': { precedence: 10, apply: (left, right) => +(left >= right), compares: true },
  // JavaScript takes shift counts modulo 32, as HNCP does.
  '<<': { precedence: 11, apply: (left, right) => left << right },
  '>>': { precedence: 11, apply: (left, right) => left >> right },
  '+': { precedence: 12, apply: (left, right) => (left + right) | 0, commutes: true },
  '-': { precedence: 12, apply: (left, right) => (left - right) | 0 },
  '*': { precedence: 13, apply: Math.imul, commutes: true },
  '/': { precedence: 13, apply: (left, right) => (left / right) | 0, divides: true },
  '%': { precedence: 13, apply: (left, right) => (left % right) | 0, divides: true },
  min: { apply: (left, right) => (left < right ? left : right), commutes: true },
  max: { apply: (left, right) => (left > right ? left : right), commutes: true },
} satisfies Record<string, BinaryDefinition>;

const isBelow = (left: number, right: number): boolean => left >>> 0 < right >>> 0;

const unsignedOperators = {
  'u<': { apply: (left, right) => +isBelow(left, right), compares: true },
  'u<=': { apply: (left, right) => +!isBelow(right, left), compares: true },
  'u>': { apply: (left, right) => +isBelow(right, left), compares: true },
  'u>=': { apply: (left, right) => +!isBelow(left, right), compares: true },
  'u>>': { apply: (left, right) => (left >>> right) | 0 },
  'u/': { apply: (left, right) => ((left >>> 0) / (right >>> 0)) | 0, divides: true },
  'u%': { apply: (left, right) => ((left >>> 0) % (right >>> 0)) | 0, divides: true },
  umin: { apply: (left, right) => (isBelow(left, right) ? left : right), commutes: true },
  umax: { apply: (left, right) => (isBelow(left, right) ? right : left), commutes: true },
} satisfies Record<string, BinaryDefinition>;

/** As a sketch writes it. In Core its node's type says whether it is unsigned. */
export type WrittenOperator = keyof typeof writtenOperators;
export type BinaryOperator = WrittenOperator | keyof typeof unsignedOperators;

export const BINARY: Readonly<Record<BinaryOperator, BinaryDefinition>> = {
  ...writtenOperators,
  ...unsignedOperators,
};

export function isWrittenOperator(text: string): text is WrittenOperator {
  return Object.hasOwn(writtenOperators, text);
}

/** The operator on 32 bits that computes the written one in a type. */
export function operatorOn({ low }: { low: number }, operator: WrittenOperator): BinaryOperator {
  const unsigned = `u${operator}`;
  return low === 0 && isBinaryOperator(unsigned) ? unsigned : operator;
}

/** How a sketch writes an operator, once its operands are unsigned if it is. */
export function writtenAs(operator: BinaryOperator): WrittenOperator {
  return isWrittenOperator(operator) ? operator : (operator.slice(1) as WrittenOperator);
}

export function isBinaryOperator(text: string): text is BinaryOperator {
  return Object.hasOwn(BINARY, text);
}

export type UnaryOperator = '-' | '!' | '~' | 'abs';

export const UNARY: Readonly<Record<UnaryOperator, (operand: number) => number>> = {
  '-': (operand) => -operand | 0,
  '!': (operand) => +(operand === 0),
  '~': (operand) => ~operand,
  abs: (operand) => (operand < 0 ? -operand | 0 : operand),
};

export type LogicalOperator = '&&' | '||';

/** The comparison that holds exactly when this one does not. */
export const OPPOSITES: Partial<Record<BinaryOperator, BinaryOperator>> = {
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
  '==': '!=',
  '!=': '==',
  'u<': 'u>=',
  'u<=': 'u>',
  'u>': 'u<=',
  'u>=': 'u<',
};
