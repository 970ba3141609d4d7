// What every way of learning starts from: a sketch, its examples, and a count of the work done.
import type { Binder, BoundExample } from '../dvm/binding.ts';
import { ExactEngine, type Policy } from '../dvm/exact/engine.ts';
import type { Executable } from '../dvm/steps.ts';
import { counted, fail } from '../language/diagnostics.ts';
import { LIMITS } from '../language/limits.ts';
import { MOST_TURNS } from './evaluate.ts';
import { declaredOutcomes, nameOf } from './model.ts';
import type { Random } from './random.ts';
import { TupleIndex } from './tuples.ts';

/** How many examples are run with random choices, to see what the holes observe and how long runs are. */
const PROBES = 32;
const FIRST_PROBE_LIMIT = 2 ** 22;

export class Problem {
  /** Each example once. */
  readonly examples: BoundExample[];
  /** For each decision, the values that it can give, or the numbers of its actions. */
  readonly outcomes: (readonly number[])[];
  /** For each hole, tuples that it observes when all choices are random. */
  readonly probed: TupleIndex[];
  readonly engine: ExactEngine;
  /** A run with more loop turns and calls than this counts as endless. */
  turnLimit = 0;
  /** Set by a run that was cut short by that limit. */
  hitTurnLimit = false;
  /**
   * The work so far, in units of very roughly a nanosecond. Learners decide by this and never by the
   * clock, so a seed gives the same model on a fast machine and on a slow one.
   */
  work = 0;

  constructor(
    readonly executable: Executable,
    readonly binder: Binder,
    examples: BoundExample[],
    random: Random,
    readonly checkpoint: () => void,
  ) {
    const distinct = new Map(
      examples.map((each) => [JSON.stringify([each.example.input, each.example.output]), each]),
    );
    this.examples = [...distinct.values()];
    this.outcomes = outcomesOf(executable, this.examples);
    this.engine = new ExactEngine(executable, { checkpoint });
    this.probed = executable.ir.holes.map(({ observed }) => new TupleIndex(observed.length));
    this.probe(random);
  }

  explains(example: BoundExample, policy: Policy): boolean {
    const { engine } = this;
    const isRight = engine.explains(example, policy, this.turnLimit);
    this.work +=
      (engine.hasFaulted ? 3000 : 200) + 40 * engine.turns + 4 * example.layout.globalCells;
    this.hitTurnLimit ||= engine.ranOutOfTurns;
    return isRight;
  }

  /** The right program may run far longer than random choices do, so the limit gives way if it is met. */
  relaxTurnLimit(): void {
    if (this.hitTurnLimit) this.turnLimit = Math.min(2 * this.turnLimit, MOST_TURNS);
    this.hitTurnLimit = false;
  }

  private probe(random: Random): void {
    const { examples, engine, executable } = this;
    const policy: Policy = (decision, observed) => {
      const tuples = this.probed[executable.decisions[decision].holeIndex];
      if (tuples.tuples.length < 2 ** 12) tuples.add(observed);
      return random.pick(this.outcomes[decision]);
    };
    const largest = examples.reduce((best, each) =>
      each.layout.globalCells > best.layout.globalCells ? each : best,
    );
    const probes = [largest, ...random.shuffled(examples).slice(0, PROBES)];
    let longest = 0;
    let limit = FIRST_PROBE_LIMIT;
    for (const example of probes) {
      engine.run(example, policy, Math.max(limit, 8 * longest));
      if (!engine.ranOutOfTurns) longest = Math.max(longest, engine.turns);
      // The largest example comes first and gets room. After it, a long run is most likely endless.
      limit = Math.max(limit >> 2, 2 ** 14);
    }
    this.turnLimit = Math.min(8 * longest + 256, MOST_TURNS);
  }
}

/** A decision that the sketch gives no range can give any value that occurs in the examples. */
function outcomesOf({ decisions }: Executable, examples: BoundExample[]): (readonly number[])[] {
  let occurring: number[] | undefined;
  return decisions.map((site) => {
    const declared = declaredOutcomes(site.shape);
    if (declared) return declared;
    occurring ??= [
      ...new Set(examples.flatMap(({ input, expected }) => [...input.values, ...expected.values])),
    ];
    if (occurring.length > LIMITS.outcomes) {
      const values = counted(occurring.length, 'different value');
      const message = `${nameOf(site)} would choose among the examples' ${values}, and the most is ${LIMITS.outcomes}`;
      fail(site.hole.span, message, 'give it a range, as in id(0..9), or choose among expressions');
    }
    return occurring.length > 0 ? occurring.sort((first, second) => first - second) : [0];
  });
}
