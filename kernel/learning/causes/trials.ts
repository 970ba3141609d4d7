// Trains the edited sketches side by side, each for a little while, to see whether one of them lets the
// examples be explained. The sketch as it stands takes part too, so that luck is not taken for a mend.
import type { BoundExample } from '../../dvm/binding.ts';
import { ExactEngine } from '../../dvm/exact/engine.ts';
import { declaredOutcomes, type Filling } from '../../dvm/model/model.ts';
import { constantRules } from '../auto/explore.ts';
import { MOST_NOISE, Portfolio } from '../auto/portfolio.ts';
import { prospectsOf } from '../auto/prospects.ts';
import { Scheduler } from '../auto/scheduler.ts';
import { NOISE_BITS, Problem } from '../problem.ts';
import { Random } from '../random.ts';
import { RuleSpace } from '../rules/rule-space.ts';
import { assess, guessFrom, type Solution } from '../solution.ts';
import { TableTooLarge } from '../table-limit.ts';
import { Tables } from '../tables/tables.ts';
import type { TrialEntry } from '../tables/trial.ts';
import type { Suspect } from './suspects.ts';

/** A decision, the values that it observes without an edit, and its answers to them with the edit. */
export interface Clash {
  readonly decision: number;
  readonly tuple: readonly number[];
  readonly answers: readonly { example: BoundExample; outcome: number; value: number }[];
}

export interface Mend {
  readonly suspect: Suspect;
  /** How many examples the trial had, and how many of them it explained. */
  readonly examples: number;
  readonly explained: number;
  /** It explained them all, and not by heart. */
  readonly isConfirmed: boolean;
  readonly clash?: Clash;
}

export interface Trials {
  /** The edit that did best, if the trials give a reason to name one. */
  readonly mend?: Mend;
  /** The sketch as it stands turned out to have a filling that explains the examples. */
  readonly isFillable: boolean;
  /** The table solver found that it has none. */
  readonly isRefuted: boolean;
}

export interface TrialOptions {
  readonly examples: readonly BoundExample[];
  readonly allowance: number;
  readonly seed: number;
  /** The best that training found. */
  readonly fillings?: readonly Filling[];
  /** Surveys have shown that the sketch cannot explain the examples. */
  readonly isProven: boolean;
}

/** The estimated work of setting up a trial: a fixed part, and a part for each loop turn allowed. */
const SETTING_UP = { work: 8e6, aTurn: 200 };

/** A trial's share of the work is its odds times these. */
const SHARES = {
  unedited: 2,
  /** Once the table solver has shown that it cannot explain every example. */
  refuted: 0.05,
  /** For a description half as long as the unedited sketch's, or shorter. */
  leading: 30,
};

/** The bits for saying which edit is meant. A mend must save these, beyond the cost of any mistake. */
const EDIT_BITS = 8;

/** Trials start from the trained model if it misses no more than this share. A worse one traps them. */
const WARM_START = 0.08;

class Contender {
  /** Its work in setting up. */
  private overhead = 0;
  isOut = false;
  search?: { problem: Problem; spaces: RuleSpace[]; portfolio: Portfolio; scheduler: Scheduler };

  constructor(
    private readonly original: Problem,
    private readonly options: TrialOptions,
    readonly suspect?: Suspect,
  ) {}

  get work(): number {
    return this.overhead + (this.search?.problem.work ?? 0);
  }

  get best(): Solution | undefined {
    return this.search?.portfolio.best;
  }

  get explainsAll(): boolean {
    return !!this.search && this.best!.unexplained <= this.search.problem.contradictions;
  }

  get isRefuted(): boolean {
    return !!this.search?.portfolio.hasMistakes && this.search.problem.contradictions === 0;
  }

  turn(start?: readonly Filling[]): void {
    try {
      if (!this.search) return this.setUp(start);
      const { problem, portfolio, scheduler } = this.search;
      if (!this.explainsAll && problem.relaxTurnLimit()) portfolio.reassess();
      scheduler.turn();
    } catch (error) {
      if (!(error instanceof TableTooLarge)) throw error;
      this.isOut = true;
    }
  }

