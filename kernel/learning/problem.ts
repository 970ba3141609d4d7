// What every way of learning starts from: a sketch, its examples, and a count of the work done.
import type { Binder, BoundExample, Instance } from '../dvm/binding.ts';
import { ExactEngine, type Policy } from '../dvm/exact/engine.ts';
import type { Executable } from '../dvm/steps.ts';
import { MOST_TURNS } from './misses.ts';
import { declaredOutcomes } from './model.ts';
import { probe } from './probe.ts';
import type { Random } from './random.ts';
import { rangeOf, type TupleIndex } from './tuples.ts';

const WORK_BETWEEN_CHECKPOINTS = 2e6;

/** The bits for supposing that the examples have mistakes at all. */
export const NOISE_BITS = 32;

export class Problem {
  /** A learner may narrow them down to a sample. A `Trial` holds only while they stay the same. */
  examples: BoundExample[];
  /** How many of them no model can explain, because others have the same input. */
  readonly contradictions: number;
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
  /** What it costs to point out an example that comes out wrong, and to correct one of its cells. */
  private missBits = 8;
  private readonly cellBits: number;
  private freeCells = 0;

  constructor(
    readonly executable: Executable,
    readonly binder: Binder,
    examples: BoundExample[],
    random: Random,
    readonly budget: number,
    readonly checkpoint: () => void,
  ) {
    ({ examples: this.examples, contradictions: this.contradictions } = withoutRepeats(examples));
    this.outcomes = outcomesOf(executable, this.examples);
    const outputs = new Set(this.examples.flatMap(({ expected }) => expected.values));
    this.cellBits = 2 + Math.ceil(Math.log2(Math.max(2, outputs.size)));
    this.engine = new ExactEngine(executable, { checkpoint });
    ({ probed: this.probed, turnLimit: this.turnLimit } = probe(this, random));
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
    if (!this.run(example, policy)) return this.missBits + this.cellBits * addresses.length;
    const { cells } = this.engine;
    let wrong = 0;
    for (let index = 0; index < addresses.length; index++) {
      if (cells[addresses[index]] !== values[index]) wrong++;
    }
    return wrong === 0 ? 0 : this.missBits + this.cellBits * Math.max(0, wrong - this.freeCells);
  }

  /**
   * During a search errors are dear, so that a partly right rule is worth its length. Once the examples
   * are known to have mistakes, another wrong cell or two is no surprise, and no rule should grow to fit it.
   */
  expectMistakes(): void {
    [this.missBits, this.freeCells] = [4, 2];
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

/** Each example once, except where examples with one input disagree: there, each copy is a vote. */
function withoutRepeats(all: BoundExample[]): { examples: BoundExample[]; contradictions: number } {
  const groups = new Map<string, BoundExample[]>();
  for (const each of all) {
    const key = JSON.stringify([each.example.input, each.expected.addresses]);
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(each);
  }
  let contradictions = 0;
  const examples = [...groups.values()].flatMap((group) => {
    if (group.length === 1) return group;
    const votes = new Map<string, number>();
    for (const output of group.map(({ expected }) => expected.values.join())) {
      votes.set(output, (votes.get(output) ?? 0) + 1);
    }
    contradictions += group.length - rangeOf([...votes.values()]).high;
    return votes.size === 1 ? group[0] : group;
  });
  return { examples, contradictions };
}

/** A decision that the sketch gives no range can give any value that occurs in the examples. */
function outcomesOf({ decisions }: Executable, examples: BoundExample[]): (readonly number[])[] {
  let occurring: number[] | undefined;
  return decisions.map((site) => {
    const declared = declaredOutcomes(site.shape);
    if (declared) return declared;
    occurring ??= [
      ...new Set(examples.flatMap(({ input, expected }) => [...input.values, ...expected.values])),
    ].sort((first, second) => first - second);
    return occurring.length > 0 ? occurring : [0];
  });
}
