// Thresholds as a rule over integers, so that they are printed and exported as other rules are.
import { type HoleShape, observedTypes } from '../../core/holes.ts';
import { operatorOn } from '../../core/operators.ts';
import { binary, conditional, number, type Term } from '../../core/term.ts';
import { promoted } from '../../core/types.ts';
import { countIn } from '../data.ts';
import type { ThresholdTree } from './perception.ts';

/** Whether a real number is less than a limit. The number has these indexes in this observed value. */
export interface Comparison {
  readonly value: number;
  readonly indexes: readonly number[];
  readonly limit: number;
}

export interface ThresholdRule {
  /** After the hole's own values it observes the truth of each comparison. */
  readonly rule: Term;
  readonly comparisons: readonly Comparison[];
}

function locate({ shapes }: HoleShape, measurement: number): Omit<Comparison, 'limit'> {
  let value = 0;
  while (measurement >= countIn(shapes![value])) measurement -= countIn(shapes![value++]);
  const indexes = shapes![value].map(
    (length, at, shape) => Math.floor(measurement / countIn(shape.slice(at + 1))) % length,
  );
  return { value, indexes };
}

export function thresholdRule(hole: HoleShape, whole: ThresholdTree): ThresholdRule {
  const types = observedTypes(hole);
  const comparisons: Comparison[] = [];

  function termOf(tree: ThresholdTree): Term {
    if ('outcome' in tree) return number(tree.outcome);
    const { measurement, limit, below, above } = tree;
    const { value, indexes } = locate(hole, measurement);
    const branching = (test: Term): Term => conditional(test, termOf(below), termOf(above));
    const type = types[value];
    if (type.name === 'float') {
      comparisons.push({ value, indexes, limit });
      return branching({ kind: 'observed', index: types.length + comparisons.length - 1 });
    }
    if (limit <= type.low || limit > type.high) return termOf(limit > type.high ? below : above);
    const observed: Term = { kind: 'observed', index: value };
    return branching(
      binary(operatorOn(promoted(type), '<'), observed, number(Math.ceil(limit) | 0)),
    );
  }

  return { rule: termOf(whole), comparisons };
}
