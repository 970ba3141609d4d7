// Rules without branches that fit the evidence. They come from the bank, from weighted sums, and from
// pairs of short expressions. Each is screened on the first few clues before it is judged on all.
import { BINARY, operatorOn, type WrittenOperator } from '../../core/operators.ts';
import { binary } from '../../core/term.ts';
import { UNSIGNED } from '../../core/types.ts';
import { Columns } from './columns.ts';
import { type Clue, regretOf } from './evidence.ts';
import { BINARY_BITS } from './grammar.ts';
import { type Evaluated, LEAST_FORM_BITS, OuterForms } from './outer-forms.ts';
import type { RuleSpace } from './rule-space.ts';
import type { Shortlist } from './shortlist.ts';
import { wrappingBitsOf } from './wrapping.ts';

/** How far a search for rules looks. */
export interface Reach {
  readonly expressions: number;
  readonly sums: number;
  /** Every two of this many expressions are also compared, added, subtracted and multiplied. */
  readonly paired: number;
  /** How many samples of the points each formula is solved on, in case some hold wrong examples. */
  readonly samples: number;
  /** The same for working back from the outcomes to the bank. */
  readonly windows: number;
  /** So many expressions are tried as the outermost of three, and so many inside a quotient or a remainder. */
  readonly outermost: number;
  readonly subjects: number;
  /** In bits. Solving ends once a rule this short is right at every point. */
  readonly convincing: number;
  /** Leaves out branches between computed values, which can fit any errors that other holes cause. */
  readonly isPlain?: boolean;
}

const FIRST_CLUES = 20;

/** Expressions tried between two pauses. */
const STRIDE = 2048;

const PAIRED_TESTS: WrittenOperator[] = ['>', '>=', '==', '!='];
const PAIRED_VALUES: WrittenOperator[] = ['+', '-', '*'];

/** The regret of getting every clue wrong in the mildest way. */
function stakeOf(clues: readonly Clue[]): number {
  return clues.reduce((total, clue) => total + (clue.regrets[1] ?? clue.otherwise), 0);
}

export class ExpressionFitter {
  private readonly first: readonly Clue[];
  private readonly screen: OuterForms;
  private readonly forms: OuterForms;
  private readonly columns: Columns;
  private readonly firstStake: number;
  /** Of all the regret that is allowed, the first clues may take this share and this margin for chance. */
  private readonly share: number;
  private readonly margin: number;

  /** The most telling clues come first. With `isTest` their outcomes are 0 and 1, whatever the decision's are. */
  constructor(
    private readonly space: RuleSpace,
    private readonly clues: readonly Clue[],
    private readonly isTest: boolean,
    private readonly shortlist: Shortlist,
  ) {
    this.first = clues.slice(0, FIRST_CLUES);
    this.screen = new OuterForms(this.first, space, isTest);
    this.forms = new OuterForms(clues, space, isTest);
    this.columns = new Columns(clues, space.grammar.width);
    this.firstStake = stakeOf(this.first);
    this.share = Math.min(1, (1.5 * this.firstStake) / Math.max(1, stakeOf(clues)));
    this.margin = clues.length > FIRST_CLUES ? this.firstStake / FIRST_CLUES : 0;
  }

  /** Offers what fits to the shortlist. */
  *fit(reach: Reach): Generator<undefined> {
    const { space, first, shortlist } = this;
    const { bank, grammar } = space;
    yield* bank.growTo(reach.expressions, shortlist.limit);
    const count = Math.min(reach.expressions, bank.entries.length);
    const values = bank.tabulate(
      count,
      first.map(({ tuple }) => tuple),
    );
    for (let entry = 0; entry < count && bank.entries[entry].bits < shortlist.limit; entry++) {
      const { term, bits, isBoolean } = bank.entries[entry];
      this.consider({ term, isBoolean, values, offset: entry * first.length }, bits);
      if (entry % STRIDE === STRIDE - 1) yield;
    }

    const columns = new Columns(first, grammar.width);
    for (const term of space.sums(reach.sums)) {
      const bits = grammar.bitsOf(term);
      if (bits < shortlist.limit) {
        this.consider({ term, isBoolean: false, values: columns.of(term), offset: 0 }, bits);
      }
    }

    for (const operator of this.isTest ? PAIRED_TESTS : PAIRED_VALUES) {
      yield* this.fitPairs(
        operator,
        Math.min(count, reach.paired),
        values,
        bank.entries[count - 1].bits,
      );
    }
  }

  /**
   * The two halves of a long rule are each short, and a wrong pair fails on its first clue or two.
   * `table` has the halves' values, and pairs shorter than `leastBits` are in the bank already.
   */
  private *fitPairs(
    written: WrittenOperator,
    count: number,
    table: Int32Array,
    leastBits: number,
  ): Generator<undefined> {
    const { space, first } = this;
    const { commutes, compares = false } = BINARY[written];
    const unsigned = operatorOn(UNSIGNED, written);
    const [applySigned, applyUnsigned] = [BINARY[written].apply, BINARY[unsigned].apply];
    const halves = space.bank.entries.slice(0, count);
    const values = new Int32Array(first.length);
    for (const [left, one] of halves.entries()) {
      if (compares && one.isBoolean) continue;
      let steps = count;
      for (let right = 0; right < (commutes ? left : count); right++) {
        const other = halves[right];
        const bits = one.bits + other.bits + BINARY_BITS[written];
        const room = this.shortlist.limit - bits;
        if (room <= 0) break;
        if (bits < leastBits || (compares && other.isBoolean)) continue;
        const allowance = Math.min(room, this.share * room + this.margin, this.firstStake / 4);
        const isUnsigned = one.isUnsigned || other.isUnsigned;
        const apply = isUnsigned ? applyUnsigned : applySigned;
        let regret = 0;
        for (let at = 0; at < first.length && regret < allowance; at++, steps++) {
          values[at] = apply(table[left * first.length + at], table[right * first.length + at]);
          regret += regretOf(first[at], values[at]);
        }
        if (regret >= allowance) continue;
        this.consider(
          {
            term: binary(isUnsigned ? unsigned : written, one.term, other.term),
            isBoolean: compares,
            values,
            offset: 0,
          },
          bits,
        );
      }
      space.problem.spend(20 * steps);
      yield;
    }
  }

  /** `expression` comes with its values on the first clues. */
  private consider(expression: Evaluated, bits: number): void {
    const { space, shortlist } = this;
    const room = shortlist.limit - bits;
    if (room <= 0) return;
    let isPromising = false;
    const allowance = Math.min(room, LEAST_FORM_BITS + this.share * room + this.margin);
    this.screen.judge(expression, allowance, () => (isPromising = true));
    space.problem.spend(isPromising ? 300 + bits * this.clues.length : 300);
    if (!isPromising) return;
    const { term, isBoolean } = expression;
    this.forms.judge(
      { term, isBoolean, values: this.columns.of(term), offset: 0 },
      room,
      (build, regret) => {
        const rule = build();
        const cost = space.grammar.bitsOf(rule) + regret;
        if (cost < shortlist.limit) {
          shortlist.offer(rule, cost + wrappingBitsOf(rule, this.clues, space.grammar.signs));
        }
      },
    );
  }
}
