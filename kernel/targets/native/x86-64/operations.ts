// All the operations of x86-64: its arithmetic, the addresses that `lea` computes, and what reads the flags.
import type { WordOperator } from '../languages/term.ts';
import { binary, choice, unary } from '../languages/terms.ts';
import { ANY, oppositeOf, type Relation, RELATIONS } from '../tiling/patterns.ts';
import { operation, type OperationRule } from '../tiling/rules.ts';
import { EXACT_ADDRESSINGS } from './addressing.ts';
import { ARITHMETIC, commuted, copy, inPlace } from './arithmetic.ts';
import { COMPARERS, SUFFIXES } from './conditions.ts';
import { byte, half, SCRATCH, whole } from './conventions.ts';

const ADDRESSES = EXACT_ADDRESSINGS.map(({ pattern, access }) =>
  operation('lea', pattern, (result, ...located) => {
    const { before, place } = access(...located);
    return [...before, `leaq ${place}, ${whole(result)}`];
  }),
);

function onFlags(relation: Relation): OperationRule[] {
  const [holds, fails] = [SUFFIXES[relation], SUFFIXES[oppositeOf(relation)]];
  return COMPARERS.flatMap(({ left, right, compare }) => {
    const test = binary(left, relation, right);
    return [
      // `set` keeps the rest of its register, so it would wait for whatever wrote that last.
      operation('set', test, (result, registers, constants) => {
        const cleared = registers.includes(result) ? SCRATCH : result;
        return [
          `xorl ${half(cleared)}, ${half(cleared)}`,
          compare(registers, constants),
          `set${holds} ${byte(cleared)}`,
          ...copy(result, cleared),
        ];
      }),
      // The arms may be addresses.
      operation('cmov', choice(test, ANY, ANY), (result, registers, constants) => {
        const [ifTrue, ifFalse] = registers.slice(-2);
        const [first, second] = commuted(result, [ifFalse, ifTrue]);
        return [
          compare(registers, constants),
          ...(first === result ? [] : [`movq ${whole(first)}, ${whole(result)}`]),
          `cmov${first === ifFalse ? holds : fails} ${whole(second)}, ${whole(result)}`,
        ];
      }),
    ];
  });
}

/** `beaten` is how the one that is not wanted compares with the other. */
function extreme(operator: WordOperator, beaten: Relation): OperationRule {
  return inPlace('cmov', binary(ANY, operator, ANY), (result, registers) => {
    const [first, second] = commuted(result, registers);
    return [
      `cmpl ${half(second)}, ${half(first)}`,
      ...copy(result, first),
      `cmov${SUFFIXES[beaten]} ${half(second)}, ${half(result)}`,
    ];
  });
}

const ABS = operation('neg, cmov', unary('abs', ANY), (result, [value]) => {
  const kept = result === value ? SCRATCH : value;
  return [
    ...copy(kept, value),
    ...copy(result, value),
    `negl ${half(result)}`,
    `cmovs ${half(kept)}, ${half(result)}`,
  ];
});

const SAME = operation('set', binary(ANY, 'same', ANY), (result, [left, right]) => [
  `cmpq ${whole(right)}, ${whole(left)}`,
  `sete ${byte(result)}`,
  `movzbl ${byte(result)}, ${half(result)}`,
]);

export const OPERATIONS = [
  ...ADDRESSES,
  ...ARITHMETIC,
  ...RELATIONS.flatMap(onFlags),
  extreme('min', '>'),
  extreme('max', '<'),
  extreme('umin', 'u>'),
  extreme('umax', 'u<'),
  ABS,
  SAME,
];
