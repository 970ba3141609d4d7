// Works back from the outcomes to meet the bank in the middle. If the rule is `e + rest`, then `rest` has
// known values, and a hash table says whether the bank has it. If it is `e & rest`, both have all the bits of
// each outcome, and few expressions do. So rules twice as long as the bank's are within reach, and more.
import { BINARY, operatorOn, type WrittenOperator } from '../../../core/operators.ts';
import { binary, type Term } from '../../../core/term.ts';
import { INT, UNSIGNED } from '../../../core/types.ts';
import type { Grammar } from '../grammar.ts';
import type { Points } from './points.ts';
import type { Window } from './window.ts';

/** A way to have `goal` as `known` and `rest` joined by an operator, where the two others fix `rest`. */
interface Inverse {
  readonly operator: '+' | '-' | '^';
  readonly rest: (goal: number, known: number) => number;
  readonly isKnownFirst: boolean;
}

export const INVERSES: readonly Inverse[] = [
  { operator: '+', rest: BINARY['-'].apply, isKnownFirst: true },
  { operator: '-', rest: BINARY['+'].apply, isKnownFirst: false },
  { operator: '-', rest: (goal, known) => (known - goal) | 0, isKnownFirst: true },
  { operator: '^', rest: BINARY['^'].apply, isKnownFirst: true },
];

/** An operand of these must leave the result as it is when joined with it: `(a & b) & a` is `a & b`. */
const ABSORBING = ['&', '|', 'min', 'max'] as const;

/** These have no inverse, but their right operand is usually short. */
const LOSSY = ['/', '%', '>>', '<<'] as const;

/** How many expressions are tried as the shorter operand of each kind of operator. */
const SHORTER = { inverse: 8000, filtered: 24, lossy: 16 };

/** Expressions that agree on a window are many only where it tells little, and the shortest are first. */
const MOST_ALIKE = 6;

/** Finds entries by a hash that the operator respects, so that the hash of `goal - known` takes one step. */
class Index {
  readonly hashes: Int32Array;
  private readonly heads: Int32Array;
  private readonly links: Int32Array;
  private readonly shift: number;

  constructor(
    readonly hashOf: (values: Int32Array, start: number) => number,
    { rows, count, table }: Window,
  ) {
    this.shift = Math.clz32(count) - 1;
    this.heads = new Int32Array(2 ** (32 - this.shift)).fill(-1);
    [this.hashes, this.links] = [new Int32Array(count), new Int32Array(count)];
    for (let entry = count - 1; entry >= 0; entry--) {
      const slot = this.slotOf((this.hashes[entry] = hashOf(table, entry * rows.length)));
      this.links[entry] = this.heads[slot];
      this.heads[slot] = entry;
    }
  }

  /** The first entry with that hash, or the next after one. It is -1 if there is none. */
  find(hash: number, after?: number): number {
    let entry = after === undefined ? this.heads[this.slotOf(hash)] : this.links[after];
    while (entry >= 0 && this.hashes[entry] !== hash) entry = this.links[entry];
    return entry;
  }

  private slotOf(hash: number): number {
    return Math.imul(hash ^ (hash >>> 16), 0x9e3779b1) >>> this.shift;
  }
}

export class InverseSearch {
  private readonly sums: Index;
  private readonly parities: Index;
  private readonly width: number;
  private readonly goal: Int32Array;
  private readonly bits: Grammar['binaryBits'];

  /** No rule as long as `limit` gives is of use. */
  constructor(
    private readonly points: Points,
    private readonly window: Window,
    private readonly limit: () => number,
  ) {
    const width = (this.width = window.rows.length);
    this.goal = new Int32Array(window.rows.map((row) => points.words[row]));
    this.bits = points.space.grammar.binaryBits;
    this.sums = new Index((values, start) => {
      let hash = 0;
      for (let at = 0; at < width; at++) {
        hash = (Math.imul(hash, 0x85ebca6b) + values[start + at]) | 0;
      }
      return hash;
    }, window);
    this.parities = new Index((values, start) => {
      let hash = 0;
      for (let at = 0; at < width; at++) {
        hash = (hash << 7) ^ (hash >>> 25) ^ (hash >>> 3) ^ values[start + at];
      }
      return hash;
    }, window);
    points.spend(window.count * (40 + 4 * width));
  }

  /** Rules that join two expressions. */
  *ofTwo(): Generator<Term | undefined> {
    yield* this.pairs(this.goal, 0);
    const all = [...Array(this.window.count).keys()];
    for (const operator of LOSSY) {
      yield* this.joined(this.goal, 0, operator, all.slice(0, SHORTER.lossy), all);
    }
  }

