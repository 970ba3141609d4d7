// RV64IM's operations. Those that end in `w` work on 32 bits and extend the sign. They take a shift's count
// modulo 32 and let INT_MIN / -1 wrap, just as HNCP does.
import type { Register } from '../architecture.ts';
import type { WordOperator } from '../languages/term.ts';
import { binary, CELL_SIZES, choice, constant, element, FRAME, unary } from '../languages/terms.ts';
import {
  ANY,
  CONSTANT,
  constantThat,
  type Relation,
  RELATIONS,
  SYMBOL,
} from '../tiling/patterns.ts';
import { operation, type OperationRule } from '../tiling/rules.ts';
import { displaced, isImmediate, near, WITHIN_MEMORY } from './addressing.ts';
import { BRANCHES } from './conditions.ts';
import { SCRATCH } from './conventions.ts';

const IMMEDIATE = constantThat(isImmediate);

function onRegisters(operator: WordOperator, mnemonic: string): OperationRule {
  return operation(mnemonic, binary(ANY, operator, ANY), (result, [left, right]) => [
    `${mnemonic} ${result}, ${left}, ${right}`,
  ]);
}

function withImmediate(operator: WordOperator, mnemonic: string): OperationRule {
  return operation(mnemonic, binary(ANY, operator, IMMEDIATE), (result, [left], [value]) => [
    `${mnemonic} ${result}, ${left}, ${value}`,
  ]);
}

function shift(operator: WordOperator, mnemonic: string): OperationRule {
  return operation(mnemonic, binary(ANY, operator, CONSTANT), (result, [left], [count]) => [
    `${mnemonic} ${result}, ${left}, ${count & 31}`,
  ]);
}

/** The rule for `operator` that is `rule` and then `mnemonic` on its result. */
function followed(rule: OperationRule, operator: WordOperator, mnemonic: string): OperationRule {
  const pattern = { ...rule.pattern, operator } as OperationRule['pattern'];
  return operation(`${rule.name}, ${mnemonic}`, pattern, (result, ...located) => [
    ...rule.print(result, ...located),
    `${mnemonic} ${result}, ${result}`,
  ]);
}

/** The base instructions have no conditional move. */
function either(result: Register, branch: string, ifTaken: Register, ifNot: Register): string[] {
  return [
    `mv ${SCRATCH}, ${ifTaken}`,
    `${branch}, 1f`,
    `mv ${SCRATCH}, ${ifNot}`,
    '1:',
    `mv ${result}, ${SCRATCH}`,
  ];
}

function elementsOf(size: number): OperationRule[] {
  return [
    operation('lla', element(SYMBOL, WITHIN_MEMORY, size), (result, _, [index], { symbol }) => [
      `lla ${result}, ${symbol}+${size * index}`,
    ]),
    operation('addi', element(FRAME, WITHIN_MEMORY, size), (result, _, [index], { frame }) =>
      displaced(result, 'sp', frame.arrays + size * index),
    ),
    operation('addi', element(ANY, near(size), size), (result, [base], [index]) =>
      displaced(result, base, size * index),
    ),
    size === 1
      ? operation('add', element(ANY, ANY, size), (result, [base, index]) => [
          `add ${result}, ${base}, ${index}`,
        ])
      : operation('slli, add', element(ANY, ANY, size), (result, [base, index]) => [
          `slli ${SCRATCH}, ${index}, ${Math.log2(size)}`,
          `add ${result}, ${base}, ${SCRATCH}`,
        ]),
  ];
}

const ADDRESSES = [
  operation('lla', SYMBOL, (result, _, __, { symbol }) => [`lla ${result}, ${symbol}`]),
  operation('addi', FRAME, (result, _, __, { frame }) => displaced(result, 'sp', frame.arrays)),
  ...CELL_SIZES.flatMap(elementsOf),
];

const XOR = [withImmediate('^', 'xori'), onRegisters('^', 'xor')];
const LESS = [withImmediate('<', 'slti'), onRegisters('<', 'slt')];
const BELOW = [withImmediate('u<', 'sltiu'), onRegisters('u<', 'sltu')];
const GREATER = onRegisters('>', 'sgt');
const ABOVE = onRegisters('u>', 'sgtu');

const ARITHMETIC = [
  operation('li', CONSTANT, (result, _, [value]) => [`li ${result}, ${value}`]),
  operation('negw', unary('-', ANY), (result, [value]) => [`negw ${result}, ${value}`]),
  operation('not', unary('~', ANY), (result, [value]) => [`not ${result}, ${value}`]),
  // With s = x >> 31, |x| = (x ^ s) - s.
  operation('abs', unary('abs', ANY), (result, [value]) => [
    `sraiw ${SCRATCH}, ${value}, 31`,
    `xor ${result}, ${value}, ${SCRATCH}`,
    `subw ${result}, ${result}, ${SCRATCH}`,
  ]),
  withImmediate('+', 'addiw'),
  onRegisters('+', 'addw'),
  onRegisters('-', 'subw'),
  onRegisters('*', 'mulw'),
  onRegisters('/', 'divw'),
  onRegisters('%', 'remw'),
  onRegisters('u/', 'divuw'),
  onRegisters('u%', 'remuw'),
  operation('mul, srai', binary(ANY, 'high', ANY), (result, [left, right]) => [
    `mul ${result}, ${left}, ${right}`,
    `srai ${result}, ${result}, 32`,
  ]),
  withImmediate('&', 'andi'),
  onRegisters('&', 'and'),
  withImmediate('|', 'ori'),
  onRegisters('|', 'or'),
  ...XOR,
  shift('<<', 'slliw'),
  onRegisters('<<', 'sllw'),
  shift('>>', 'sraiw'),
  onRegisters('>>', 'sraw'),
  shift('u>>', 'srliw'),
  onRegisters('u>>', 'srlw'),
];

const COMPARISONS = [
  operation('seqz', binary(ANY, '==', constant(0)), (result, [value]) => [
    `seqz ${result}, ${value}`,
  ]),
  operation('snez', binary(ANY, '!=', constant(0)), (result, [value]) => [
    `snez ${result}, ${value}`,
  ]),
  ...XOR.flatMap((rule) => [followed(rule, '==', 'seqz'), followed(rule, '!=', 'snez')]),
  ...LESS.flatMap((rule) => [rule, followed(rule, '>=', 'seqz')]),
  ...BELOW.flatMap((rule) => [rule, followed(rule, 'u>=', 'seqz')]),
  GREATER,
  followed(GREATER, '<=', 'seqz'),
  ABOVE,
  followed(ABOVE, 'u<=', 'seqz'),
  followed(onRegisters('^', 'xor'), 'same', 'seqz'),
];

/** `wanted` is how the result compares with the other operand. */
function extreme(operator: WordOperator, wanted: Relation): OperationRule {
  return operation(operator, binary(ANY, operator, ANY), (result, [left, right]) =>
    either(result, `${BRANCHES[wanted]} ${left}, ${right}`, left, right),
  );
}

const CHOICES = [
  extreme('min', '<='),
  extreme('max', '>='),
  extreme('umin', 'u<='),
  extreme('umax', 'u>='),
  ...RELATIONS.map((relation) =>
    operation(
      'choose',
      choice(binary(ANY, relation, ANY), ANY, ANY),
      (result, [left, right, ifTrue, ifFalse]) =>
        either(result, `${BRANCHES[relation]} ${left}, ${right}`, ifTrue, ifFalse),
    ),
  ),
];

export const OPERATIONS = [...ADDRESSES, ...ARITHMETIC, ...COMPARISONS, ...CHOICES];
