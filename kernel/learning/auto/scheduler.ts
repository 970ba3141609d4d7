// Shares the work out among searches. Each gets its own share, and more for a while after it has
// made progress. Time is counted work, so the schedule is the same on every machine.
import type { Problem } from '../problem.ts';

/** What a search yields when it has nothing to do for now. */
export const IDLE = 'idle';

export type Searching = Generator<typeof IDLE | undefined | void, void>;

export interface Search {
  readonly steps: Searching;
  readonly share: number;
  /** It joins in once an ordinary search has had this much work. */
  readonly delay: number;
}

const SLICE = 2e6;

/** Progress adds this much to a search's share, and the gain then halves with each `HALF_LIFE` of its work. */
const REWARD = 3;
const HALF_LIFE = 3e8;

interface Worker extends Search {
  /** Its work so far, each piece divided by the share that it had then. */
  clock: number;
  bonus: number;
}

export class Scheduler {
  private readonly workers: Worker[];

  /** `score` is lower when the searches have found something better. */
  constructor(
    private readonly problem: Problem,
    searches: readonly Search[],
    private readonly score: () => number,
  ) {
    this.workers = searches.map((search) => ({ ...search, clock: search.delay, bonus: 0 }));
  }

  /** Gives a slice of work to the search that is furthest behind, or to `only`. It ends early on progress. */
  turn(only?: Searching): void {
    const { problem } = this;
    const behind = this.workers.reduce((first, second) =>
      second.clock < first.clock ? second : first,
    );
    const worker = this.workers.find(({ steps }) => steps === only) ?? behind;
    const [started, before] = [problem.work, this.score()];
    let isIdle = false;
    while (!isIdle && problem.work < started + SLICE && this.score() === before) {
      const { done, value } = worker.steps.next();
      if (done) worker.clock = Infinity;
      isIdle = done === true || value === IDLE;
      problem.spend(100);
    }
    const spent = isIdle ? Math.max(SLICE, problem.work - started) : problem.work - started;
    worker.clock += spent / (worker.share + worker.bonus);
    worker.bonus = this.score() < before ? REWARD : worker.bonus * 0.5 ** (spent / HALF_LIFE);
  }
}
