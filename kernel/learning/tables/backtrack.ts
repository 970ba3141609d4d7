// A solver for tables. Each example waits at the first entry on its run that has no outcome yet. The
// solver decides the entry that brings most examples close to a verdict, and runs those on. When one
// comes out wrong, the latest choice that it read is changed, and choices that had no part in it are
// jumped over (conflict-directed backjumping: Prosser, 1993).
import type { BoundExample } from '../../dvm/binding.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import type { Filling } from '../../dvm/model/model.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { type TableEntry, tableOf, Tables } from './tables.ts';

interface Open extends TableEntry {
  /** Its place among the choices, or -1 while it has no outcome. */
  level: number;
  readonly waiting: BoundExample[];
  /** Each waiting example adds more, the fewer open entries it still needs. */
  urgency: number;
  /** The latest run that met it. */
  lastRun: number;
}

interface Choice {
  readonly entry: Open;
  /** How many of its decision's outcomes, from the first on, were in use before it. */
  readonly used: number;
  readonly untried: number[];
  /** The earlier choices that had a part in ruling out its other outcomes. */
  readonly blamed: Set<number>;
  /** Where its examples have gone on to wait, with the urgency that each entry had before. */
  readonly moves: [Open, number][];
}

/** What an attempt takes on trust, in order to be quick. */
interface Assumptions {
  /** Decisions keep to their first so many outcomes, which finds small machines first. */
  readonly mostOutcomes: number;
  /** Outcomes that are not in use yet are alike, as the states of a machine are, so one stands for all. */
  readonly unusedAreAlike: boolean;
}

class Attempt {
  private readonly tables: Tables<Open>;
  private readonly choices: Choice[] = [];
  private runs = 0;
  /** Of the latest run: the levels that it read, and the open entries that it met. */
  private read: number[] = [];
  private met: Open[] = [];

  constructor(
    private readonly problem: Problem,
    private readonly random: Random,
    private readonly assumptions: Assumptions,
  ) {
    this.tables = new Tables(problem, (decision, tuple) => {
      const outcome = random.pick(problem.outcomes[decision].slice(0, assumptions.mostOutcomes));
      return { decision, tuple, outcome, level: -1, waiting: [], urgency: 0, lastRun: 0 };
    });
  }

  /** Gives the tables, or `false` if there are none, or nothing if `patience` runs were not enough. */
  *solve(patience: number): Generator<undefined, Filling[] | false | undefined> {
    if (!this.problem.examples.every((example) => this.advance(example, []))) return false;
    for (let entry = this.mostUrgent(); entry; entry = this.mostUrgent()) {
      entry.level = this.choices.length;
      const used = this.usedCount(entry.decision);
      this.choices.push({
        entry,
        used,
        untried: this.outcomesFor(entry, used),
        blamed: new Set(),
        moves: [],
      });
      while (!this.tryNextOutcome()) {
        if (!this.jumpBack()) return false;
        if (this.runs > patience) return undefined;
        yield;
      }
      yield;
    }
    return this.tables.entries.map((entries) => tableOf(entries.filter(({ level }) => level >= 0)));
  }

  /** A run goes on past open entries, on whatever outcome they had last, to see how many more it needs. */
  private readonly policy: Policy = (decision, observed) => {
    const entry = this.tables.entry(decision, observed);
    if (entry.lastRun !== this.runs) {
      entry.lastRun = this.runs;
      if (entry.level < 0) this.met.push(entry);
      else this.read.push(entry.level);
    }
    return entry.outcome;
  };

  /** Runs the example until it has to wait. Says `false` if it need not wait and comes out wrong. */
  private advance(example: BoundExample, moves: Choice['moves']): boolean {
    [this.read, this.met] = [[], []];
    this.runs++;
    const isRight = this.problem.explains(example, this.policy);
    this.problem.spend(250);
    const [next] = this.met;
    if (!next) return isRight;
    moves.push([next, next.urgency]);
    next.waiting.push(example);
    next.urgency += 0.2 ** Math.min(this.met.length, 16);
    return true;
  }

  private mostUrgent(): Open | undefined {
    let best: Open | undefined;
    for (const entries of this.tables.entries) {
      for (const entry of entries) {
        if (entry.level < 0 && entry.urgency > (best?.urgency ?? 0)) best = entry;
      }
      this.problem.spend(100 + 4 * entries.length);
    }
    return best;
  }

  /** The first outcome counts as used, since variables start at 0. */
  private usedCount(decision: number): number {
    const latest = this.choices.findLast(({ entry }) => entry.decision === decision);
    return latest
      ? Math.max(latest.used, this.problem.outcomes[decision].indexOf(latest.entry.outcome) + 1)
      : 1;
  }

  /** The last is tried first: the outcome that the entry had before it was jumped over. */
  private outcomesFor({ decision, outcome }: Open, used: number): number[] {
    const { mostOutcomes, unusedAreAlike } = this.assumptions;
    const outcomes = this.problem.outcomes[decision].slice(
      0,
      unusedAreAlike ? Math.min(mostOutcomes, used + 1) : mostOutcomes,
    );
    this.problem.spend(1000 + 40 * outcomes.length);
    return this.random
      .shuffled(outcomes)
      .sort((first, second) => +(first === outcome) - +(second === outcome));
  }

  private tryNextOutcome(): boolean {
    const { entry, untried, moves } = this.choices[this.choices.length - 1];
    entry.outcome = untried.pop()!;
    return entry.waiting.every((example) => this.advance(example, moves));
  }

  /** Undoes choices up to the latest one that the failed run read and that has outcomes left. */
  private jumpBack(): boolean {
    for (
      let conflict = new Set(this.read);
      this.choices.length > 0;
      this.choices.pop()!.entry.level = -1
    ) {
      const { entry, untried, blamed, moves } = this.choices[this.choices.length - 1];
      for (const [next, urgency] of moves.splice(0).reverse()) {
        next.waiting.pop();
        next.urgency = urgency;
      }
      this.problem.spend(500);
      if (!conflict.delete(entry.level)) continue;
      for (const level of conflict) blamed.add(level);
      if (untried.length > 0) return true;
      conflict = blamed;
    }
    return false;
  }
}

/** The runs that the first attempt may take, for each example. Later ones may take more and more. */
const FIRST_PATIENCE = 40;

/** Yields tables that explain every example. It ends if it has shown that there are none. */
export function* solveTables(
  problem: Problem,
  random: Random,
): Generator<Filling[] | undefined, void> {
  const all = Math.max(...problem.outcomes.map(({ length }) => length));
  let fewest = 2;
  for (let attempt = 0; ; attempt++) {
    const unusedAreAlike = attempt % 4 !== 1 && fewest <= all;
    const mostOutcomes = unusedAreAlike && attempt % 2 === 0 ? fewest : all;
    const patience = FIRST_PATIENCE * (problem.examples.length + 50) * 1.25 ** attempt;
    const tables = yield* new Attempt(problem, random, { mostOutcomes, unusedAreAlike }).solve(
      patience,
    );
    if (tables === false && !unusedAreAlike) return;
    if (tables === false) fewest = mostOutcomes + 1;
    yield tables || undefined;
  }
}
