// What a training on real numbers starts from: the examples that teach, those that are held back, and what they ask.
import { groups, sort } from 'd3-array';
import { perceives } from '../../core/holes.ts';
import { fail, grouped, HncpError } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type { BoundExample } from '../../dvm/binding.ts';
import { placeCount } from '../../dvm/diagram/diagram.ts';
import type { Walk } from '../../dvm/diagram/walker.ts';
import { ExactEngine } from '../../dvm/exact/engine.ts';
import { MOST_TURNS } from '../../dvm/misses.ts';
import { nameOf, valuesOf } from '../../dvm/model/model.ts';
import type { Range } from '../../dvm/model/tuples.ts';
import type { Asked } from '../../dvm/perception/tensors/networks.ts';
import type { Executable } from '../../dvm/steps.ts';
import { outcomesOf } from '../outcomes.ts';
import { probe } from '../probe.ts';
import { occurringIn } from '../problem.ts';
import type { Random } from '../random.ts';
import { type Likelihood, Likelihoods } from './likelihood.ts';

/** A fifth of the examples is held back, or fewer if those have enough arrays to tell errors of 1% and 2% apart. */
const HELD_BACK = { share: 0.2, arrays: 2000, leastExamples: 12 };

/** So many askings of a hole say how to scale what it observes. */
const SAMPLE = 4096;

/** What the examples ask of one decision. */
export interface Demand {
  readonly sample: Asked[];
  /** Of each observed integer. */
  readonly ranges: (Range | undefined)[];
  count: number;
}

interface Preparing {
  readonly checkpoint: () => void;
  /** Is told the share of the examples that have been looked at. */
  readonly onPrepared?: (share: number) => void;
  /** There is nothing to learn. */
  readonly holdsAllBack?: boolean;
}

/** A run that is longer than the others gets so many turns to end in, until so many have not. */
const LONG_RUNS = { turns: 2 ** 24, endless: 4 };

/** Well above the turns that any example takes on random answers. */
function turnLimitFor(subject: Parameters<typeof probe>[0], random: Random): number {
  const { examples, engine, outcomes } = subject;
  const guess = (decision: number): number => random.pick(outcomes[decision]);
  let [{ turnLimit }, endless] = [probe(subject, random), 0];
  for (const example of examples) {
    if (endless === LONG_RUNS.endless) break;
    engine.run(example, guess, Math.max(turnLimit, LONG_RUNS.turns));
    if (engine.ranOutOfTurns) endless++;
    else turnLimit = Math.max(turnLimit, engine.turns);
  }
  return Math.min(16 * turnLimit, MOST_TURNS);
}

/** In a random order in which any first part has its share of each output, the rare ones too. */
export function stratified(examples: readonly BoundExample[], random: Random): BoundExample[] {
  const placed = groups(random.shuffled(examples), ({ expected }) =>
    expected.values.join(),
  ).flatMap(([, alike]) =>
    alike.map((example, rank) => ({ example, place: (rank + random.fraction()) / alike.length })),
  );
  return sort(placed, ({ place }) => place).map(({ example }) => example);
}

export class Course {
  readonly walk: Walk;
  readonly likelihoods: Likelihoods;
  readonly engine: ExactEngine;
  readonly lessons: BoundExample[] = [];
  readonly heldBack: BoundExample[] = [];
  /** The examples whose output no listed outcomes give. They teach a network nothing, though a rule over integers may explain them. */
  readonly impossible: BoundExample[] = [];
  readonly demands: Demand[];
  /** Whether each example is learned from by the probability of its whole output. */
  isWhole = true;
  /** In the likelihoods of all examples. */
  edges = 0;
  private readonly sizes = new Map<BoundExample, number>();

