// A term's values on many clues at once, an operator at a time. A division by zero gives 0 here.
import { BINARY, UNARY } from '../../core/operators.ts';
import { evaluatorOf, type Term } from '../../core/term.ts';
import type { Clue } from './evidence.ts';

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
      const { apply } = BINARY[term.operator];
      const [left, right] = [this.of(term.left, depth), this.of(term.right, depth + 1)];
      for (let at = 0; at < result.length; at++) result[at] = apply(left[at], right[at]);
    } else if (term.kind === 'unary') {
      const [apply, operand] = [UNARY[term.operator], this.of(term.operand, depth)];
      for (let at = 0; at < result.length; at++) result[at] = apply(operand[at]);
    } else {
      result.set(this.tuples.map(evaluatorOf(term)));
    }
    return result;
  }
}
