// The holes of a sketch while they are learned. A batch's pictures go through each network together, the likelihood of
// each example gives slopes, and those go back.
import { perceives } from '../../core/holes.ts';
import { remembered } from '../../core/remembered.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import type { BoundExample } from '../../dvm/binding.ts';
import { type Asking, placeCount, setLogOdds } from '../../dvm/diagram/diagram.ts';
import { nameOf } from '../../dvm/model/model.ts';
import { outOfRange } from '../../dvm/perception/answers.ts';
import type { Perceiver, Perception } from '../../dvm/perception/perception.ts';
import { Networks } from '../../dvm/perception/tensors/networks.ts';
import { measurementsOf, outcomeOf } from '../../dvm/perception/thresholds.ts';
import type { Random } from '../random.ts';
import type { Course } from './course.ts';
import { costOf, newPerceiver } from './design.ts';
import type { Likelihood } from './likelihood.ts';
import { Tallies, type Tally } from './tallies.ts';

/** An example, with the present odds of all that its run may ask. */
export interface Reading {
  readonly example: BoundExample;
  readonly likelihood: Likelihood;
  readonly logOdds: Float64Array;
}

/** All that training changes. */
export interface Knowledge {
  readonly networks?: Float32Array;
  readonly tallies: Map<string, Tally>;
}

/** The score of what a kept rule does not answer. It may be wrong, so that is unlikely and not impossible. */
const UNLIKELY = -7;

export class Student {
  readonly tallies: Tallies;
  readonly networks?: Networks;
  /** For each network, its decision, and its multiplications for one asking. */
  private readonly seats: { decision: number; isKept: boolean; cost: number }[] = [];
  /** Odds that have the rows of what is kept, which never change. */
  private readonly keptOdds = new Map<BoundExample, Float64Array>();

  /** `kept` is by decision. */
  constructor(
    private readonly course: Course,
    private readonly kept: ReadonlyMap<number, Perception>,
    random: Random,
  ) {
    const { executable, outcomes, checkpoint } = course.walk;
    this.tallies = new Tallies(random.below(2 ** 31));
    const perceivers = executable.decisions.flatMap((site, decision): Perceiver | [] => {
      const own = kept.get(decision);
      if (!perceives(site.hole) || own?.kind === 'thresholds') return [];
      const { sample, ranges } = course.demands[decision];
      if (!own && sample.length === 0) {
        fail(site.hole.span, `no example reaches ${nameOf(site)}`, 'add examples that do');
      }
      const perceiver = own ?? newPerceiver(site.hole, outcomes[decision], sample, ranges, random);
      this.seats.push({ decision, isKept: !!own, cost: costOf(perceiver) });
      return perceiver;
    });
    if (perceivers.length > 0) this.networks = new Networks(perceivers, checkpoint);
  }

  /** Multiplications in one pass forwards over all examples, for the networks that learn. */
  get cost(): number {
    const { demands } = this.course;
    const learning = this.seats.filter(({ isKept }) => !isKept);
    return learning.reduce((all, { decision, cost }) => all + cost * demands[decision].count, 0);
  }

  read(examples: readonly BoundExample[], keeps = false): Reading[] {
    const { likelihoods, walk } = this.course;
    const readings = examples.map((example): Reading => {
      const likelihood = likelihoods.of(example);
      const logOdds =
        this.keptOdds.get(example)?.slice() ?? new Float64Array(placeCount(likelihood.askings.all));
      return { example, likelihood, logOdds };
    });
    const unread = readings.filter(({ example }) => !this.keptOdds.has(example));
    this.seats.forEach(({ decision, isKept }, seat) => {
      const asked = askingsOf(isKept ? unread : readings, decision);
      if (asked.length === 0) return;
      const questions = asked.map(([{ example }, { tuple }]) => ({
        data: example.data!,
        observed: tuple,
      }));
      const scores = this.networks!.scores(seat, questions, keeps && !isKept);
      asked.forEach(([{ logOdds }, { row, count }], at) =>
        setLogOdds(logOdds, row, scores.subarray(at * count, (at + 1) * count)),
      );
    });
    for (const [decision, filling] of this.kept) this.readKept(unread, decision, filling);
    for (const { likelihood, logOdds } of readings) {
      for (const asking of likelihood.askings.all) {
        if (perceives(walk.executable.decisions[asking.decision].hole)) continue;
        logOdds.set(this.tallies.of(asking).logOdds, asking.row);
      }
    }
    return readings;
  }

