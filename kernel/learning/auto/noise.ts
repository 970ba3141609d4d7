// Reading the examples as a short model plus exceptions. The searches charge dearly for each miss, so
// that a partly right rule is worth its length. Among noisy examples that price pays for tests which
// only fit the noise. Here a miss costs what it takes to list it, which is less the more there are.
import type { Filling } from '../../dvm/model/model.ts';
import { Guessing } from '../guessing.ts';
import { NOISE_BITS, type Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { REACHES } from '../rules/reach.ts';
import type { RuleSpace } from '../rules/rule-space.ts';
import { assess, type Solution } from '../solution.ts';
import { isListing } from '../tables/programs.ts';
import { constantRules } from './explore.ts';
import { refine } from './refine.ts';

/**
 * A solution that explains every example is taken as learned by heart if it is this many times as long
 * as a model with its exceptions. A table of noisy classes is 4 to 7 times as long, and a small
 * irregular table that half follows some rule stays under 2.
 */
const BY_HEART = 2;

/** The fewest bits that any model with an exception takes. */
const LEAST_BITS = NOISE_BITS + 8;

/** The price of a miss while rules are fitted. Above the most, a rule would grow for a mistake or two. */
const MISS_BITS = { least: 1, most: 4 };

export interface Account {
  readonly fillings: readonly Filling[];
  readonly unexplained: number;
  /** The description length of the fillings and the list of their exceptions. */
  readonly bits: number;
  readonly beatsGuessing: boolean;
}

/** A reading of one problem's examples as noisy. */
export class NoisyReading {
  /** The shortest account of the examples so far. */
  account?: Account;
  private knownGuessing?: Guessing;

  constructor(
    private readonly problem: Problem,
    private readonly spaces: readonly RuleSpace[],
    private readonly random: Random,
  ) {}

  private get guessing(): Guessing {
    return (this.knownGuessing ??= new Guessing(this.problem));
  }

  /** Whether the solution explains every example, and is too short to have learned noise by heart. */
  isCredible({ unexplained, bits }: Solution): boolean {
    if (unexplained > 0) return false;
    if (isListing(this.problem)) return true;
    return bits <= BY_HEART * (this.account?.bits ?? LEAST_BITS) || bits <= this.guessing.bits;
  }

  /**
   * Looks for a shorter account, from each of the `leads` and the first time also from nothing. It says
   * whether a lead gave one. Fitting stops once `work` is spent.
   */
  look(leads: readonly Solution[], work: number): boolean {
    const { problem } = this;
    const started = problem.work;
    const isFirst = !this.account;
    const constants = constantRules(problem, ([first]) => first);
    if (isFirst) this.shorten(constants, 0, started + work / 3);
    const before = this.account!.bits;
    for (const { fillings } of new Set(leads)) this.shorten(fillings, 0, started + (2 * work) / 3);
    const isLed = this.account!.bits < before - 1;
    const { fillings, beatsGuessing } = this.account!;
    if (beatsGuessing && (isFirst || isLed)) this.shorten(fillings, 1, started + work);
    return isLed;
  }

  private shorten(fillings: readonly Filling[], reach: number, lastWork: number): void {
    const { problem, spaces, random } = this;
    if (this.account && problem.work > lastWork) return;
    const missBits = this.missBits();
    problem.amongMistakes(missBits, () => {
      const start = assess(problem, spaces, fillings);
      this.keep(start, missBits);
      const refining = { spaces, random, reach: REACHES[reach], rulesOnly: true, lastWork };
      for (const shorter of refine(start, refining)) if (shorter) this.keep(shorter, missBits);
    });
  }

  /** What one more miss adds to the account. At first a quarter of the examples are taken as wrong. */
  private missBits(): number {
    const share = this.account ? this.account.unexplained / this.problem.examples.length : 0.25;
    const bits = Math.log2((1 - share) / share) + this.guessing.correctionBits;
    return Math.max(MISS_BITS.least, Math.min(MISS_BITS.most, bits));
  }

  private keep({ fillings, lengths, unexplained, trial }: Solution, missBits: number): void {
    const { guessing } = this;
    const missed = this.problem.examples.filter((_, at) => trial.penalties[at] > 0);
    const length = lengths.reduce((total, each) => total + each, 0);
    // A mistake spoils a cell or two. The rest of the penalty is for examples that are further off.
    const furtherOff = trial.penalty - missBits * unexplained;
    const bits =
      length + (unexplained > 0 ? NOISE_BITS + guessing.bitsToCorrect(missed) + furtherOff : 0);
    if (this.account && bits >= this.account.bits - 1e-6) return;
    const beatsGuessing = guessing.isBeatenBy(length, missed);
    this.account = { fillings, unexplained, bits, beatsGuessing };
  }
}
