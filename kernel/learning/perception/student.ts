// The holes of a sketch while they are learned. A batch's pictures go through each network together, the likelihood of
// each example gives slopes, and those go back.
import { mean, sum } from 'd3-array';
import { perceives } from '../../core/holes.ts';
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
import { rateAt } from './schedule.ts';
import { Tallies, type Tally, type Visits } from './tallies.ts';

/** An example, with the present odds of all that its run may ask. */
export interface Reading {
  readonly example: BoundExample;
  readonly likelihood: Likelihood;
  readonly logOdds: Float64Array;
}

export interface Weighed extends Reading {
  /** See `Likelihood.weigh`. */
  readonly logLikelihood: number;
  readonly shares: Float64Array;
}

/** All that training changes. */
export interface Knowledge {
  readonly networks?: Float32Array;
  readonly tallies: Map<string, Tally>;
}

/** The score of what a kept rule does not answer. It may be wrong, so that is unlikely and not impossible. */
const UNLIKELY = -7;

/**
 * Beside tables that are still being learned, a network soon gives up on most of its outcomes, and never gets them back. So until
 * this share of the schedule it is also drawn to use them all. On sums of digits, that raised the share that came out right from 22% to 63%.
 */
const EVENING = { weight: 1, until: 0.6 };

/** Adds the slopes of Σ m·log m, where m is the batch's mean probability of each outcome. */
function addEvening(
  slopes: Float32Array,
  asked: readonly [Reading, Asking][],
  weight: number,
): void {
  const odds = asked.map(([{ logOdds }, { row, count }]) =>
    logOdds.slice(row, row + count).map(Math.exp),
  );
  const logMeans = odds[0].map((_, at) => Math.log(mean(odds, (own) => own[at])! + 1e-3));
  odds.forEach((own, nth) => {
    const expected = sum(own, (each, at) => each * logMeans[at]);
    own.forEach(
      (each, at) => (slopes[nth * own.length + at] += weight * each * (logMeans[at] - expected)),
    );
  });
}

export class Student {
  readonly tallies: Tallies;
  readonly networks?: Networks;
  /** For each network, its decision, and its multiplications for one asking. */
  private readonly seats: { decision: number; isKept: boolean; cost: number }[] = [];
  /** The rows of the kept holes' askings, which never change. */
  private readonly keptRows = new Map<BoundExample, Float64Array[]>();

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
    const { likelihoods } = this.course;
    const readings = examples.map((example): Reading => {
      const likelihood = likelihoods.of(example);
      return { example, likelihood, logOdds: new Float64Array(placeCount(likelihood.askings.all)) };
    });
    const unread = readings.filter(({ example }) => !this.keptRows.has(example));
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
    for (const { example, likelihood, logOdds } of readings) {
      const rows = this.keptRows.get(example) ?? [];
      let nth = 0;
      for (const asking of likelihood.askings.all) {
        const { decision, row, count } = asking;
        if (this.kept.has(decision)) {
          logOdds.set((rows[nth++] ??= logOdds.slice(row, row + count)), row);
        } else if (this.isTallied(asking)) logOdds.set(this.tallies.of(asking).logOdds, row);
      }
      if (rows.length > 0) this.keptRows.set(example, rows);
    }
    return readings;
  }

  /** It adds to `visits` how often the examples' runs have each outcome of each entry. */
  weigh(examples: readonly BoundExample[], visits: Visits, keeps = false): Weighed[] {
    return this.read(examples, keeps).map((reading) => {
      const { example, likelihood, logOdds } = reading;
      const shares = new Float64Array(logOdds.length);
      const logLikelihood = likelihood.weigh(example, logOdds, shares);
      for (const asking of likelihood.askings.all) {
        if (this.isTallied(asking)) this.tallies.count(asking, shares, visits);
      }
      return { example, likelihood, logOdds, logLikelihood, shares };
    });
  }

  /**
   * Adds to the networks' gradient that of the loss, which it gives: −log of the likelihood, for each array. In a training,
   * which has come to a `share` of its schedule, the gradient is right only on average.
   */
  differentiate(
    examples: readonly BoundExample[],
    visits: Visits = new Map(),
    share?: number,
  ): number {
    const evenness = EVENING.weight * (1 - (share ?? 1) / EVENING.until);
    const readings = this.weigh(examples, visits, true);
    const size = sum(examples, (example) => this.course.sizeOf(example));
    this.seats.forEach(({ decision, isKept }, seat) => {
      const asked = isKept ? [] : askingsOf(readings, decision);
      if (asked.length === 0) return;
      const slopes = new Float32Array(asked.length * asked[0][1].count);
      asked.forEach(([reading, { row, count }], nth) => {
        const own = reading.shares.subarray(row, row + count);
        const total = own.reduce((all, share) => all + share, 0);
        for (let at = 0; at < count; at++) {
          slopes[nth * count + at] = (total * Math.exp(reading.logOdds[row + at]) - own[at]) / size;
        }
      });
      if (visits.size > 0 && evenness > 0) addEvening(slopes, asked, evenness / size);
      this.networks!.backward(seat, slopes, share !== undefined);
    });
    return -sum(readings, ({ logLikelihood }) => logLikelihood) / size;
  }

  /** One step, at a share of the schedule. It gives the loss before it. */
  learn(examples: readonly BoundExample[], share: number): number {
    const visits: Visits = new Map();
    const loss = this.differentiate(examples, visits, share);
    this.networks?.step(rateAt(share));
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

  private isTallied({ decision }: Asking): boolean {
    return !perceives(this.course.walk.executable.decisions[decision].hole);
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