  /** Adds to the networks' gradient that of the loss, which it gives: −log of the likelihood, for each array. */
  differentiate(examples: readonly BoundExample[]): {
    loss: number;
    visits: Map<Tally, Float64Array>;
  } {
    const { course } = this;
    const readings = this.read(examples, true);
    const size = examples.reduce((all, example) => all + course.sizeOf(example), 0);
    const shares = new Map(readings.map((each) => [each, new Float64Array(each.logOdds.length)]));
    const visits = new Map<Tally, Float64Array>();
    let loss = 0;
    for (const [{ example, likelihood, logOdds }, own] of shares) {
      loss -= likelihood.weigh(example, logOdds, own) / size;
      for (const asking of likelihood.askings.all) {
        const { decision, row, count } = asking;
        if (perceives(course.walk.executable.decisions[decision].hole)) continue;
        const sums = remembered(visits, this.tallies.of(asking), () => new Float64Array(count));
        for (let at = 0; at < count; at++) sums[at] += own[row + at];
      }
    }
    this.seats.forEach(({ decision, isKept }, seat) => {
      const asked = isKept ? [] : askingsOf(readings, decision);
      if (asked.length === 0) return;
      const slopes = new Float32Array(asked.length * asked[0][1].count);
      asked.forEach(([reading, { row, count }], nth) => {
        const own = shares.get(reading)!.subarray(row, row + count);
        const total = own.reduce((all, share) => all + share, 0);
        for (let at = 0; at < count; at++) {
          slopes[nth * count + at] = (total * Math.exp(reading.logOdds[row + at]) - own[at]) / size;
        }
      });
      this.networks!.backward(seat, slopes);
    });
    return { loss, visits };
  }

  /** One step. It gives the loss before it. */
  learn(examples: readonly BoundExample[], rate: number): number {
    const { loss, visits } = this.differentiate(examples);
    this.networks?.step(rate);
    this.tallies.update(visits);
    return loss;
  }

  save(): Knowledge {
    return { networks: this.networks?.save(), tallies: structuredClone(this.tallies.entries) };
  }

  load({ networks, tallies }: Knowledge): void {
    if (networks) this.networks!.load(networks);
    this.tallies.load(tallies);
  }

  /** By decision, without those that were kept. */
  perceivers(): Map<number, Perceiver> {
    const all = this.networks?.perceivers() ?? [];
    return new Map(
      this.seats.flatMap(({ decision, isKept }, seat) => (isKept ? [] : [[decision, all[seat]]])),
    );
  }

  private readKept(readings: readonly Reading[], decision: number, filling: Perception): void {
    const { executable, outcomes } = this.course.walk;
    for (const [{ example, logOdds }, { row, count, tuple }] of askingsOf(readings, decision)) {
      if (filling.kind === 'thresholds') {
        const measurements = measurementsOf(
          executable.decisions[decision].hole,
          example.data!,
          tuple,
        );
        const answer = outcomeOf(filling.tree, measurements);
        setLogOdds(
          logOdds,
          row,
          outcomes[decision].map((each) => (each === answer ? 0 : UNLIKELY)),
        );
      } else if (outOfRange(filling, tuple) >= 0) logOdds.fill(-Math.log(count), row, row + count);
    }
    for (const { example, logOdds } of readings) this.keptOdds.set(example, logOdds.slice());
  }
}

export function askingsOf<Each extends Reading>(
  readings: readonly Each[],
  decision: number,
): [Each, Asking][] {
  const asked: [Each, Asking][] = [];
  for (const reading of readings) {
    for (const asking of reading.likelihood.askings.all) {
      if (asking.decision === decision) asked.push([reading, asking]);
    }
  }
  return asked;
}
