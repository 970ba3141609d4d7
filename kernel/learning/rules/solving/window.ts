// Many expressions' values on a few of the points. Most expressions are ruled out there in a few steps.
import { binary, evaluatorOf, number, type Term } from '../../../core/term.ts';
import type { Points } from './points.ts';

/** More rows would tell more expressions apart, but more often hold a wrong example. */
const ROWS = 16;

/** The bank has few numbers, so the observed values are also divided by these. */
const DIVISORS = [
  ...Array.from({ length: 125 }, (_, at) => at + 4),
  256,
  360,
  365,
  1000,
  1024,
  3600,
];

export class Window {
  readonly rows: readonly number[];
  /** The first `count` entries of the bank, and then any quotients and remainders. */
  readonly terms: readonly Term[];
  /** Their values, term after term. */
  readonly table: Int32Array;

  constructor(
    private readonly points: Points,
    readonly count: number,
    divides: boolean,
  ) {
    const { bank, grammar } = points.space;
    this.rows = points.sample(ROWS + grammar.width);
    const tuples = this.rows.map((row) => points.tuples[row]);
    const divided = (divides ? DIVISORS : []).flatMap((divisor) =>
      (['%', '/'] as const).flatMap((operator) =>
        grammar.observed.map((term) =>
          grammar.signs.asInC(binary(operator, term, number(divisor))),
        ),
      ),
    );
    this.terms = [...bank.entries.slice(0, count).map(({ term }) => term), ...divided];
    this.table = new Int32Array(this.terms.length * tuples.length);
    this.table.set(bank.tabulate(count, tuples));
    divided.forEach((term, at) =>
      this.table.set(tuples.map(evaluatorOf(term)), (count + at) * tuples.length),
    );
    points.spend(1500 * divided.length);
  }

  /** Writes a term's values to `values`, as the numbers that they stand for. */
  read(term: number, values: Float64Array): Float64Array {
    const { table, count } = this;
    const { bank, grammar } = this.points.space;
    const isUnsigned =
      term < count ? bank.entries[term].isUnsigned : grammar.signs.isUnsigned(this.terms[term]);
    for (let at = 0; at < values.length; at++) {
      const word = table[term * values.length + at];
      values[at] = isUnsigned ? word >>> 0 : word;
    }
    return values;
  }
}
