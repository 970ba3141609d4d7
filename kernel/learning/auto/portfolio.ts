// The searches of the default learner, and the shortest solution that any of them has led to.
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Filling } from '../../dvm/model/model.ts';
import { stateMergers } from '../automata/merge.ts';
import { besideBranches, constantFinders } from '../constants/finders.ts';
import { descend } from '../network/descent.ts';
import { WAVE_RECIPE } from '../network/wave-recipe.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { enumerateRules } from '../rules/enumerate.ts';
import { REACHES } from '../rules/reach.ts';
import type { RuleSpace } from '../rules/rule-space.ts';
import type { Candidate, Finder, Finding } from '../search.ts';
import { assess, type Solution } from '../solution.ts';
import { TableTooLarge } from '../table-limit.ts';
import { annealers } from '../tables/anneal.ts';
import { solveTables } from '../tables/backtrack.ts';
import { constantRules, exploreRules, rulesBesideTables } from './explore.ts';
import { refine } from './refine.ts';
import { IDLE, type Search, type Searching } from './scheduler.ts';

/** A solution that misses more than this share of the examples is no explanation, however short. */
export const MOST_NOISE = 0.2;

/**
 * The work that each earlier search has had when these join in. Code is slow on its first run, so
 * a search that is not needed costs an easy task far more than its share.
 */
const DELAYS = { tables: 1e7, mixed: 2e7, descent: 4e7 };

/**
 * Estimated cost of a soft run, per loop turn allowed. A typical run uses a quarter of its allowance.
 * It cannot be paused, so the other searches get a start of about as much.
 */
const SOFT_WORK_A_TURN = 5000;

/** Where a run makes one decision, the examples give its table outright, and only its rule is left to find. */
const DIRECT_SHARE = 6;

export function isMostlyRight({ unexplained }: Candidate, { examples }: Problem): boolean {
  return unexplained <= MOST_NOISE * examples.length;
}

export class Portfolio {
  /** The solution to hand over. */
  best: Solution;
  /** The solution to build on. It differs from `best` where that has only learnt examples by heart. */
  shortest: Solution;
  /** The shortest of the solutions that miss fewest examples, however long it is. */
  fullest: Solution;
  /** When `best` or `shortest` last changed, as `Problem.work`. */
  foundAt: number;
  /** How many of `REACHES` have been searched in vain for rules that would shorten `shortest`. */
  reachesTried = 0;
  /** The search that goes through `REACHES`. */
  readonly deepening: Searching = this.deepen();
  /** The loss at gradient descent's latest step. */
  loss?: number;
  /** The solver has shown that no fillings explain every example. */
  hasMistakes = false;
  /** The refinements that have led to these. The search that began one and `deepen` both carry it on. */
  private readonly refinements = new WeakMap<Solution, Searching>();

  constructor(
    private readonly problem: Problem,
    private readonly spaces: readonly RuleSpace[],
    private readonly random: Random,
    firstGuess: readonly Filling[] = constantRules(problem, ([first]) => first),
  ) {
    this.best = this.shortest = this.fullest = assess(problem, spaces, firstGuess);
    this.foundAt = problem.work;
  }

  /** Lower is better. */
  private scoreOf({ bits, unexplained }: Solution): number {
    return bits + 1000 * Math.max(0, unexplained - MOST_NOISE * this.problem.examples.length);
  }

  searches(): Search[] {
    const { problem, random, spaces } = this;
    const search = (delay: number, { finding, share }: Finder): Search => ({
      steps: this.refining(finding),
      share,
      delay,
    });
    const ordinary = (delay: number, finding: Finding): Search =>
      search(delay, { finding, share: 1 });
    const specialists = [
      ...stateMergers(problem),
      ...constantFinders(problem, spaces, () => this.shortest.fillings, random.fork()),
    ];
    const isAskedOnce =
      spaces.length === 1 && this.best.trial.reads.every(({ length }) => length <= 1);
    const searches = [
      ...specialists.map((finder) => search(finder.delay ?? 0, finder)),
      ordinary(0, this.enumerations()),
      { steps: this.guessThenExplore(this.best, random.fork()), share: 1, delay: 0 },
      { steps: this.deepening, share: isAskedOnce ? DIRECT_SHARE : 1, delay: 0 },
    ];
    if (problem.outcomes.some(({ length }) => length > LIMITS.outcomes)) return searches;
    searches.push(
      ordinary(DELAYS.tables, this.solutions(random.fork())),
      ...annealers(problem, random.fork()).map((finder) =>
        search(finder.share > 1 ? 0 : DELAYS.tables, finder),
      ),
      ordinary(DELAYS.mixed, rulesBesideTables(problem, spaces, random.fork())),
    );
    // A soft run combines all values of each constant with all of every other.
    if (problem.hasWideConstants) return searches;
    const delay = DELAYS.descent + (SOFT_WORK_A_TURN * problem.turnLimit) / searches.length;
    return [...searches, ordinary(delay, this.descents(random.fork()))];
  }

