// What every way of learning starts from: a sketch, its examples, and a count of the work done.
import type { Core } from '../core/core.ts';
import { firstRealOf } from '../core/queries.ts';
import type { Binder, BoundExample, Cells, Instance } from '../dvm/binding.ts';
import { ExactEngine, type Policy } from '../dvm/exact/engine.ts';
import { MOST_TURNS } from '../dvm/misses.ts';
import type { TupleIndex } from '../dvm/model/tuples.ts';
import type { Program } from '../dvm/program.ts';
import type { Executable } from '../dvm/steps.ts';
import { isWideConstant, outcomesOf } from './outcomes.ts';
import { probe } from './probe.ts';
import type { Random } from './random.ts';
import { withoutRepeats } from './repeats.ts';

const WORK_BETWEEN_CHECKPOINTS = 2e6;

/** The bits for supposing that the examples have mistakes at all. */
export const NOISE_BITS = 32;

/**
 * The bits for pointing out an example that comes out wrong, and how many of its wrong cells that covers.
 * During a search errors are dear, so that a partly right rule is worth its length.
 */
const SEARCHING_COSTS = { missBits: 8, freeCells: 0 };

/** All that changes while a problem is worked on. */
interface Effort {
  work: number;
  budget: number;
  turnLimit: number;
  /** Set by a run that was cut short by that limit. */
  hitTurnLimit: boolean;
  checkpointDue: number;
  relaxingDue: number;
  costs: typeof SEARCHING_COSTS;
}

export class Problem {
  readonly executable: Executable;
  /** What the solver reads. A program from IR has none, nor has one with floats. */
  readonly core?: Core;
  /** Without needless repeats. */
  readonly allExamples: readonly BoundExample[];
  /** Those that the searches work on. */
  readonly examples: readonly BoundExample[];
  /** How many of them no model can explain, because others have the same input. */
  readonly contradictions: number;
  private readonly copies: ReadonlyMap<BoundExample, number>;
  /** For each decision, the values that it can give, or the numbers of its actions. */
  readonly outcomes: (readonly number[])[];
  /** For each hole, tuples that it observes when all choices are random. */
  readonly probed: TupleIndex[];
  readonly engine: ExactEngine;
  /** It is shared with the problems that `on` makes from this one. */
  private readonly effort: Effort;
  /** What it costs to correct one cell of an output. */
  private readonly cellBits: number;

  constructor(
    { executable, core }: Pick<Program, 'executable' | 'core'>,
    readonly binder: Binder,
    examples: BoundExample[],
    random: Random,
    budget: number,
    readonly checkpoint: () => void,
    /** Work on either is charged to one budget. */
    partner?: Problem,
  ) {
    [this.executable, this.core] = [executable, core && !firstRealOf(core) ? core : undefined];
    this.effort = partner?.effort ?? {
      work: 0,
      budget,
      turnLimit: 0,
      hitTurnLimit: false,
      checkpointDue: 0,
      relaxingDue: 5e7,
      costs: SEARCHING_COSTS,
    };
    const distinct = withoutRepeats(examples);
    ({
      examples: this.examples,
      contradictions: this.contradictions,
      copies: this.copies,
    } = distinct);
    this.allExamples = this.examples;
    let known: number[] | undefined;
    const occurring = (): number[] => (known ??= occurringIn(this.examples));
    this.outcomes = executable.decisions.map((site) => outcomesOf(site, occurring));
    const outputs = distinctValues(this.examples.map(({ expected }) => expected));
    this.cellBits = 2 + Math.ceil(Math.log2(Math.max(2, outputs.size)));
    this.engine = new ExactEngine(executable, { checkpoint });
    ({ probed: this.probed, turnLimit: this.effort.turnLimit } = probe(this, random));
  }

  /**
   * The work so far, in units of very roughly a nanosecond. Learners decide by this and never by the
   * clock, so a seed gives the same model on a fast machine and on a slow one.
   */
  get work(): number {
    return this.effort.work;
  }

  get budget(): number {
    return this.effort.budget;
  }

  /** A run with more loop turns and calls than this counts as endless. */
  get turnLimit(): number {
    return this.effort.turnLimit;
  }

