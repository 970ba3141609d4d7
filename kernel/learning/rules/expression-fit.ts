// Rules without branches that fit the evidence. Each expression of the bank is tried as it is, and
// inside a few outer forms whose numbers are solved for: `e + k`, `(e + k) % m`, `e / m`, `e > k` and
// `e == k`. That reaches rules four nodes longer than the bank's own.
import { BINARY, type BinaryOperator } from '../../language/operators.ts';
import { Columns } from './columns.ts';
import { BINARY_BITS } from './grammar.ts';
import { type Clue, isDecisive, regretOf } from './evidence.ts';
import type { RuleSpace } from './rule-space.ts';
import type { Shortlist } from './shortlist.ts';
import { least, Splitter, testsOf } from './splits.ts';
import { binary, negation, number, plus, type Term } from './term.ts';

/** How far a search for rules looks. */
export interface Reach {
  readonly expressions: number;
  readonly sums: number;
  /** Every two of this many expressions are also compared, added, subtracted and multiplied. */
  readonly paired: number;
  /** Leaves out branches between computed values, which can fit any errors that other holes cause. */
  readonly isPlain?: boolean;
}

/** An expression has to do well on this many clues before it is tried on all. */
const FIRST_CLUES = 20;

/** Expressions tried between two pauses. */
const STRIDE = 2048;

/** No outer form is shorter. */
const LEAST_FORM_BITS = 7;

const PAIRED_TESTS: BinaryOperator[] = ['>', '>=', '==', '!='];
const PAIRED_VALUES: BinaryOperator[] = ['+', '-', '*'];

/** Takes a rule and its regret. */
type Found = (rule: () => Term, regret: number) => void;

/** Judges an expression's outer forms on some of the clues. */
class Forms {
  private readonly decisive: number;
  private readonly splitter?: Splitter;

  constructor(
    private readonly clues: readonly Clue[],
    private readonly space: RuleSpace,
    private readonly isTest: boolean,
  ) {
    this.decisive = clues.filter(isDecisive).length;
    const amounts = Float64Array.from(
      clues.flatMap((clue) => [regretOf(clue, 0), regretOf(clue, 1)]),
    );
    if (isTest) {
      this.splitter = new Splitter({ classes: 2, amounts, score: least }, [...clues.keys()]);
    }
  }

  /** Reports the forms whose regret is below `room`. The expression's values start at `offset`. */
  judge(
    term: Term,
    isBoolean: boolean,
    values: Int32Array,
    offset: number,
    room: number,
    found: Found,
  ): void {
    const attempt = (
      rule: () => Term,
      allowance: number,
      outcomeOf: (value: number) => number,
    ): void => {
      let regret = 0;
      for (let at = 0; at < this.clues.length && regret < allowance; at++) {
        regret += regretOf(this.clues[at], outcomeOf(values[offset + at]));
      }
      if (regret < allowance) found(rule, regret);
    };
    attempt(() => term, room, same);
    const spare = room - LEAST_FORM_BITS;
    if (spare <= 0) return;

    const split = this.splitter?.best(values, offset);
    if (split && split.score < spare) {
      for (const { test, holdsAbove } of testsOf(term, isBoolean, split)) {
        const { apply } = BINARY[split.operator];
        attempt(
          () => test,
          spare,
          (value) => apply(value, split.low) ^ +!holdsAbove,
        );
        attempt(
          () => negation(test),
          spare,
          (value) => apply(value, split.low) ^ +holdsAbove,
        );
      }
    }
    if (isBoolean) return;

    const shift = this.isTest ? 0 : this.commonShift(values, offset, 2 ** 32) | 0;
    if (shift !== 0) {
      attempt(
        () => plus(term, shift),
        spare,
        (value) => value + shift,
      );
    }
    for (const { modulus, least } of this.isTest ? [{ modulus: 2, least: 0 }] : this.space.moduli) {
      // C's remainder of a negative number is negative, so enough whole periods are added.
      let lowest = 0;
      for (let at = 0; at < this.clues.length; at++) lowest = Math.min(lowest, values[offset + at]);
      const turn = remainder(this.commonShift(values, offset, modulus) - least, modulus);
      const added = turn + modulus * Math.max(0, Math.ceil(-(lowest + turn) / modulus));
      const rule = (): Term => plus(binary('%', plus(term, added), number(modulus)), least);
      attempt(rule, spare, (value) => ((value + added) % modulus) + least);
    }
    for (const base of this.isTest ? [] : this.space.grammar.bases) {
      attempt(
        () => binary('/', term, number(base)),
        spare,
        (value) => (value / base) | 0,
      );
    }
  }

