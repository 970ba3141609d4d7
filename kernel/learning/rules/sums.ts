// Weighted sums of the observed values, such as `3 * x + y`. They are common in rules, and long enough
// that plain enumeration would reach them late or never.
import { binary, number, type Term } from '../../core/term.ts';
import type { Grammar } from './grammar.ts';

/** What is added comes before what is subtracted. A sum that only subtracts is left out. */
function sumOf(weights: readonly number[]): Term | undefined {
  const parts = weights.flatMap((weight, index) => {
    const observed: Term = { kind: 'observed', index };
    const size = Math.abs(weight);
    return weight === 0
      ? []
      : { weight, term: size === 1 ? observed : binary('*', number(size), observed) };
  });
  const [first, ...rest] = parts.sort(
    (one, other) => Math.sign(other.weight) - Math.sign(one.weight),
  );
  if (!first || first.weight < 0) return undefined;
  return rest.reduce(
    (sum, { weight, term }) => binary(weight > 0 ? '+' : '-', sum, term),
    first.term,
  );
}

/** Every way to share `total` out over `count` weights, counting each weight's size. */
function* weightsTotalling(total: number, count: number, largest: number): Generator<number[]> {
  if (count === 0 && total === 0) yield [];
  if (count === 0 || total > count * largest) return;
  for (let size = Math.min(total, largest); size >= 0; size--) {
    for (const rest of weightsTotalling(total - size, count - 1, largest)) {
      yield [size, ...rest];
      if (size > 0) yield [-size, ...rest];
    }
  }
}

/** First the plain sums of many values, and then all sums by the total size of their weights. */
export function weightedSums({ width, bases }: Grammar, most: number): Term[] {
  const sums: Term[] = [];
  const add = (weights: number[]): void => {
    const sum = sumOf(weights);
    if (sum && sum.kind !== 'observed') sums.push(sum);
  };
  const ones = (isIn: (index: number) => boolean): number[] =>
    Array.from({ length: width }, (_, index) => +isIn(index));
  for (let left = -1; width > 3 && left < width; left++) add(ones((index) => index !== left));

  const largest = Math.max(12, ...bases);
  for (let total = 2; total <= width * largest; total++) {
    for (const weights of weightsTotalling(total, width, largest)) {
      if (sums.length >= most) return sums;
      add(weights);
    }
  }
  return sums;
}
