// Rules without branches that fit the evidence. They come from the bank, from weighted sums, and from
// comparisons of two short expressions. Each is screened on the first few clues before it is judged on all.
import { BINARY, operatorOn, type WrittenOperator } from '../../core/operators.ts';
import { binary } from '../../core/term.ts';
import { UNSIGNED } from '../../core/types.ts';
import { Columns } from './columns.ts';
import { type Clue, regretOf } from './evidence.ts';
import { type Evaluated, LEAST_FORM_BITS, OuterForms } from './outer-forms.ts';
import type { Reach } from './reach.ts';
import type { RuleSpace } from './rule-space.ts';
import type { Shortlist } from './shortlist.ts';
import { wrappingBitsOf } from './wrapping.ts';

const FIRST_CLUES = 20;

/** Expressions tried between two pauses. */
const STRIDE = 2048;

const COMPARISONS: WrittenOperator[] = ['>', '>=', '==', '!='];

/** Limits seldom part words, so even the first reach compares the expressions of one operator. */
const PAIRED_WORDS = 150;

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
    for (const term of space.sums(reach.sums, shortlist.limit)) {
      this.consider(
        { term, isBoolean: false, values: columns.of(term), offset: 0 },
        grammar.bitsOf(term),
      );
    }

    const paired = Math.max(reach.paired, grammar.hasWords && !reach.isPlain ? PAIRED_WORDS : 0);
    if (!this.isTest || paired === 0) return;
    for (const operator of COMPARISONS) yield* this.comparePairs(operator, count, paired, values);
  }

  /**
   * The two sides of a long comparison are each short, and a wrong pair fails on its first few clues.
   * `table` has the values of `count` expressions. Those after the first `paired` are only compared with observed values.
   */
  private *comparePairs(
    written: WrittenOperator,
    count: number,
    paired: number,
    table: Int32Array,
  ): Generator<undefined> {
    const { space, first } = this;
    const {
      bank: { entries },
      grammar,
    } = space;
    const unsigned = operatorOn(UNSIGNED, written);
    const values = new Int32Array(first.length);
    const compare = (left: number, right: number, bits: number): void => {
      const [one, other] = [entries[left], entries[right]];
      const operator = one.isUnsigned || other.isUnsigned ? unsigned : written;
      const { apply } = BINARY[operator];
      const room = this.shortlist.limit - bits;
      const allowance = Math.min(room, this.share * room + this.margin, this.firstStake / 4);
      let [regret, at] = [0, 0];
      for (; at < first.length && regret < allowance; at++) {
        values[at] = apply(table[left * first.length + at], table[right * first.length + at]);
        regret += regretOf(first[at], values[at]);
      }
      space.problem.spend(30 + 15 * at);
      if (regret >= allowance) return;
      this.consider(
        { term: binary(operator, one.term, other.term), isBoolean: true, values, offset: 0 },
        bits,
      );
    };
    for (let long = 0; long < count; long++) {
      for (let short = 0; short < Math.min(long, long < paired ? long : grammar.width); short++) {
        const bits = entries[long].bits + entries[short].bits + grammar.binaryBits[written];
        if (bits >= this.shortlist.limit) break;
        if (entries[long].isBoolean || entries[short].isBoolean) continue;
        compare(long, short, bits);
        if (!BINARY[written].commutes) compare(short, long, bits);
      }
      if (long % 16 === 0) yield;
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
