// Whether a rule gets its values from the wrapping of 32-bit arithmetic. Such a rule is nearly always a
// coincidence, as `1 >> x` is for "x is a space": it takes the count modulo 32. A rule whose divisor
// has both signs is as suspect, since it has no answer in between: `abs(x) / x` is no way to write the sign.
import { BINARY, type BinaryOperator, isInteger32 } from '../../core/operators.ts';
import { evaluatorOf, partsOf, type Term } from '../../core/term.ts';
import type { Signs } from './signs.ts';

type Tuple = readonly number[];

/** What a rule costs for wrapping: so much that one which is two operators longer comes before it. */
const WRAPPING_BITS = 16;

/** Of more tuples, only the first are looked at. */
const MOST_TUPLES = 64;

const isCount = (count: number): boolean => count >= 0 && count < 32;

const IS_EXACT: Partial<Record<BinaryOperator, (left: number, right: number) => boolean>> = {
  '+': (left, right) => isInteger32(left + right),
  '-': (left, right) => isInteger32(left - right),
  '*': (left, right) => isInteger32(left * right),
  '<<': (left, right) => isCount(right) && isInteger32(left * 2 ** right),
  '>>': (_, right) => isCount(right),
};

/** Unsigned arithmetic is meant to wrap. */
const IS_EXACT_UNSIGNED: typeof IS_EXACT = { '<<': IS_EXACT['>>'], 'u>>': IS_EXACT['>>'] };

function wraps(term: Term, tuples: readonly Tuple[], signs: Signs): boolean {
  if (term.kind === 'conditional') {
    const test = evaluatorOf(term.test);
    return (
      wraps(term.test, tuples, signs) ||
      wraps(
        term.ifTrue,
        tuples.filter((tuple) => test(tuple) !== 0),
        signs,
      ) ||
      wraps(
        term.ifFalse,
        tuples.filter((tuple) => test(tuple) === 0),
        signs,
      )
    );
  }
  if (partsOf(term).some((part) => wraps(part, tuples, signs))) return true;
  if (term.kind === 'binary' && BINARY[term.operator].divides) {
    const divisors = tuples.map(evaluatorOf(term.right));
    return divisors.some((each) => each < 0) && divisors.some((each) => each > 0);
  }
  const isExact =
    term.kind === 'binary' &&
    (signs.isUnsigned(term) ? IS_EXACT_UNSIGNED : IS_EXACT)[term.operator];
  if (!isExact) return false;
  const [left, right] = partsOf(term).map(evaluatorOf);
  return tuples.some((tuple) => !isExact(left(tuple) | 0, right(tuple) | 0));
}

/** To be added to the rule's length. `reached` holds the tuples that it is asked about. */
export function wrappingBitsOf(
  rule: Term,
  reached: readonly { tuple: Tuple }[],
  signs: Signs,
): number {
  const tuples = reached.slice(0, MOST_TUPLES).map(({ tuple }) => tuple);
  return wraps(rule, tuples, signs) ? WRAPPING_BITS : 0;
}