  /** What most clues would have added to the value, if most agree: Boyer and Moore's majority vote. */
  private commonShift(values: Int32Array, offset: number, modulus: number): number {
    let [leader, lead] = [0, 0];
    for (let at = 0; at < this.decisive; at++) {
      const difference = this.clues[at].outcomes[0] - values[offset + at];
      const shift = modulus > 2 ** 31 ? difference : remainder(difference, modulus);
      if (lead === 0) leader = shift;
      lead += shift === leader ? 1 : -1;
    }
    return leader;
  }
}

function same(value: number): number {
  return value;
}

function remainder(value: number, modulus: number): number {
  return ((value % modulus) + modulus) % modulus;
}

/**
 * Offers the rules that fit `clues`, which have the most telling first. With `isTest` their outcomes
 * are 0 and 1, whatever the decision's are.
 */
export function* fitExpressions(
  space: RuleSpace,
  clues: readonly Clue[],
  isTest: boolean,
  reach: Reach,
  shortlist: Shortlist,
): Generator<undefined> {
  const { bank, grammar, problem } = space;
  yield* bank.growTo(reach.expressions, shortlist.limit);
  const first = clues.slice(0, FIRST_CLUES);
  const [quick, full] = [first, clues].map((some) => new Forms(some, space, isTest));
  const stakeOf = (some: readonly Clue[]): number =>
    some.reduce((total, clue) => total + (clue.regrets[1] ?? clue.otherwise), 0);
  const firstStake = stakeOf(first);
  // The first clues' share of the regret, with a margin for chance.
  const share = Math.min(1, (1.5 * firstStake) / Math.max(1, stakeOf(clues)));
  const margin = first.length < clues.length ? firstStake / FIRST_CLUES : 0;
  const [firstColumns, allColumns] = [first, clues].map(
    (some) =>
      new Columns(
        some.map(({ tuple }) => tuple),
        grammar.width,
      ),
  );
  const offer: Found = (rule, regret) => {
    const term = rule();
    shortlist.offer(term, grammar.bitsOf(term) + regret);
  };

  function consider(
    term: Term,
    bits: number,
    isBoolean: boolean,
    table: Int32Array,
    offset: number,
  ): void {
    const room = shortlist.limit - bits;
    if (room <= 0) return;
    let isPromising = false;
    const early = Math.min(room, LEAST_FORM_BITS + share * room + margin);
    quick.judge(term, isBoolean, table, offset, early, () => (isPromising = true));
    problem.spend(isPromising ? 1500 + (30 + bits) * clues.length : 1500);
    if (isPromising) full.judge(term, isBoolean, allColumns.of(term), 0, room, offer);
  }

  const count = Math.min(reach.expressions, bank.entries.length);
  const table = bank.tabulate(
    count,
    first.map(({ tuple }) => tuple),
  );
  for (let entry = 0; entry < count && bank.entries[entry].bits < shortlist.limit; entry++) {
    const { term, bits, isBoolean } = bank.entries[entry];
    consider(term, bits, isBoolean, table, entry * first.length);
    if (entry % STRIDE === STRIDE - 1) yield;
  }
  const column = new Int32Array(first.length);
  for (const sum of space.sums(reach.sums)) {
    const bits = grammar.bitsOf(sum);
    if (bits < shortlist.limit) consider(sum, bits, false, firstColumns.of(sum), 0);
  }

  // Two halves of a long rule are each short, and a wrong pair fails on its first clue or two.
  const halves = bank.entries.slice(0, Math.min(count, reach.paired));
  const covered = bank.entries[count - 1].bits;
  for (const operator of isTest ? PAIRED_TESTS : PAIRED_VALUES) {
    const { apply, commutes, compares } = BINARY[operator];
    for (const [left, one] of halves.entries()) {
      if (compares && one.isBoolean) continue;
      let work = 0;
      for (let right = 0; right < (commutes ? left : halves.length); right++) {
        const other = halves[right];
        const bits = one.bits + other.bits + BINARY_BITS[operator];
        const room = shortlist.limit - bits;
        if (room <= 0) break;
        if (bits < covered || (compares && other.isBoolean)) continue;
        const allowance = Math.min(room, share * room + margin, firstStake / 4);
        let regret = 0;
        for (let at = 0; at < first.length && regret < allowance; at++, work += 20) {
          column[at] = apply(table[left * first.length + at], table[right * first.length + at]);
          regret += regretOf(first[at], column[at]);
        }
        if (regret < allowance) {
          consider(binary(operator, one.term, other.term), bits, compares === true, column, 0);
        }
      }
      problem.spend(work + 20 * halves.length);
      yield;
    }
  }
}
