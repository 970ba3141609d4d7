// Random rules over the values that a hole observes.
import type { Random } from '../../../kernel/index.ts';
import {
  type BinaryOperator,
  operatorOn,
  promoted,
  type Term,
  type TypeName,
  TYPES,
} from '../../../kernel/internal.ts';

type Operator = Parameters<typeof operatorOn>[1];

const COMPARISONS: Operator[] = ['<', '<=', '>', '>=', '==', '!='];
const PLAIN: Operator[] = ['+', '+', '-', 'min', 'max'];
const ALL: Operator[] = [...PLAIN, ...COMPARISONS, '*', '/', '%', '&', '|', '^', '<<', '>>'];

const number = (value: number): Term => ({ kind: 'number', value });
const binary = (operator: BinaryOperator, left: Term, right: Term): Term => {
  return { kind: 'binary', operator, left, right };
};

export interface RuleRequest {
  /** Of the values that the hole observes. */
  readonly types: readonly TypeName[];
  /** What it may give, if not any integer. */
  readonly outcomes?: readonly number[];
  /** A rule for actions is a tree of conditionals with their numbers as its leaves. */
  readonly picksAction: boolean;
  /** Asks for one that a learner could find, and that answers for all integers. */
  readonly isShort: boolean;
}

export function drawRule(random: Random, request: RuleRequest): Term {
  const { types, outcomes, picksAction, isShort } = request;
  const width = types.length;
  /** Over values of both kinds, an operator may read its operands as signed or as unsigned. */
  const inSomeType = (operator: Operator): BinaryOperator =>
    operatorOn(promoted(TYPES[width > 0 ? random.pick(types) : 'int']), operator);
  const observed = (index: number): Term =>
    index < width ? { kind: 'observed', index } : number(random.below(4));

  function short(operators: Operator[]): Term {
    const first = random.below(width);
    const second = (first + 1 + random.below(width)) % (width + 1);
    return binary(inSomeType(random.pick(operators)), observed(first), observed(second));
  }

  function long(depth: number): Term {
    const part = (): Term => long(depth - 1);
    if (depth === 0) return observed(random.below(width + 1));
    switch (random.below(8)) {
      case 0:
        return { kind: 'unary', operator: random.pick(['-', '!', '~', 'abs']), operand: part() };
      case 1:
        return {
          kind: 'logical',
          operator: random.pick(['&&', '||']),
          left: part(),
          right: part(),
        };
      case 2:
        return { kind: 'conditional', test: part(), ifTrue: part(), ifFalse: part() };
    }
    const operator = random.pick(ALL);
    const isSafe = '/%'.includes(operator) && random.below(4) > 0;
    return binary(
      inSomeType(operator),
      part(),
      isSafe ? number(random.pick([-1, 2, 3, 10])) : part(),
    );
  }

  const term = (operators: Operator[]): Term =>
    isShort ? short(operators) : long(1 + random.below(2));

  function tree([first, ...others]: number[]): Term {
    if (others.length === 0) return number(first);
    const test = term(COMPARISONS);
    return { kind: 'conditional', test, ifTrue: number(first), ifFalse: tree(others) };
  }

  if (!outcomes) return term(PLAIN);
  const [low, high] = [Math.min(...outcomes), Math.max(...outcomes)];
  if (picksAction || high - low >= outcomes.length || random.below(3) === 0) {
    return tree(random.shuffled(outcomes).slice(0, isShort ? 2 : 2 + random.below(3)));
  }
  const value = term(PLAIN);
  if (isShort) return binary('min', binary('max', value, number(low)), number(high));
  // Left as it is, it may leave the hole's values, which is a refusal.
  if (random.below(8) === 0) return value;
  const rest = binary('%', binary('&', value, number(0xffff)), number(outcomes.length));
  return binary('+', rest, number(low));
}
