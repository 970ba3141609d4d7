// The clues that leave a decision only one outcome. A rule can be solved for from these.
import type { Term } from '../../../core/term.ts';
import { Random } from '../../random.ts';
import { Columns } from '../columns.ts';
import type { Clue } from '../evidence.ts';
import type { RuleSpace } from '../rule-space.ts';

/** A term with its values on the points, as the numbers that they stand for. */
export interface Feature {
  readonly term: Term;
  readonly values: Float64Array;
}

export class Points {
  readonly random: Random;
  readonly tuples: Clue['tuple'][];
  /** The points' numbers. They are in a random order, so any few in a row are a fair sample. */
  readonly rows: number[];
  /** The outcomes as 32 bits, and as numbers. */
  readonly words: Int32Array;
  readonly values: Float64Array;
  /** All outcomes are multiples of it. */
  readonly step: number;
  readonly observed: Feature[];
  private readonly columns: Columns;

  /** The clues are decisive. */
  constructor(
    readonly space: RuleSpace,
    decisive: readonly Clue[],
  ) {
    // Each call gets other samples, so one wrong example does not spoil them all.
    this.random = new Random(space.problem.work % 2 ** 31);
    const clues = this.random.shuffled(decisive);
    this.tuples = clues.map(({ tuple }) => tuple);
    this.rows = clues.map((_, row) => row);
    this.words = new Int32Array(clues.map(({ outcomes }) => outcomes[0]));
    this.values = numbersOf(this.words, space.givesUnsigned);
    this.step = stepOf(this.values);
    this.columns = new Columns(clues, space.grammar.width);
    this.observed = space.grammar.observed.map((term) => this.feature(term));
  }

  /** The same points, where each outcome is what `rest` makes of it and of the feature's value. */
  less({ values: known }: Feature, rest: (outcome: number, known: number) => number): Points {
    const words = this.words.map(
      (word, row) => (rest(word, known[row] | 0) << this.space.lostBits) >> this.space.lostBits,
    );
    const values = numbersOf(words, this.space.givesUnsigned);
    this.spend(2000 + 40 * words.length);
    return Object.assign(Object.create(Points.prototype) as Points, this, {
      words,
      values,
      step: stepOf(values),
    });
  }

  spend(work: number): void {
    this.space.problem.spend(work);
  }

  /** Valid until the next call. */
  wordsOf(term: Term): Int32Array {
    this.spend(300 + this.space.grammar.bitsOf(term) * this.rows.length);
    return this.columns.of(term);
  }

  feature(written: Term): Feature {
    const { signs } = this.space.grammar;
    const term = signs.asInC(written);
    return { term, values: numbersOf(this.wordsOf(term), signs.isUnsigned(term)) };
  }

  /** Those of the rows on which the term is right. */
  hits(term: Term, rows: readonly number[] = this.rows): number[] {
    const [given, { words }, { lostBits }] = [this.wordsOf(term), this, this.space];
    return rows.filter((row) => (given[row] - words[row]) << lostBits === 0);
  }

  /** The range of the outcomes, without those far outside that of `rows`, which may be wrong. */
  rangeAround(rows: readonly number[]): [number, number] {
    const some = rows.map((row) => this.values[row]);
    const [least, most] = [Math.min(...some), Math.max(...some)];
    const near = this.values.filter(
      (value) => Math.abs(2 * value - least - most) <= 3 * (most - least),
    );
    this.spend(20 * this.rows.length);
    return [Math.min(...near), Math.max(...near)];
  }

  /** So many different rows, or all if there are no more. */
  sample(count: number, rows: readonly number[] = this.rows): number[] {
    const start = this.random.below(rows.length);
    return [...rows.slice(start, start + count), ...rows.slice(0, Math.min(start, count))].slice(
      0,
      count,
    );
  }
}

function stepOf(values: Float64Array): number {
  return values.reduce((step, value) => gcd(value, step), 0) || 1;
}

function numbersOf(words: Int32Array, isUnsigned: boolean): Float64Array {
  const { buffer, byteOffset, length } = words;
  return new Float64Array(isUnsigned ? new Uint32Array(buffer, byteOffset, length) : words);
}

export function gcd(first: number, second: number): number {
  return second === 0 ? Math.abs(first) : gcd(second, first % second);
}