  /** Rules that join three, of which the outermost is among the first `outermost`. */
  *ofThree(outermost: number): Generator<Term | undefined> {
    const { goal, window, width } = this;
    const { entries } = this.points.space.bank;
    for (let known = 0; known < Math.min(outermost, window.count); known++) {
      for (const inverse of INVERSES) {
        const rest = goal.map((value, at) => inverse.rest(value, window.table[known * width + at]));
        for (const inner of this.pairs(rest, entries[known].bits + this.bits[inverse.operator])) {
          yield inner && join(inverse, entries[known].term, inner);
        }
      }
    }
  }

  /** `spent` is the length of what surrounds the pair. */
  private *pairs(goal: Int32Array, spent: number): Generator<Term | undefined> {
    for (const inverse of INVERSES) yield* this.inverted(goal, spent, inverse);
    for (const operator of [...ABSORBING, '*'] as const) {
      const operands = this.operandsFor(goal, operator, this.countBelow(this.limit() - spent));
      yield* this.joined(goal, spent, operator, operands.slice(0, SHORTER.filtered), operands);
    }
  }

  private inverted(goal: Int32Array, spent: number, inverse: Inverse): Term[] {
    const { entries } = this.points.space.bank;
    const index = inverse.operator === '^' ? this.parities : this.sums;
    const room = this.limit() - spent - this.bits[inverse.operator];
    const [hash, count] = [
      index.hashOf(goal, 0),
      Math.min(SHORTER.inverse, this.countBelow(room / 2)),
    ];
    const found: Term[] = [];
    for (let known = 0; known < count && found.length < MOST_ALIKE; known++) {
      const wanted = inverse.rest(hash, index.hashes[known]);
      let rest = index.find(wanted);
      for (
        let alike = 0;
        rest >= 0 && alike < MOST_ALIKE;
        alike++, rest = index.find(wanted, rest)
      ) {
        const [left, right] = inverse.isKnownFirst ? [known, rest] : [rest, known];
        const isShort = entries[known].bits + entries[rest].bits < room;
        if (isShort && this.gives(goal, BINARY[inverse.operator].apply, left, right)) {
          found.push(join(inverse, entries[known].term, entries[rest].term));
        }
      }
    }
    this.points.spend(500 + 20 * count);
    return found;
  }

  /** The entries that could be an operand. */
  private operandsFor(goal: Int32Array, operator: WrittenOperator, count: number): number[] {
    const [{ table }, { width }] = [this.window, this];
    const apply = operator === '*' ? keepsMultiple : this.applierOf(operator);
    const operands: number[] = [];
    let steps = 0;
    for (let entry = 0; entry < count; entry++) {
      let at = 0;
      while (at < width && apply(goal[at], table[entry * width + at]) === goal[at]) at++;
      if (at === width) operands.push(entry);
      steps += at + 1;
    }
    this.points.spend(500 + 8 * steps);
    return operands;
  }

  private *joined(
    goal: Int32Array,
    spent: number,
    operator: WrittenOperator,
    rights: readonly number[],
    lefts: readonly number[],
  ): Generator<Term | undefined> {
    const { entries } = this.points.space.bank;
    for (const right of rights) {
      const room = this.limit() - spent - this.bits[operator] - entries[right].bits;
      const left = this.firstLeft(goal, operator, right, lefts, this.countBelow(room));
      if (left === undefined) continue;
      const [first, second] = [entries[left].term, entries[right].term];
      yield BINARY[operator].commutes && second.kind !== 'number'
        ? binary(operator, second, first)
        : binary(operator, first, second);
    }
    yield;
  }

  private firstLeft(
    goal: Int32Array,
    operator: WrittenOperator,
    right: number,
    lefts: readonly number[],
    end: number,
  ): number | undefined {
    const apply = this.applierOf(operator);
    let at = 0;
    while (at < lefts.length && lefts[at] < end && !this.gives(goal, apply, lefts[at], right)) at++;
    this.points.spend(200 + 15 * at);
    return lefts[at] < end ? lefts[at] : undefined;
  }

  private gives(
    goal: Int32Array,
    apply: (left: number, right: number) => number,
    left: number,
    right: number,
  ): boolean {
    const { table } = this.window;
    const { width } = this;
    for (let at = 0; at < width; at++) {
      if (apply(table[left * width + at], table[right * width + at]) !== goal[at]) return false;
    }
    return true;
  }

  private applierOf(operator: WrittenOperator): (left: number, right: number) => number {
    return BINARY[operatorOn(this.points.space.grammar.signs.hasAny ? UNSIGNED : INT, operator)]
      .apply;
  }

  /** How many of the window's entries are shorter than `bits`. */
  private countBelow(bits: number): number {
    return Math.min(this.window.count, this.points.space.bank.countBelow(bits));
  }
}

/** `product`, if `factor` divides it. */
function keepsMultiple(product: number, factor: number): number {
  return product === 0 || (factor !== 0 && product % factor === 0) ? product : 0;
}

export function join({ operator, isKnownFirst }: Inverse, known: Term, rest: Term): Term {
  const isFirst = isKnownFirst && (operator === '-' || known.kind !== 'number');
  return isFirst ? binary(operator, known, rest) : binary(operator, rest, known);
}
