// x86-64 compares into its flags, which a jump, a `set` or a `cmov` then reads. No flags live from one Mach
// instruction to the next.
import type { Register } from '../architecture.ts';
import { binary, constant } from '../languages/terms.ts';
import { ANY, CONSTANT, type Pattern, type Relation } from '../tiling/patterns.ts';
import type { ConditionRule } from '../tiling/rules.ts';
import { half } from './conventions.ts';

export const SUFFIXES: Readonly<Record<Relation, string>> = {
  '==': 'e',
  '!=': 'ne',
  '<': 'l',
  '>=': 'ge',
  '>': 'g',
  '<=': 'le',
  'u<': 'b',
  'u>=': 'ae',
  'u>': 'a',
  'u<=': 'be',
};

interface Comparer {
  readonly name: string;
  readonly left: Pattern;
  readonly right: Pattern;
  /** It takes its registers from the front. */
  readonly compare: (registers: readonly Register[], constants: readonly number[]) => string;
}

/** `test` sets every flag as a comparison with 0 does. */
export const COMPARERS: readonly Comparer[] = [
  {
    name: 'test',
    left: binary(ANY, '&', CONSTANT),
    right: constant(0),
    compare: ([value], [mask]) => `testl $${mask}, ${half(value)}`,
  },
  {
    name: 'test',
    left: binary(ANY, '&', ANY),
    right: constant(0),
    compare: ([value, mask]) => `testl ${half(mask)}, ${half(value)}`,
  },
  {
    name: 'test',
    left: ANY,
    right: constant(0),
    compare: ([value]) => `testl ${half(value)}, ${half(value)}`,
  },
  {
    name: 'cmp',
    left: ANY,
    right: CONSTANT,
    compare: ([left], [right]) => `cmpl $${right}, ${half(left)}`,
  },
  {
    name: 'cmp',
    left: ANY,
    right: ANY,
    compare: ([left, right]) => `cmpl ${half(right)}, ${half(left)}`,
  },
];

export const CONDITIONS = COMPARERS.map(({ compare, ...sides }): ConditionRule => ({
  ...sides,
  print: (relation, label, registers, constants) => [
    compare(registers, constants),
    `j${SUFFIXES[relation]} ${label}`,
  ],
}));
