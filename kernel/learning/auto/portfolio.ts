// The searches of the default learner, and the shortest solution that any of them has led to.
import { LIMITS } from '../../language/limits.ts';
import type { Filling } from '../model.ts';
import { descend } from '../network/descent.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { enumerateRules } from '../rules/enumerate.ts';
import { REACHES } from '../rules/propose.ts';
import type { RuleSpace } from '../rules/rule-space.ts';
import { number } from '../rules/term.ts';
import { assess, type Solution } from '../solution.ts';
import { annealTables } from '../tables/anneal.ts';
import { solveTables } from '../tables/backtrack.ts';
import { refine } from './refine.ts';
import { IDLE, type Steps } from './scheduler.ts';

/** A solution that misses more than this share of the examples is no explanation, however short. */
const MOST_NOISE = 0.2;

/** Random rules that are refined, after the first guess. */
const MORE_GUESSES = 3;

export class Portfolio {
  best: Solution;
  /** When `best` was found, as `Problem.work`. */
  foundAt: number;
  /** How many of `REACHES` have been searched in vain for rules that would shorten `best`. */
  reachesTried = 0;
  /** Of gradient descent's latest step. */
  loss?: number;
  /** The search that does so. */
  readonly deepening: Steps = this.deepen();

  constructor(
    private readonly problem: Problem,
    private readonly spaces: readonly RuleSpace[],
    private readonly random: Random,
    private readonly firstGuess: readonly Filling[] = constants(problem, ([first]) => first),
  ) {
    this.best = assess(problem, spaces, firstGuess);
    this.foundAt = problem.work;
  }

  /** Lower is better. */
  scoreOf({ bits, unexplained }: Solution): number {
    return bits + 1000 * Math.max(0, unexplained - MOST_NOISE * this.problem.examples.length);
  }

  searches(): Steps[] {
    const { problem, random, spaces } = this;
    const finders = [this.guesses(), enumerateRules(problem, spaces)];
    if (problem.outcomes.every(({ length }) => length <= LIMITS.outcomes)) {
      finders.push(
        this.descents(random.fork()),
        solveTables(problem, random.fork()),
        annealTables(problem, random.fork()),
      );
    }
    return [...finders.map((finder) => this.refining(finder)), this.deepening];
  }

  private keep(solution: Solution): void {
    if (this.scoreOf(solution) >= this.scoreOf(this.best) - 1e-6) return;
    [this.best, this.foundAt, this.reachesTried] = [solution, this.problem.work, 0];
  }

  private *refining(finder: Iterable<readonly Filling[] | undefined>): Steps {
    for (const fillings of finder) {
      yield;
      if (!fillings) continue;
      let latest = assess(this.problem, this.spaces, fillings);
      this.keep(latest);
      for (const shorter of refine(latest, this.spaces, REACHES[0], this.random)) {
        if (shorter) this.keep((latest = shorter));
        yield;
      }
      if (latest === this.best) this.reachesTried ||= 1;
    }
  }

  private *deepen(): Steps {
    for (;;) {
      const reach = this.reachesTried;
      const start = this.best;
      if (reach === REACHES.length) {
        yield IDLE;
        continue;
      }
      for (const shorter of refine(start, this.spaces, REACHES[reach], this.random)) {
        if (shorter) this.keep(shorter);
        yield;
        if (this.best !== start) break;
      }
      if (this.best === start) this.reachesTried = reach + 1;
      yield;
    }
  }

  /** Where the outputs show the holes' work directly, refining any start finds the rules. */
  private *guesses(): Generator<readonly Filling[] | undefined, void> {
    yield this.firstGuess;
    for (let guess = 0; guess < MORE_GUESSES; guess++) {
      yield constants(this.problem, (outcomes) => this.random.pick(outcomes));
    }
  }

  private *descents(random: Random): Generator<readonly Filling[] | undefined, void> {
    for (const { loss, candidate } of descend(this.problem, random)) {
      this.loss = loss ?? this.loss;
      yield candidate?.fillings;
    }
  }
}

function constants({ outcomes }: Problem, pick: (among: readonly number[]) => number): Filling[] {
  return outcomes.map((among) => ({ kind: 'rule', rule: number(pick(among)) }));
}
