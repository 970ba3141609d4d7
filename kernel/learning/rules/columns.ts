// A term's values on many tuples at once, an operator at a time. They are those of `evaluatorOf` wherever
// the term has one. Where it divides by zero they are arbitrary, so they may only be used to choose which
// rules to try on the examples.
import { BINARY, UNARY } from '../../core/operators.ts';
import { evaluatorOf, type Term } from '../../core/term.ts';
import type { Clue } from './evidence.ts';

/** Fills `result`, which may be one of the operands. */
export function applyToColumns(
  apply: (left: number, right: number) => number,
  result: Int32Array,
  left: Int32Array,
  right = left,
): void {
  for (let at = 0; at < result.length; at++) result[at] = apply(left[at], right[at]);
}

export class Columns {
  private readonly tuples: Clue['tuple'][];
  private readonly observed: Int32Array[];
  /** One for each depth of a term. */
  private readonly scratch: Int32Array[] = [];

  constructor(clues: readonly Clue[], width: number) {
    this.tuples = clues.map(({ tuple }) => tuple);
    this.observed = Array.from({ length: width }, (_, index) =>
      Int32Array.from(this.tuples, (tuple) => tuple[index]),
    );
  }

  /** Valid until the next call. */
  of(term: Term, depth = 0): Int32Array {
    if (term.kind === 'observed') return this.observed[term.index];
    const result = (this.scratch[depth] ??= new Int32Array(this.tuples.length));
    if (term.kind === 'number') return result.fill(term.value);
    if (term.kind === 'binary') {
      const [left, right] = [this.of(term.left, depth), this.of(term.right, depth + 1)];
      applyToColumns(BINARY[term.operator].apply, result, left, right);
    } else if (term.kind === 'unary') {
      applyToColumns(UNARY[term.operator], result, this.of(term.operand, depth));
    } else {
      result.set(this.tuples.map(evaluatorOf(term)));
    }
    return result;
  }
}
