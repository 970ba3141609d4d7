// Arithmetic on x86-64. Most instructions overwrite an operand, so each rule minds which of its operands
// share the result's register.
import type { Register } from '../architecture.ts';
import type { WordOperator } from '../languages/term.ts';
import { binary, constant, unary } from '../languages/terms.ts';
import { ANY, between, CONSTANT, constantThat, type Pattern } from '../tiling/patterns.ts';
import { operation, type OperationRule } from '../tiling/rules.ts';
import { extension } from './addressing.ts';
import { half, SCRATCH, whole } from './conventions.ts';

export function copy(result: Register, value: Register): string[] {
  return result === value ? [] : [`movl ${half(value)}, ${half(result)}`];
}

export function inPlace(
  name: string,
  pattern: Pattern,
  print: OperationRule['print'],
): OperationRule {
  return { name, pattern, print, prefersFirstOperand: true };
}

/** With the operand that is not in the result's register last, if there is one. */
export function commuted(result: Register, [left, right]: readonly Register[]): Register[] {
  return right === result ? [right, left] : [left, right];
}

function onOne(pattern: Pattern, mnemonic: string): OperationRule {
  return inPlace(mnemonic, pattern, (result, [value]) => [
    ...copy(result, value),
    `${mnemonic}l ${half(result)}`,
  ]);
}

function commuting(operator: WordOperator, mnemonic: string): OperationRule {
  return inPlace(mnemonic, binary(ANY, operator, ANY), (result, registers) => {
    const [first, second] = commuted(result, registers);
    return [...copy(result, first), `${mnemonic}l ${half(second)}, ${half(result)}`];
  });
}

function withImmediate(operator: WordOperator, mnemonic: string, mask = -1): OperationRule {
  return inPlace(mnemonic, binary(ANY, operator, CONSTANT), (result, [left], [value]) => [
    ...copy(result, left),
    `${mnemonic}l $${value & mask}, ${half(result)}`,
  ]);
}

/** The lower half of an address depends only on the lower halves of its parts. */
function lea(
  pattern: Pattern,
  address: (registers: readonly string[], constants: readonly number[]) => string,
): OperationRule {
  return operation('lea', pattern, (result, registers, constants) => [
    `leal ${address(registers.map(whole), constants)}, ${half(result)}`,
  ]);
}

/** `add` where the result's register allows it, which more of the processor's units can do than `lea`. */
function sum(right: Pattern): OperationRule {
  return operation('add', binary(ANY, '+', right), (result, registers, [value]) => {
    const [first, second] = commuted(result, registers);
    if (first === result) return [`addl ${second ? half(second) : `$${value}`}, ${half(result)}`];
    const address = second ? `(${whole(first)},${whole(second)})` : `${value}(${whole(first)})`;
    return [`leal ${address}, ${half(result)}`];
  });
}

const SCALED = binary(ANY, '<<', between(1, 3));

const SUMS = [
  lea(
    binary(SCALED, '+', CONSTANT),
    ([index], [count, value]) => `${value}(,${index},${2 ** count})`,
  ),
  lea(binary(ANY, '+', SCALED), ([base, index], [count]) => `(${base},${index},${2 ** count})`),
  lea(
    binary(binary(ANY, '+', ANY), '+', CONSTANT),
    ([base, index], [value]) => `${value}(${base},${index})`,
  ),
  sum(CONSTANT),
  sum(ANY),
  inPlace('sub', binary(ANY, '-', ANY), (result, [left, right]) =>
    right === result && left !== result
      ? [`negl ${half(result)}`, `addl ${half(left)}, ${half(result)}`]
      : [...copy(result, left), `subl ${half(right)}, ${half(result)}`],
  ),
];

const HIGH = binary(ANY, 'high', CONSTANT);

const printHigh: OperationRule['print'] = (result, [value], [factor, count = 0]) => [
  extension(value),
  `imulq $${factor}, ${whole(SCRATCH)}, ${whole(result)}`,
  `sarq $${32 + count}, ${whole(result)}`,
];