  private setUp(start: readonly Filling[] | undefined): void {
    const { original, suspect, options } = this;
    const { checkpoint, turnLimit } = original;
    const { executable } = suspect?.program ?? original;
    const binder = suspect?.binder ?? original.binder;
    const random = new Random(options.seed);
    const examples = binder.bindAll(options.examples.map(({ example }) => example));
    this.overhead = SETTING_UP.work + SETTING_UP.aTurn * turnLimit;

    // Probing a sketch that an edit has made endless would take long.
    const engine = new ExactEngine(executable, { checkpoint });
    const anything = (decision: number): number =>
      random.pick(declaredOutcomes(executable.decisions[decision].shape) ?? [0, 1]);
    this.isOut = examples.slice(0, 16).every((example) => {
      engine.run(example, anything, turnLimit);
      return engine.ranOutOfTurns;
    });
    if (this.isOut) return;

    const problem = new Problem(
      suspect?.program ?? original,
      binder,
      examples,
      random.fork(),
      options.allowance,
      checkpoint,
    );
    const edit = suspect?.edit;
    this.isOut =
      edit?.kind === 'observation' && !isNews(problem.probed[edit.hole].tuples, edit.position);
    if (this.isOut) return;
    const spaces = RuleSpace.allOf(problem, random.fork());
    const guess = constantRules(problem, ([first]) => first).map((constant, decision) => {
      const filling = start?.[decision];
      const { hole, shape } = executable.decisions[decision];
      const before = original.executable.decisions[decision];
      const fits =
        filling?.kind === 'rule'
          ? shape.kind === 'value' || original.outcomes[decision].length <= shape.actions.length
          : hole.observed.length === before?.hole.observed.length;
      return filling && fits ? filling : constant;
    });
    const portfolio = new Portfolio(problem, spaces, random, guess);
    const scheduler = new Scheduler(problem, portfolio.searches(), () => portfolio.shortest.bits);
    this.search = { problem, spaces, portfolio, scheduler };
  }

  /** Whether its best solution depends on the edit. If not, the sketch could have had it too. */
  needsEdit(): boolean {
    const { edit } = this.suspect!;
    const { trial, fillings } = this.best!;
    const { original } = this;
    if (edit.kind === 'bound') {
      const { policy } = Tables.guessing(trial.problem, guessFrom(fillings, this.search!.spaces));
      const missed = this.options.examples.filter(
        (example) => !original.engine.explains(example, policy, trial.problem.turnLimit),
      );
      return missed.length > trial.unexplained;
    }
    if (edit.kind === 'observation') return !!this.clash();
    return original.outcomes.some((outcomes, decision) =>
      trial.reached(decision).some(({ outcome }) => !outcomes.includes(outcome)),
    );
  }

  /** Two answers of its best solution that only the newly observed value tells apart. */
  clash(): Clash | undefined {
    const { edit } = this.suspect!;
    if (edit.kind !== 'observation' || !this.best) return undefined;
    const { trial } = this.best;
    const { executable, examples } = trial.problem;
    const answerOf = ({ readers: [reader], outcome, tuple }: TrialEntry): Clash['answers'][0] => ({
      example: examples[reader],
      outcome,
      value: tuple[edit.position],
    });
    for (const [decision, { holeIndex }] of executable.decisions.entries()) {
      const firsts = new Map<string, TrialEntry>();
      for (const entry of holeIndex === edit.hole ? trial.reached(decision) : []) {
        const tuple = entry.tuple.toSpliced(edit.position, 1);
        const first = firsts.get(tuple.join()) ?? entry;
        if (first.outcome !== entry.outcome) {
          return { decision, tuple, answers: [first, entry].map(answerOf) };
        }
        firsts.set(tuple.join(), first);
      }
    }
    return undefined;
  }
}

/** Whether the value at `position` ever varies, and is not always one of the others. */
function isNews(tuples: readonly number[][], position: number): boolean {
  const [first] = tuples;
  if (!first) return true;
  const varies = tuples.some((tuple) => tuple[position] !== first[position]);
  const repeats = (at: number): boolean =>
    at !== position && tuples.every((tuple) => tuple[at] === tuple[position]);
  return varies && ![...first.keys()].some(repeats);
}

