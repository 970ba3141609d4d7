// Thresholds as a rule over integers, so that they are printed and exported as other rules are.
import { type HoleShape, observedTypes } from '../../core/holes.ts';
import { operatorOn } from '../../core/operators.ts';
import { binary, conditional, number, type Term } from '../../core/term.ts';
import { isReal, promoted } from '../../core/types.ts';
import { countIn } from '../data.ts';
import type { DecisionSite } from '../steps.ts';
import type { ThresholdTree } from './perception.ts';

/** The number that has these indexes in this observed value. */
export interface Measured {
  readonly value: number;
  readonly indexes: readonly number[];
}

/** Of real numbers: `left`, less `minus` if there is one, with a limit or another of them. */
export interface Comparison {
  readonly left: Measured;
  readonly minus?: Measured;
  readonly operator: '<' | '>=';
  readonly right: Measured | number;
}

export interface ThresholdRule {
  /** After the hole's own values it observes the truth of each comparison. */
  readonly rule: Term;
  readonly comparisons: readonly Comparison[];
}

export function locate({ shapes }: HoleShape, measurement: number): Measured {
  let value = 0;
  while (measurement >= countIn(shapes![value])) measurement -= countIn(shapes![value++]);
  const indexes = shapes![value].map(
    (length, at, shape) => Math.floor(measurement / countIn(shape.slice(at + 1))) % length,
  );
  return { value, indexes };
}

export function thresholdRule({ hole, facts }: DecisionSite, whole: ThresholdTree): ThresholdRule {
  const types = observedTypes(hole);
  const comparisons: Comparison[] = [];

  function termOf(tree: ThresholdTree): Term {
    if ('outcome' in tree) return number(tree.outcome);
    const { limit, below, above } = tree;
    const left = locate(hole, tree.measurement);
    // An action that does nothing reads best as the `else`, which is then left out.
    const isTurned = 'outcome' in below && facts.actions[below.outcome]?.isIdle;
    const [operator, first, second] = isTurned
      ? (['>=', above, below] as const)
      : (['<', below, above] as const);
    const branching = (test: Term): Term => conditional(test, termOf(first), termOf(second));
    const type = types[left.value];
    if (isReal(type)) {
      const minus = tree.minus === undefined ? undefined : locate(hole, tree.minus);
      // The difference of two floats never rounds to 0, so it has the sign that it should.
      comparisons.push(
        minus && limit === 0
          ? { left, operator, right: minus }
          : { left, minus, operator, right: limit },
      );
      return branching({ kind: 'observed', index: types.length + comparisons.length - 1 });
    }
    if (limit <= type.low || limit > type.high) return termOf(limit > type.high ? below : above);
    const observed: Term = { kind: 'observed', index: left.value };
    return branching(
      binary(operatorOn(promoted(type), operator), observed, number(Math.ceil(limit) | 0)),
    );
  }

  return { rule: termOf(whole), comparisons };
}