  /** Then a search through `outcomes` proves nothing about other fillings. */
  get hasWideConstants(): boolean {
    return this.executable.decisions.some(isWideConstant);
  }

  get isSample(): boolean {
    return this.examples.length < this.allExamples.length;
  }

  /** The same problem on some of its examples. Work on either is charged to one budget. */
  on(examples: readonly BoundExample[]): Problem {
    return Object.assign(Object.create(Problem.prototype) as Problem, this, { examples });
  }

  /** Leaves no budget, so that the learner ends by itself. */
  giveUp(): void {
    this.effort.budget = Math.min(this.budget, this.work);
  }

  /** How many of the examples that were given this one stands for. */
  copiesOf(example: BoundExample): number {
    return this.copies.get(example) ?? 1;
  }

  spend(work: number): void {
    const { effort } = this;
    effort.work += work;
    if (effort.work < effort.checkpointDue) return;
    effort.checkpointDue = effort.work + WORK_BETWEEN_CHECKPOINTS;
    this.checkpoint();
  }

  /** Says whether the run finished. */
  run(instance: Instance, policy: Policy): boolean {
    const { engine } = this;
    const finished = engine.run(instance, policy, this.turnLimit);
    const { turns, decisions } = engine;
    this.spend(
      (finished ? 150 : 3000) + 8 * turns + 45 * decisions + 4 * instance.layout.globalCells,
    );
    this.effort.hitTurnLimit ||= engine.ranOutOfTurns;
    return finished;
  }

  explains(example: BoundExample, policy: Policy): boolean {
    return this.penaltyOf(example, policy) === 0;
  }

  /** The bits that it takes to say that the run went wrong, and what its wrong cells should be. */
  penaltyOf(example: BoundExample, policy: Policy): number {
    const { addresses, values } = example.expected;
    const { missBits, freeCells } = this.effort.costs;
    if (!this.run(example, policy)) return missBits + this.cellBits * addresses.length;
    const { cells } = this.engine;
    let wrong = 0;
    for (let index = 0; index < addresses.length; index++) {
      if (cells[addresses[index]] !== values[index]) wrong++;
    }
    return wrong === 0 ? 0 : missBits + this.cellBits * Math.max(0, wrong - freeCells);
  }

  /** The penalty of an example with one wrong cell. */
  get wrongCellBits(): number {
    const { missBits, freeCells } = this.effort.costs;
    return missBits + (freeCells > 0 ? 0 : this.cellBits);
  }

  get expectsMistakes(): boolean {
    return this.effort.costs !== SEARCHING_COSTS;
  }

  /**
   * Within `action` a miss costs `missBits`, and a wrong cell or two is no surprise. A `Trial` or
   * `Solution` holds only at the prices at which it was made.
   */
  amongMistakes(missBits: number, action: () => void): void {
    this.effort.costs = { missBits, freeCells: 2 };
    action();
    this.effort.costs = SEARCHING_COSTS;
  }

  /**
   * The right program may run far longer than random choices do. So while runs keep meeting the limit,
   * it doubles each time that the work has trebled.
   */
  relaxTurnLimit(): boolean {
    const { effort } = this;
    if (!effort.hitTurnLimit || effort.work < effort.relaxingDue) return false;
    [effort.hitTurnLimit, effort.relaxingDue] = [false, 3 * effort.work];
    effort.turnLimit = Math.min(2 * effort.turnLimit, MOST_TURNS);
    return true;
  }
}

/** The first examples, with about so many cells in all. */
export function firstFew(examples: readonly BoundExample[], cells: number): BoundExample[] {
  let total = 0;
  return examples.filter(
    ({ input, expected }, index) =>
      (total += input.values.length + expected.values.length) <= cells || index < 16,
  );
}

/** The integers in the examples, in ascending order. */
export function occurringIn(examples: readonly BoundExample[]): number[] {
  const distinct = distinctValues(examples.flatMap(({ input, expected }) => [input, expected]));
  return [...distinct].sort((first, second) => first - second);
}

function distinctValues(lists: readonly Cells[]): Set<number> {
  const distinct = new Set<number>();
  for (let list = 0; list < lists.length; list++) {
    const { values } = lists[list];
    for (let index = 0; index < values.length; index++) distinct.add(values[index]);
  }
  return distinct;
}