/** With an entry for nearly every example, any edit that tells the examples apart would fit them. */
function isByHeart(solution: Solution): boolean {
  const { trial, fillings } = solution;
  const entries = fillings.reduce((sum, _, decision) => sum + trial.reached(decision).length, 0);
  return prospectsOf(solution).mayBeByHeart && 2 * entries > trial.penalties.length;
}

export function runTrials(
  original: Problem,
  suspects: readonly Suspect[],
  options: TrialOptions,
): Trials {
  const { allowance, fillings, isProven } = options;
  const unedited = new Contender(original, options);
  const edited = suspects.map((suspect) => new Contender(original, options, suspect));
  const all = [unedited, ...edited];
  unedited.turn();
  const { search } = unedited;
  const trained = search && fillings && assess(search.problem, search.spaces, fillings);
  const count = search?.problem.examples.length ?? options.examples.length;
  const isMostlyRight = !!trained && trained.unexplained <= MOST_NOISE * count;
  const start = trained && trained.unexplained <= WARM_START * count ? fillings : undefined;

  const bitsOf = ({ search }: Contender): number => search?.portfolio.shortest.bits ?? Infinity;
  const bitsToBeat = (): number => Math.min(bitsOf(unedited), trained?.bits ?? Infinity);
  const shareOf = (contender: Contender): number => {
    if (contender.isOut) return 0;
    const refuted = contender.isRefuted || (contender === unedited && isProven);
    const saving = Math.max(
      0,
      Math.min(1, 2 * (1 - bitsOf(contender) / (start ? bitsToBeat() : bitsOf(unedited))) || 0),
    );
    const odds = contender.suspect?.odds ?? SHARES.unedited;
    return odds * (refuted ? SHARES.refuted : 1) * SHARES.leading ** saving;
  };
  const mendOf = (contender: Contender, isConfirmed: boolean): Mend => ({
    suspect: contender.suspect!,
    examples: count,
    explained: count - (contender.best?.unexplained ?? count),
    isConfirmed,
    clash: isConfirmed ? contender.clash() : undefined,
  });
  const ending = (mend?: Mend, isFillable = false): Trials => ({
    mend,
    isFillable,
    isRefuted: unedited.isRefuted,
  });
  /** A few wrong examples can be fitted by a patch on any value, which saves no more than it costs. */
  const isWorthIt = (contender: Contender): boolean =>
    !isMostlyRight || contender.best!.bits + EDIT_BITS + NOISE_BITS < trained.bits;

  while (edited.length > 0 && all.reduce((sum, { work }) => sum + work, 0) < allowance) {
    const due = all.map((each) => (each.work + SETTING_UP.work) / shareOf(each));
    const next = all[due.indexOf(Math.min(...due))];
    if (next.isOut) break;
    const judged = next.best;
    next.turn(start);
    if (next.isOut || next.best === judged || !next.explainsAll) continue;
    const isOnlyOne = isProven && edited.length === 1;
    if (isByHeart(next.best!) && !isOnlyOne) continue;
    if (next === unedited || !next.needsEdit()) return ending(undefined, true);
    if (isWorthIt(next)) return ending(mendOf(next, !isByHeart(next.best!)));
  }

  const [leader] = edited
    .filter(({ isOut }) => !isOut)
    .sort((first, second) => shareOf(second) - shareOf(first));
  if (!leader) return ending();
  const { edit, nowRead } = leader.suspect!;
  const leads =
    bitsOf(leader) + EDIT_BITS + NOISE_BITS < (3 / 4) * bitsToBeat() && !isByHeart(leader.best!);
  const isHinted = !!nowRead || (edit.kind === 'observation' && edit.isUnused);
  const isLeftOpen =
    (isProven || unedited.isRefuted || isHinted) && !leader.isRefuted && !isMostlyRight;
  return ending(leads || isLeftOpen ? mendOf(leader, false) : undefined);
}
