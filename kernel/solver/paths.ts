// The state of a run on symbols. It splits at a test that depends on unknowns, and the halves are merged
// where they meet again, so a formula grows with the length of a run and not with its number of paths.
import type { Range } from '../dvm/model/tuples.ts';
import { deniedBy, type Formula, type Formulas } from './formulas.ts';

/** The cells of one variable, in one call. Which formulas they hold is up to each `State`. */
export interface Region {
  readonly length: number;
}

/** The tests that have held on the way here, the latest first. */
interface Path {
  readonly test: Formula;
  readonly before?: Path;
  readonly depth: number;
  /** That all of them hold. */
  readonly condition: Formula;
}

/** Measured: for copying or comparing one cell or region. */
const WORK_PER_CELL = 20;

/** Looking further back for what settles a test would make a long loop take quadratic time. */
const MOST_TESTS_RECALLED = 256;

export class State {
  /** The regions that no other state has seen, which may be changed in place. Without it, `memory` is shared too. */
  private own?: Set<Region>;

  constructor(
    private readonly formulas: Formulas,
    private readonly path: Path = { test: formulas.TRUE, depth: 0, condition: formulas.TRUE },
    /** A region that it lacks is all 0. */
    private memory = new Map<Region, Formula[]>(),
  ) {}

  /** Under which the run comes here, unless it has stopped before. */
  get condition(): Formula {
    return this.path.condition;
  }

  get isReached(): boolean {
    return this.condition !== this.formulas.FALSE;
  }

  read(region: Region, at: number): Formula {
    return this.memory.get(region)?.[at] ?? this.formulas.FALSE;
  }

  write(region: Region, at: number, value: Formula): void {
    const own = this.unshare();
    if (!own.has(region)) {
      this.formulas.spend(WORK_PER_CELL * region.length);
      const cells = this.memory.get(region)?.slice();
      this.memory.set(region, cells ?? Array<Formula>(region.length).fill(this.formulas.FALSE));
      own.add(region);
    }
    this.memory.get(region)![at] = value;
  }

  clear(region: Region): void {
    if (!this.memory.has(region)) return;
    this.unshare().delete(region);
    this.memory.delete(region);
  }

  private unshare(): Set<Region> {
    if (this.own) return this.own;
    this.formulas.spend(2 * WORK_PER_CELL * this.memory.size);
    this.memory = new Map(this.memory);
    return (this.own = new Set());
  }

  /** The part of this state in which a truth holds. If that is all of it, it is this very state. */
  where(test: Formula): State {
    const { formulas } = this;
    if (test === formulas.TRUE || !this.isReached) return this;
    if (test === formulas.FALSE) return new State(formulas, this.extended(this.path, test));
    this.own = undefined;
    return new State(formulas, this.extended(this.path, test), this.memory);
  }

  private extended(before: Path, test: Formula): Path {
    if (test === this.formulas.TRUE) return before;
    const condition = this.formulas.and(before.condition, test);
    return { test, before, depth: before.depth + 1, condition };
  }

  /** The truth, or a number if the way here plainly settles it. */
  settled(truth: Formula): Formula {
    const { formulas } = this;
    if (truth.kind === 'number') return truth;
    const asked = deniedBy(truth) ?? truth;
    const bound = boundIn(asked);
    let { low, high } = bound?.subject ?? asked;
    const facts: Formula[] = [];
    for (let path = this.path; path.before && facts.length < MOST_TESTS_RECALLED;) {
      facts.push(path.test);
      path = path.before;
    }
    let holds: boolean | undefined;
    for (let at = 0; at < facts.length && at < 2 * MOST_TESTS_RECALLED; at++) {
      const fact = facts[at];
      if (fact.kind === 'binary' && fact.operator === '&' && fact.left.high <= 1) {
        if (fact.left.low >= 0) facts.push(fact.left);
        if (fact.right.low >= 0 && fact.right.high <= 1) facts.push(fact.right);
      }
      const told = deniedBy(fact) ?? fact;
      if (told === asked) holds = told === fact;
      const known = bound && boundIn(told);
      if (!known || known.subject !== bound.subject) continue;
      if (told === fact) [low, high] = [Math.max(low, known.low), Math.min(high, known.high)];
      else if (known.low <= low) low = Math.max(low, known.high + 1);
      else if (known.high >= high) high = Math.min(high, known.low - 1);
    }
    formulas.spend(2 * WORK_PER_CELL * facts.length);
    if (bound && bound.low <= low && high <= bound.high) holds = true;
    else if (bound && (high < bound.low || bound.high < low)) holds = false;
    return holds === undefined ? truth : formulas.number(Number(holds === (asked === truth)));
  }

  /** One state for two that exclude each other. It also gives the truth that tells this one from the other. */
  merge(other: State): [State, Formula] {
    const { formulas } = this;
    if (!other.isReached) return [this, formulas.TRUE];
    if (!this.isReached) return [other, formulas.FALSE];
    let [mine, theirs] = [this.path, other.path];
    const [onlyMine, onlyTheirs]: Formula[][] = [[], []];
    while (mine !== theirs) {
      if (mine.depth >= theirs.depth) {
        onlyMine.push(mine.test);
        mine = mine.before!;
      } else {
        onlyTheirs.push(theirs.test);
        theirs = theirs.before!;
      }
    }
    const [isMine, isTheirs] = [onlyMine, onlyTheirs].map((tests) => formulas.all(tests.reverse()));
    const test = onlyMine.length <= onlyTheirs.length ? isMine : formulas.not(isTheirs);
    const path = this.extended(mine, formulas.or(isMine, isTheirs));
    this.own = other.own = undefined;
    if (this.memory === other.memory) return [new State(formulas, path, this.memory), test];

    const memory = new Map([...other.memory, ...this.memory]);
    formulas.spend(4 * WORK_PER_CELL * memory.size);
    for (const [region, cells] of memory) {
      if (this.memory.get(region) === other.memory.get(region)) continue;
      formulas.spend(2 * WORK_PER_CELL * cells.length);
      const either = cells.map((_, at) =>
        formulas.conditional(test, this.read(region, at), other.read(region, at)),
      );
      memory.set(region, either);
    }
    return [new State(formulas, path, memory), test];
  }
}

/** If the truth compares a formula with a number: the values of that formula for which it holds. */
function boundIn(truth: Formula): (Range & { subject: Formula }) | undefined {
  if (truth.kind !== 'binary') return undefined;
  const { operator, left, right } = truth;
  if (right.kind === 'number') {
    if (operator === '==') return { subject: left, low: right.value, high: right.value };
    if (operator === '<') return { subject: left, low: -Infinity, high: right.value - 1 };
    if (operator === 'u<' && right.value > 0) {
      return { subject: left, low: 0, high: right.value - 1 };
    }
  }
  if (operator !== '<' || left.kind !== 'number') return undefined;
  return { subject: right, low: left.value + 1, high: Infinity };
}