const PRODUCTS = [
  lea(
    binary(
      ANY,
      '*',
      constantThat((factor) => [2, 3, 5, 9].includes(factor)),
    ),
    ([value], [factor]) => `(${value},${value},${factor - 1})`,
  ),
  operation('imul', binary(ANY, '*', CONSTANT), (result, [value], [factor]) => [
    `imull $${factor}, ${half(value)}, ${half(result)}`,
  ]),
  commuting('*', 'imul'),
  operation('imul, sar', binary(HIGH, '>>', between(0, 31)), printHigh),
  operation('imul, sar', HIGH, printHigh),
  operation('imul, sar', binary(ANY, 'high', ANY), (result, [left, right]) => [
    extension(right),
    `movslq ${half(left)}, ${whole(result)}`,
    `imulq ${whole(SCRATCH)}, ${whole(result)}`,
    `sarq $32, ${whole(result)}`,
  ]),
];

/** `idiv` traps on INT_MIN / -1, so a divisor of -1 goes round it with the answer that `early` left. */
function division(
  operator: '/' | '%',
  answer: Register,
  early: (dividend: Register) => string[],
): OperationRule {
  return {
    name: 'idiv',
    pattern: binary(ANY, operator, ANY),
    clobbers: ['rax', 'rdx'],
    print: (result, [dividend, divisor]) => [
      ...early(dividend),
      `cmpl $-1, ${half(divisor)}`,
      'je 1f',
      ...copy('rax', dividend),
      'cltd',
      `idivl ${half(divisor)}`,
      '1:',
      ...copy(result, answer),
    ],
  };
}

function unsignedDivision(operator: 'u/' | 'u%', answer: Register): OperationRule {
  return {
    name: 'div',
    pattern: binary(ANY, operator, ANY),
    clobbers: ['rax', 'rdx'],
    print: (result, [dividend, divisor]) => [
      ...copy('rax', dividend),
      'xorl %edx, %edx',
      `divl ${half(divisor)}`,
      ...copy(result, answer),
    ],
  };
}

/** The processor takes the count modulo 32, as HNCP does, and a variable one only from `cl`. */
function shifts(operator: WordOperator, mnemonic: string): OperationRule[] {
  const byRegister = (count: Pattern): OperationRule => ({
    ...inPlace(mnemonic, binary(ANY, operator, count), (result, [value, places]) => {
      const shifted = result === 'rcx' ? SCRATCH : result;
      return [
        ...copy('rcx', places),
        ...copy(shifted, value),
        `${mnemonic}l %cl, ${half(shifted)}`,
        ...copy(result, shifted),
      ];
    }),
    clobbers: ['rcx'],
  });
  return [
    withImmediate(operator, mnemonic, 31),
    byRegister(binary(ANY, '&', constant(31))),
    byRegister(ANY),
  ];
}

export const ARITHMETIC: readonly OperationRule[] = [
  operation('mov', CONSTANT, (result, _, [value]) => [
    value === 0 ? `xorl ${half(result)}, ${half(result)}` : `movl $${value}, ${half(result)}`,
  ]),
  onOne(unary('-', ANY), 'neg'),
  onOne(unary('~', ANY), 'not'),
  ...SUMS,
  ...PRODUCTS,
  division('/', 'rax', (dividend) => [...copy('rax', dividend), 'negl %eax']),
  division('%', 'rdx', () => ['xorl %edx, %edx']),
  unsignedDivision('u/', 'rax'),
  unsignedDivision('u%', 'rdx'),
  withImmediate('&', 'and'),
  commuting('&', 'and'),
  withImmediate('|', 'or'),
  commuting('|', 'or'),
  withImmediate('^', 'xor'),
  commuting('^', 'xor'),
  ...shifts('<<', 'sal'),
  ...shifts('>>', 'sar'),
  ...shifts('u>>', 'shr'),
];
