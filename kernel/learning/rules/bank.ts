// Every expression over a hole's observed values, shortest first. Two expressions that agree on a
// sample of tuples count as one, and only the shorter is built upon. That keeps a hundred thousand
// of them within reach.
import {
  BINARY,
  type BinaryOperator,
  type LogicalOperator,
  operatorOn,
  UNARY,
  type UnaryOperator,
  writtenAs,
} from '../../core/operators.ts';
import { binary, evaluatorOf, isTest, number, type Term } from '../../core/term.ts';
import { UNSIGNED } from '../../core/types.ts';
import { applyToColumns } from './columns.ts';
import { type Grammar, LOGICAL_BITS } from './grammar.ts';
import { computesUnsigned } from './signs.ts';

export interface Entry {
  readonly term: Term;
  readonly bits: number;
  /** On the sample it is always 0 or 1. */
  readonly isBoolean: boolean;
  readonly isUnsigned: boolean;
  /** How its value follows from those of two earlier entries, unless it is a leaf. */
  readonly apply?: (left: number, right: number) => number;
  readonly left: number;
  readonly right: number;
}

interface Combiner {
  readonly bits: number;
  readonly apply: (left: number, right: number) => number;
  readonly build: (left: Term, right: Term) => Term;
  /** One order of the operands is enough. */
  readonly isSymmetric: boolean;
  readonly divides?: boolean;
  /** Which expressions it takes as operands. */
  readonly accepts: (operand: Entry) => boolean;
  /** The combiner that C takes in its place for these operands, if there is one. */
  readonly twinFor?: (left: Entry, right: Entry) => Combiner | undefined;
}

const MIRRORS: Partial<Record<BinaryOperator, BinaryOperator>> = {
  '<': '>',
  '>': '<',
  '<=': '>=',
  '>=': '<=',
  'u<': 'u>',
  'u>': 'u<',
  'u<=': 'u>=',
  'u>=': 'u<=',
};

/** People add and multiply tests. `a < b < c` and `min(a < b, c)` are short too, but nobody could read them. */
export const TAKING_TESTS: readonly BinaryOperator[] = ['+', '-', '*', '^'];

function binaryCombiner(operator: BinaryOperator, bits: number): Combiner {
  const { apply, commutes, divides } = BINARY[operator];
  const mirror = commutes ? operator : MIRRORS[operator];
  const written = writtenAs(operator);
  const unsigned = operatorOn(UNSIGNED, written);
  const twin = unsigned === operator ? undefined : binaryCombiner(unsigned, bits);
  // People write `x + 1` and `x > 0`, but `2 * x`.
  const isBackward = (left: Term, right: Term): boolean =>
    (operator === '*' ? right : left).kind === 'number';
  return {
    bits,
    apply,
    build: (left, right) =>
      mirror && isBackward(left, right)
        ? binary(mirror, right, left)
        : binary(operator, left, right),
    isSymmetric: mirror !== undefined,
    divides,
    accepts: ({ term }) => TAKING_TESTS.includes(operator) || !isTest(term),
    twinFor: (left, right) =>
      computesUnsigned(written, left.isUnsigned, right.isUnsigned) ? twin : undefined,
  };
}

function logicalCombiner(operator: LogicalOperator): Combiner {
  return {
    bits: LOGICAL_BITS[operator],
    apply:
      operator === '&&'
        ? (left, right) => +(left !== 0 && right !== 0)
        : (left, right) => +((left | right) !== 0),
    build: (left, right) => ({ kind: 'logical', operator, left, right }),
    isSymmetric: true,
    accepts: ({ isBoolean }) => isBoolean,
  };
}

function combinersOf({ binaryBits }: Grammar): Combiner[] {
  return [
    ...(Object.keys(LOGICAL_BITS) as LogicalOperator[]).map(logicalCombiner),
    ...Object.entries(binaryBits).map(([operator, bits]) =>
      binaryCombiner(operator as BinaryOperator, bits),
    ),
  ];
}

/** Where few tuples exist, new expressions run out; the search ends here at the latest. */
const MOST_BITS = 40;

/** Combinations tried between two pauses. */
const STRIDE = 4096;

export class Bank {
  readonly entries: Entry[] = [];
  /** Each entry's values on the sample, end to end. */
  private values = new Int32Array(2 ** 12);
  private readonly seen = new Set<number>();
  private readonly byBits: number[][] = [];
  private readonly enumeration = this.enumerate();
  private tried = 0;
  /** All that are shorter have been enumerated. */
  private nextBits = 1;

  constructor(
    readonly grammar: Grammar,
    readonly sample: readonly (readonly number[])[],
    private readonly spend: (work: number) => void,
  ) {}

  /** Enumerates a little further, and says whether there was anything left to do. */
  grow(): boolean {
    const before = this.tried;
    const { done } = this.enumeration.next();
    this.spend((this.tried - before) * (150 + 5 * this.sample.length));
    return !done;
  }

  /** Grows to `count` entries, or until it has all that are shorter than `bits`. */
  *growTo(count: number, bits: number): Generator<undefined> {
    const { entries } = this;
    const isEnough = (): boolean => entries.length >= count || this.nextBits >= bits;
    while ((entries.length === 0 || !isEnough()) && this.grow()) yield;
  }

  /** How many entries are shorter than `bits`. */
  countBelow(bits: number): number {
    return this.byBits.reduce((count, { length }, own) => count + (own < bits ? length : 0), 0);
  }

