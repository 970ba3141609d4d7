// A target's tables of rules → its `Selector`. In each table the first rule that matches is taken, so
// larger patterns come first.
import { remembered } from '../../../core/remembered.ts';
import type { IntegerType } from '../../../core/types.ts';
import type { Condition, Operation, Register, Selector } from '../architecture.ts';
import type { Frame } from '../languages/mach.ts';
import type { Term } from '../languages/term.ts';
import { binary, printTerm } from '../languages/terms.ts';
import {
  asComparison,
  type Comparison,
  type Match,
  match,
  oppositeOf,
  type Pattern,
  type Relation,
  spelledAsUsual,
  topOf,
} from './patterns.ts';

/** What a pattern's wildcards stood for, each kind from left to right. */
type Filled = [registers: readonly Register[], constants: readonly number[]];
type Located = [...Filled, where: { readonly symbol: string; readonly frame: Frame }];

interface Rule {
  readonly name: string;
  readonly pattern: Pattern;
}

export interface OperationRule extends Rule, Pick<Operation, 'clobbers' | 'prefersFirstOperand'> {
  readonly print: (result: Register, ...located: Located) => string[];
}

/** An operand in memory, and the lines that must come before its use. */
export interface Access {
  readonly before: readonly string[];
  readonly place: string;
}

export interface AddressingRule extends Rule {
  readonly access: (...located: Located) => Access;
}

/** It serves every relation between its two sides. */
export interface ConditionRule {
  readonly name: string;
  readonly left: Pattern;
  readonly right: Pattern;
  readonly print: (relation: Relation, label: string, ...filled: Filled) => string[];
}

export interface Rules extends Pick<Selector, 'choosesCheaply'> {
  readonly operations: readonly OperationRule[];
  readonly addressings: readonly AddressingRule[];
  readonly conditions: readonly ConditionRule[];
  readonly load: (result: Register, place: string, type: IntegerType) => string;
  readonly store: (value: Register, place: string, type: IntegerType) => string;
}

export function operation(
  name: string,
  pattern: Pattern,
  print: OperationRule['print'],
): OperationRule {
  return { name, pattern, print };
}

function firstMatch<Chosen, Leaf>(
  rules: readonly Chosen[],
  patternOf: (rule: Chosen) => Pattern,
  term: Term<Leaf>,
): [Chosen, Match<Leaf>] {
  for (const rule of rules) {
    const found = match(patternOf(rule), term);
    if (found) return [rule, found];
  }
  throw new Error(`no instruction covers ${printTerm(term, () => '_')}`);
}

function conditionOf(
  rule: ConditionRule,
  meaning: Comparison<number>,
  constants: readonly number[],
): Condition {
  const { operator } = meaning;
  return {
    name: rule.name,
    meaning,
    negated: () => conditionOf(rule, { ...meaning, operator: oppositeOf(operator) }, constants),
    print: (label, registers) => rule.print(operator, label, registers, constants),
  };
}

export function selectorFrom(rules: Rules): Selector {
  const operationsByTop = new Map<string, OperationRule[]>();
  for (const rule of rules.operations) {
    remembered(operationsByTop, topOf(rule.pattern), () => []).push(rule);
  }
  const ownPattern = ({ pattern }: Rule): Pattern => pattern;

  return {
    choosesCheaply: rules.choosesCheaply,

    operation(term) {
      const usual = spelledAsUsual(term);
      // A lone constant or symbol is matched by a lone wildcard.
      const candidates = operationsByTop.get(topOf(usual)) ?? operationsByTop.get('leaf') ?? [];
      const [rule, found] = firstMatch(candidates, ownPattern, usual);
      const { meaning, operands, constants, symbol } = found;
      const { name, clobbers, prefersFirstOperand } = rule;
      const print: Operation['print'] = (result, registers, frame) =>
        rule.print(result, registers, constants, { symbol, frame });
      return { form: { name, meaning, clobbers, prefersFirstOperand, print }, operands };
    },

    addressing(address, type) {
      const [rule, found] = firstMatch(rules.addressings, ownPattern, address);
      const { meaning, operands, constants, symbol } = found;
      const printing =
        (transfer: Rules['load']): Operation['print'] =>
        (value, registers, frame) => {
          const { before, place } = rule.access(registers, constants, { symbol, frame });
          return [...before, transfer(value, place, type)];
        };
      const [printLoad, printStore] = [rules.load, rules.store].map(printing);
      return { form: { name: rule.name, meaning, type, printLoad, printStore }, operands };
    },

    condition(test) {
      const comparison = asComparison(test);
      const [rule, { meaning, operands, constants }] = firstMatch(
        rules.conditions,
        ({ left, right }) => binary(left, comparison.operator, right),
        comparison,
      );
      return { form: conditionOf(rule, meaning as Comparison<number>, constants), operands };
    },
  };
}
