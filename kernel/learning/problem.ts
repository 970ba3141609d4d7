// What every way of learning starts from: a sketch, its examples, and a count of the work done.
import type { Binder, BoundExample, Cells, Instance } from '../dvm/binding.ts';
import { ExactEngine, type Policy } from '../dvm/exact/engine.ts';
import { MOST_TURNS } from '../dvm/misses.ts';
import { declaredOutcomes } from '../dvm/model/model.ts';
import type { TupleIndex } from '../dvm/model/tuples.ts';
import type { Executable } from '../dvm/steps.ts';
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

export class Problem {
  /** Without needless repeats. */
  readonly allExamples: readonly BoundExample[];
  private focus: readonly BoundExample[];
  /** How many of them no model can explain, because others have the same input. */
  readonly contradictions: number;
  private readonly copies: ReadonlyMap<BoundExample, number>;
  /** For each decision, the values that it can give, or the numbers of its actions. */
  readonly outcomes: (readonly number[])[];
  /** For each hole, tuples that it observes when all choices are random. */
  readonly probed: TupleIndex[];
  readonly engine: ExactEngine;
  /** A run with more loop turns and calls than this counts as endless. */
  turnLimit: number;
  /** Set by a run that was cut short by that limit. */
  private hitTurnLimit = false;
  /**
   * The work so far, in units of very roughly a nanosecond. Learners decide by this and never by the
   * clock, so a seed gives the same model on a fast machine and on a slow one.
   */
  work = 0;
  private checkpointDue = 0;
  private relaxingDue = 5e7;
  private costs = SEARCHING_COSTS;
  /** What it costs to correct one cell of an output. */
  private readonly cellBits: number;

  constructor(
    readonly executable: Executable,
    readonly binder: Binder,
    examples: BoundExample[],
    random: Random,
    /** It is lowered once a cause is proven, and the learner then ends by itself. */
    public budget: number,
    readonly checkpoint: () => void,
  ) {
    const distinct = withoutRepeats(examples);
    ({ examples: this.focus, contradictions: this.contradictions, copies: this.copies } = distinct);
    this.allExamples = this.focus;
    this.outcomes = outcomesOf(executable, this.examples);
    const outputs = distinctValues(this.examples.map(({ expected }) => expected));
    this.cellBits = 2 + Math.ceil(Math.log2(Math.max(2, outputs.size)));
    this.engine = new ExactEngine(executable, { checkpoint });
    ({ probed: this.probed, turnLimit: this.turnLimit } = probe(this, random));
  }

  /** Those that the searches work on: all, unless `focusOn` has said otherwise. */
  get examples(): readonly BoundExample[] {
    return this.focus;
  }

  get isSample(): boolean {
    return this.focus.length < this.allExamples.length;
  }

  /** A `Trial` or `Solution` from before no longer holds. */
  focusOn(examples: readonly BoundExample[]): void {
    this.focus = examples;
  }

  /** How many of the examples that were given this one stands for. */
  copiesOf(example: BoundExample): number {
    return this.copies.get(example) ?? 1;
  }

  spend(work: number): void {
    this.work += work;
    if (this.work < this.checkpointDue) return;
    this.checkpointDue = this.work + WORK_BETWEEN_CHECKPOINTS;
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
    this.hitTurnLimit ||= engine.ranOutOfTurns;
    return finished;
  }

  explains(example: BoundExample, policy: Policy): boolean {
    return this.penaltyOf(example, policy) === 0;
  }

  /** The bits that it takes to say that the run went wrong, and what its wrong cells should be. */
  penaltyOf(example: BoundExample, policy: Policy): number {
    const { addresses, values } = example.expected;
    const { missBits, freeCells } = this.costs;
    if (!this.run(example, policy)) return missBits + this.cellBits * addresses.length;
    const { cells } = this.engine;
    let wrong = 0;
    for (let index = 0; index < addresses.length; index++) {
      if (cells[addresses[index]] !== values[index]) wrong++;
    }
    return wrong === 0 ? 0 : missBits + this.cellBits * Math.max(0, wrong - freeCells);
  }

  get expectsMistakes(): boolean {
    return this.costs !== SEARCHING_COSTS;
  }

  /**
   * Within `action` a miss costs `missBits`, and a wrong cell or two is no surprise. A `Trial` or
   * `Solution` holds only at the prices at which it was made.
   */
  amongMistakes(missBits: number, action: () => void): void {
    this.costs = { missBits, freeCells: 2 };
    action();
    this.costs = SEARCHING_COSTS;
  }

  /**
   * The right program may run far longer than random choices do. So while runs keep meeting the limit,
   * it doubles each time that the work has trebled.
   */
  relaxTurnLimit(): boolean {
    if (!this.hitTurnLimit || this.work < this.relaxingDue) return false;
    [this.hitTurnLimit, this.relaxingDue] = [false, 3 * this.work];
    this.turnLimit = Math.min(2 * this.turnLimit, MOST_TURNS);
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

function distinctValues(lists: readonly Cells[]): Set<number> {
  const distinct = new Set<number>();
  for (let list = 0; list < lists.length; list++) {
    const { values } = lists[list];
    for (let index = 0; index < values.length; index++) distinct.add(values[index]);
  }
  return distinct;
}

/** A decision that the sketch gives no range can give any value that occurs in the examples. */
function outcomesOf(
  { decisions }: Executable,
  examples: readonly BoundExample[],
): (readonly number[])[] {
  let occurring: number[] | undefined;
  return decisions.map((site) => {
    const declared = declaredOutcomes(site.shape);
    if (declared) return declared;
    occurring ??= [
      ...distinctValues(examples.flatMap(({ input, expected }) => [input, expected])),
    ].sort((first, second) => first - second);
    return occurring.length > 0 ? occurring : [0];
  });
}