  sampleValuesOf(entry: number): Int32Array {
    return this.values.subarray(entry * this.sample.length, (entry + 1) * this.sample.length);
  }

  /** The values of the first `count` entries on `tuples`, entry after entry. They are as in `Columns`. */
  tabulate(count: number, tuples: readonly (readonly number[])[]): Int32Array {
    const { length } = tuples;
    const table = new Int32Array(count * length);
    const columnOf = (entry: number): Int32Array =>
      table.subarray(entry * length, (entry + 1) * length);
    for (let entry = 0; entry < count; entry++) {
      const { term, apply, left, right } = this.entries[entry];
      if (apply) applyToColumns(apply, columnOf(entry), columnOf(left), columnOf(right));
      else table.set(tuples.map(evaluatorOf(term)), entry * length);
    }
    this.spend(6 * table.length);
    return table;
  }

  private *enumerate(): Generator<void> {
    const { grammar } = this;
    const leaves = [
      ...grammar.observed,
      ...grammar.numbers.map(number),
      ...(grammar.hasWords ? grammar.signs.casts() : []),
    ];
    const combiners = combinersOf(grammar);
    for (let bits = 1; bits <= MOST_BITS; bits++) {
      this.byBits[bits] = [];
      for (const term of leaves) if (grammar.bitsOf(term) === bits) this.addLeaf(term, bits);
      for (const combiner of combiners) yield* this.combine(combiner, bits);
      for (const operator of Object.keys(grammar.unaryBits) as UnaryOperator[]) {
        const build = (operand: Term): Term => ({ kind: 'unary', operator, operand });
        for (const operand of this.byBits[bits - grammar.unaryBits[operator]] ?? []) {
          if (operator !== '-' && isTest(this.entries[operand].term)) continue;
          this.consider({ apply: UNARY[operator], build }, operand, operand, bits);
        }
      }
      this.nextBits = bits + 1;
      yield;
    }
  }

  private *combine(combiner: Combiner, bits: number): Generator<void> {
    const { entries, byBits } = this;
    const operandBits = bits - combiner.bits;
    const isFit = (entry: number): boolean => combiner.accepts(entries[entry]);
    for (let leftBits = operandBits - 1; leftBits > 0; leftBits--) {
      const rightBits = operandBits - leftBits;
      if (combiner.isSymmetric && leftBits < rightBits) break;
      const rights = byBits[rightBits].filter(
        (right) => isFit(right) && !(combiner.divides && this.sampleValuesOf(right).includes(0)),
      );
      for (const left of byBits[leftBits].filter(isFit)) {
        for (const right of rights) {
          if (combiner.isSymmetric && leftBits === rightBits && right < left) continue;
          // `x + x` would be found before `2 * x`.
          if (left === right && combiner.apply !== BINARY['*'].apply) continue;
          this.consider(
            combiner.twinFor?.(entries[left], entries[right]) ?? combiner,
            left,
            right,
            bits,
          );
          if (this.tried % STRIDE === 0) yield;
        }
      }
    }
  }

  private addLeaf(term: Term, bits: number): void {
    const start = this.makeRoom();
    this.values.set(this.sample.map(evaluatorOf(term)), start);
    const isBoolean =
      term.kind === 'observed' && this.sample.every((tuple) => tuple[term.index] >>> 1 === 0);
    const isUnsigned = this.grammar.signs.isUnsigned(term);
    this.seen.add(this.hashAt(start));
    this.byBits[bits].push(
      this.entries.push({
        term,
        bits,
        isBoolean,
        isUnsigned,
        apply: undefined,
        left: -1,
        right: -1,
      }) - 1,
    );
  }

  private consider(
    { apply, build }: Pick<Combiner, 'apply' | 'build'>,
    left: number,
    right: number,
    bits: number,
  ): void {
    this.tried++;
    const start = this.makeRoom();
    const { values, entries } = this;
    const { length } = this.sample;
    let [union, differences] = [0, 0];
    for (let at = 0; at < length; at++) {
      union |= values[start + at] = apply(values[left * length + at], values[right * length + at]);
      differences |= values[start + at] ^ values[start];
    }
    if (differences === 0 || this.seen.size === this.seen.add(this.hashAt(start)).size) return;
    const term = build(entries[left].term, entries[right].term);
    const isUnsigned = this.grammar.signs.isUnsigned(term);
    this.byBits[bits].push(
      entries.push({ term, bits, isBoolean: union >>> 1 === 0, isUnsigned, apply, left, right }) -
        1,
    );
  }

  /** Where the next entry's values go. */
  private makeRoom(): number {
    const start = this.entries.length * this.sample.length;
    if (start + this.sample.length > this.values.length) {
      const larger = new Int32Array(2 * this.values.length);
      larger.set(this.values);
      this.values = larger;
    }
    return start;
  }

  private hashAt(start: number): number {
    return hashOf(this.values, start, start + this.sample.length);
  }
}

/** 52 bits, so that different lists of values all but never collide. */
export function hashOf(values: ArrayLike<number>, start = 0, end = values.length): number {
  let [first, second] = [1, 2];
  for (let at = start; at < end; at++) {
    first = Math.imul(first ^ (first >>> 15) ^ values[at], 0x85ebca6b) + 1;
    second = Math.imul((second ^ (second >>> 13)) + values[at], 0xc2b2ae35) + 1;
  }
  return (first >>> 0) * 2 ** 20 + (second >>> 12);
}
