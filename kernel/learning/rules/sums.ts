// Weighted sums of the observed values, such as `3 * x + y`. They are common in rules, and long enough
// that plain enumeration would reach them late or never.
import { binary, number, plus, type Term } from '../../core/term.ts';
import type { Grammar } from './grammar.ts';

/** `3 * a * b`, and not `3 * (a * b)`. */
function times(weight: number, term: Term): Term {
  if (weight === 1) return term;
  if (weight === -1) return { kind: 'unary', operator: '-', operand: term };
  return term.kind === 'binary' && term.operator === '*'
    ? binary('*', times(weight, term.left), term.right)
    : binary('*', number(weight | 0), term);
}

/** As a person would write it: what is added comes first, and terms with one weight share it. */
export function weightedSum(terms: readonly Term[], weights: readonly number[], offset = 0): Term {
  const parts = [...new Set(weights.map(Math.abs))].flatMap((size) => {
    const alike = terms.flatMap((term, at) =>
      Math.abs(weights[at]) === size ? { term, weight: weights[at] } : [],
    );
    if (size === 0) return [];
    if (size === 1 || alike.length === 1) return alike;
    const weight = Math.max(...alike.map((each) => each.weight));
    const term = weightedSum(
      alike.map((each) => each.term),
      alike.map((each) => each.weight / weight),
    );
    return { term, weight };
  });
  parts.sort((one, other) => Math.sign(other.weight) - Math.sign(one.weight));
  const isOffsetFirst = parts.length === 0 || (parts[0].weight < 0 && offset > 0);
  const [first, ...rest] = isOffsetFirst
    ? [{ term: number(offset | 0), weight: 1 }, ...parts]
    : parts;
  const sum = rest.reduce(
    (left, { term, weight }) => binary(weight > 0 ? '+' : '-', left, times(Math.abs(weight), term)),
    times(first.weight, first.term),
  );
  return isOffsetFirst ? sum : plus(sum, offset);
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

/** First the sum of all the values, and then sums by the total size of their weights. One that only subtracts is left out. */
export function weightedSums({ width, bases, observed }: Grammar, most: number): Term[] {
  const sums = width > 3 ? [observed.reduce((sum, term) => binary('+', sum, term))] : [];
  const largest = Math.max(12, ...bases);
  for (let total = 2; total <= width * largest; total++) {
    for (const weights of weightsTotalling(total, width, largest)) {
      if (sums.length >= most) return sums;
      if (weights.some((weight) => weight > 0)) sums.push(weightedSum(observed, weights));
    }
  }
  return sums;
}