  constructor(
    executable: Executable,
    examples: readonly BoundExample[],
    outcomes: (readonly number[])[],
    random: Random,
    { checkpoint, onPrepared, holdsAllBack }: Preparing,
  ) {
    const engine = (this.engine = new ExactEngine(executable, { checkpoint }));
    const turnLimit = turnLimitFor({ examples, engine, executable, outcomes }, random);
    this.walk = { executable, outcomes, turnLimit, checkpoint };
    this.likelihoods = new Likelihoods(this.walk);
    this.demands = executable.decisions.map(() => ({ sample: [], ranges: [], count: 0 }));
    let heldArrays = 0;
    for (const example of stratified(examples, random)) {
      const likelihood = this.likelihoods.of(example);
      this.note(example, likelihood);
      const { length } = this.heldBack;
      const isWanted = heldArrays < HELD_BACK.arrays || length < HELD_BACK.leastExamples;
      const isHeld = holdsAllBack || (isWanted && length + 1 <= HELD_BACK.share * examples.length);
      const isPossible = this.isPossible(example, likelihood);
      if (!isPossible) this.impossible.push(example);
      if (isHeld) heldArrays += this.sizeOf(example);
      if (isHeld) this.heldBack.push(example);
      else if (isPossible) this.lessons.push(example);
      checkpoint();
      onPrepared?.(this.sizes.size / examples.length);
    }
    if (this.impossible.length === examples.length) this.refuseSureFault(examples[0]);
  }

  /** How many arrays it puts through the networks, more or less, and at least 1. */
  sizeOf(example: BoundExample): number {
    return this.sizes.get(example)!;
  }

  private note(example: BoundExample, { askings, isWhole, size }: Likelihood): void {
    const { decisions } = this.walk.executable;
    const seen = askings.all.filter(({ decision }) => perceives(decisions[decision].hole));
    const addresses = new Set<number>();
    for (const { decision, tuple } of seen) {
      const demand = this.demands[decision];
      if (demand.count++ < SAMPLE) demand.sample.push({ data: example.data!, observed: tuple });
      valuesOf(decisions[decision].hole, tuple).forEach((value, at) => {
        if (decisions[decision].hole.types![at] === 'float') return void addresses.add(value);
        const { low, high } = demand.ranges[at] ?? { low: value, high: value };
        demand.ranges[at] = { low: Math.min(low, value), high: Math.max(high, value) };
      });
    }
    this.sizes.set(example, Math.max(1, Math.min(seen.length, addresses.size)));
    this.edges += size;
    this.isWhole &&= isWhole;
  }

  private isPossible(example: BoundExample, likelihood = this.likelihoods.of(example)): boolean {
    const anyOdds = new Float64Array(placeCount(likelihood.askings.all));
    return !likelihood.isWhole || likelihood.weigh(example, anyOdds) > -Infinity;
  }

  /** A fault that no answer of the holes avoids is an error in the sketch. */
  private refuseSureFault(example: BoundExample): void {
    const { engine, walk } = this;
    if (this.isPossible({ ...example, expected: { addresses: [], values: [] } })) return;
    engine.run(example, (decision) => walk.outcomes[decision][0], walk.turnLimit);
    const note = {
      span: example.example.span,
      message: 'in this example, whatever the holes answer',
    };
    if (engine.problem) throw new HncpError({ ...engine.problem, notes: [note] });
  }
}

/** For each decision, the values that it may give, or the numbers of its actions. */
export function outcomesIn(
  { decisions }: Executable,
  examples: readonly BoundExample[],
  kept: (decision: number) => readonly number[] | undefined,
): (readonly number[])[] {
  let known: number[] | undefined;
  return decisions.map((site, decision) => {
    const outcomes = kept(decision) ?? outcomesOf(site, () => (known ??= occurringIn(examples)));
    if (outcomes.length <= LIMITS.outcomes) return outcomes;
    const choice = `would choose among the ${grouped(outcomes.length)} values in the examples`;
    const hint = `give it a range of at most ${grouped(LIMITS.outcomes)} values, as in ??(x, 0..9)`;
    return fail(site.hole.span, `${nameOf(site)} ${choice}`, hint);
  });
}