  /** Scores the solutions again. Call it after the problem's turn limit has changed. */
  reassess(): void {
    this.keep(assess(this.problem, this.spaces, this.shortest.fillings));
  }

  /** Searches as far as it can for rules that bring `fillings` below `ceiling`, and says if it found any. */
  undercut(fillings: readonly Filling[], ceiling: number, lastWork: number): boolean {
    const { problem, spaces, random } = this;
    const refining = { spaces, random, reach: REACHES.at(-1)!, rulesOnly: true, ceiling, lastWork };
    for (const shorter of refine(assess(problem, spaces, fillings), refining)) {
      if (!shorter) continue;
      this.keep(shorter);
      if (shorter.bits < ceiling) return true;
    }
    return false;
  }

  private keep(solution: Solution): void {
    const { work } = this.problem;
    if (this.scoreOf(solution) < this.scoreOf(this.best) - 1e-6) {
      [this.best, this.foundAt] = [solution, work];
    }
    const { unexplained, bits } = this.fullest;
    if ((solution.unexplained - unexplained || solution.bits - bits) < 0) this.fullest = solution;
    if (solution.bits < this.shortest.bits - 1e-6) {
      [this.shortest, this.foundAt, this.reachesTried] = [solution, work, 0];
    }
  }

  private refine(start: Solution, reach: number): Iterable<Solution | undefined> {
    return refine(start, { spaces: this.spaces, reach: REACHES[reach], random: this.random });
  }

  /** Refines a solution within the first of `REACHES`, or goes on with that if it is under way. */
  private *refinedFirst(start: Solution): Searching {
    const steps = this.refinements.get(start) ?? this.firstRefinement(start);
    this.refinements.set(start, steps);
    while (!steps.next().done) yield;
  }

  private *firstRefinement(start: Solution): Searching {
    let latest = start;
    for (const shorter of this.refine(start, 0)) {
      if (shorter) {
        this.refinements.set(shorter, this.refinements.get(start)!);
        this.keep((latest = shorter));
      }
      yield;
    }
    const { problem, spaces, random } = this;
    if (latest === this.shortest && isMostlyRight(latest, problem)) {
      for (const fillings of besideBranches(problem, spaces, latest.fillings, random)) {
        if (fillings) this.keep(assess(problem, spaces, fillings));
        yield;
      }
    }
    if (latest === this.shortest) this.reachesTried ||= 1;
  }

  private *refining(finder: Finding): Searching {
    let leastPenalty = Infinity;
    for (const fillings of finder) {
      yield;
      if (!fillings) continue;
      const found = assess(this.problem, this.spaces, fillings);
      this.keep(found);
      // Refining a solution costs more than finding one, so only each search's best are refined.
      if (found.unexplained > 0 && found.trial.penalty >= leastPenalty) continue;
      leastPenalty = found.trial.penalty;
      yield* this.refinedFirst(found);
    }
  }

  private *refinedFurther(start: Solution, reach: number): Searching {
    for (const shorter of this.refine(start, reach)) {
      if (shorter) this.keep(shorter);
      yield;
    }
  }

  private *deepen(): Searching {
    for (;;) {
      const { reachesTried: reach, shortest: start } = this;
      if (reach === REACHES.length) {
        yield IDLE;
        continue;
      }
      const steps = reach === 0 ? this.refinedFirst(start) : this.refinedFurther(start, reach);
      while (this.shortest === start && !steps.next().done) yield;
      if (this.shortest === start) this.reachesTried = reach + 1;
      yield;
    }
  }

  /** Where the outputs show the holes' work directly, refining any start finds the rules. */
  private *guessThenExplore(guess: Solution, random: Random): Searching {
    yield* this.refinedFirst(guess);
    yield* this.refining(exploreRules(this.problem, this.spaces, random));
  }

  /** Starts again when runs may take longer, since rules may have been dropped for that alone. */
  private *enumerations(): Finding {
    const { problem } = this;
    for (let limit = 0; limit < problem.turnLimit;) {
      limit = problem.turnLimit;
      for (const fillings of enumerateRules(problem, this.spaces)) {
        yield fillings;
        if (limit < problem.turnLimit) break;
      }
    }
  }

  private *solutions(random: Random): Finding {
    yield* solveTables(this.problem, random);
    this.hasMistakes = !this.problem.hasWideConstants;
  }

  private *descents(random: Random): Finding {
    try {
      for (const { loss, candidate, isSettling } of descend(this.problem, random, WAVE_RECIPE)) {
        if (isSettling) continue;
        this.loss = loss ?? this.loss;
        yield candidate?.fillings;
      }
    } catch (error) {
      // The other searches need far less for each entry.
      if (!(error instanceof TableTooLarge)) throw error;
    }
  }
}
