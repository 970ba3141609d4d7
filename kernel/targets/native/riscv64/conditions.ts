// RISC-V compares two registers in the branch itself. `revise` in printer.ts sees to the distance.
import { constant } from '../languages/terms.ts';
import { ANY, type Relation } from '../tiling/patterns.ts';
import type { ConditionRule } from '../tiling/rules.ts';

export const BRANCHES: Readonly<Record<Relation, string>> = {
  '==': 'beq',
  '!=': 'bne',
  '<': 'blt',
  '>=': 'bge',
  '>': 'bgt',
  '<=': 'ble',
  'u<': 'bltu',
  'u>=': 'bgeu',
  'u>': 'bgtu',
  'u<=': 'bleu',
};

const print: ConditionRule['print'] = (relation, label, [left, right = 'zero']) => [
  `${BRANCHES[relation]} ${left}, ${right}, ${label}`,
];

export const CONDITIONS: readonly ConditionRule[] = [
  { name: 'with zero', left: ANY, right: constant(0), print },
  { name: 'compare', left: ANY, right: ANY, print },
];
