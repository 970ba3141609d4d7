// A solver for tables. Examples are run shortest first, and an entry is chosen when a run first needs
// it. When an example comes out wrong, the latest choice that it read is changed, and choices that
// had no part in it are jumped over (conflict-directed backjumping: Prosser, 1993).
import type { Policy } from '../../dvm/exact/engine.ts';
import type { Filling } from '../model.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { tableOf } from '../solution.ts';
import { type TableEntry, Tables } from './trial.ts';

interface Choice {
  readonly entry: TableEntry;
  readonly untried: number[];
  /** The position of the example that first needed it. */
  readonly example: number;
  /** The earlier choices that had a part in ruling out its other outcomes. */
  readonly blamed: Set<number>;
}

/** The runs that the first attempt may take. Later ones may take more and more. */
const FIRST_PATIENCE = 2000;

class Attempt {
  private readonly tables: Tables;
  private readonly choices: Choice[] = [];
  private readonly levels = new Map<TableEntry, number>();
  /** The levels of the choices that the latest run has read. */
  private read: number[] = [];
  private position = 0;

  /** Decisions keep to their first `mostOutcomes` outcomes, which finds small machines first. */
  constructor(
    private readonly problem: Problem,
    private readonly random: Random,
    private readonly mostOutcomes: number,
  ) {
    this.tables = new Tables(problem, () => NaN);
  }

  /** Gives the tables, or `false` if there are none, or nothing if `patience` ran out. */
  *solve(
    order: Problem['examples'],
    patience: number,
  ): Generator<undefined, Filling[] | false | undefined> {
    for (let runs = 1; this.position < order.length; runs++) {
      this.read = [];
      if (this.problem.explains(order[this.position], this.policy)) this.position++;
      else if (!this.jumpBack()) return false;
      this.problem.spend(100 + 50 * this.read.length);
      if (runs > patience) return undefined;
      if (runs % 256 === 0) yield;
    }
    return this.tables.entries.map((entries) =>
      tableOf(entries.filter((entry) => this.levels.has(entry))),
    );
  }

  private readonly policy: Policy = (decision, observed) => {
    const entry = this.tables.entry(decision, observed);
    this.read.push(this.levels.get(entry) ?? this.choose(entry));
    return entry.outcome;
  };

  private choose(entry: TableEntry): number {
    const untried = this.random.shuffled(
      this.problem.outcomes[entry.decision].slice(0, this.mostOutcomes),
    );
    // An entry that was jumped over tries the outcome that it had first.
    const last = untried.indexOf(entry.outcome);
    entry.outcome = untried.splice(last, 1)[0];
    this.levels.set(entry, this.choices.length);
    this.problem.spend(500);
    return this.choices.push({ entry, untried, example: this.position, blamed: new Set() }) - 1;
  }

  private jumpBack(): boolean {
    for (let conflict: Iterable<number> = this.read; ;) {
      let level = -1;
      for (const each of conflict) level = Math.max(level, each);
      if (level < 0) return false;
      while (this.choices.length > level + 1) this.levels.delete(this.choices.pop()!.entry);
      const { entry, untried, example, blamed } = this.choices[level];
      for (const each of conflict) if (each < level) blamed.add(each);
      if (untried.length > 0) {
        entry.outcome = untried.pop()!;
        this.position = example;
        return true;
      }
      conflict = blamed;
    }
  }
}

/** Yields tables that explain every example. It ends if it has shown that there are none. */
export function* solveTables(
  problem: Problem,
  random: Random,
): Generator<Filling[] | undefined, void> {
  const all = Math.max(...problem.outcomes.map(({ length }) => length));
  let fewest = Math.min(2, all);
  for (let attempt = 0; ; attempt++) {
    const order = random
      .shuffled(problem.examples)
      .sort((first, second) => first.input.values.length - second.input.values.length);
    const mostOutcomes =
      attempt % 3 === 2
        ? all
        : fewest + random.below(Math.min(all - fewest + 1, 1 + (attempt >> 2)));
    const patience = (FIRST_PATIENCE + 4 * order.length) * 1.2 ** (attempt >> 1);
    const tables = yield* new Attempt(problem, random, mostOutcomes).solve(order, patience);
    if (tables === false && mostOutcomes === all) return;
    if (tables === false) fewest = mostOutcomes + 1;
    yield tables || undefined;
  }
}
