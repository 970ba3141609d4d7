// What a hole that observes real numbers answers. A question is worked out once for each run's data.
import { remembered } from '../../core/remembered.ts';
import type { Data } from '../data.ts';
import { highest } from '../model/network.ts';
import type { DecisionSite } from '../steps.ts';
import { scoresOf } from './forward.ts';
import { offsetIn } from './inputs.ts';
import { ScaleWatch } from './magnitudes.ts';
import type { Perceiver, Perception } from './perception.ts';
import { measurementsOf, outcomeOf } from './thresholds.ts';

/** The position of an observed integer that lies outside what the network was trained on, or -1. */
export function outOfRange({ encoders, uses }: Perceiver, observed: ArrayLike<number>): number {
  return uses.findIndex((use, at) => {
    const { range } = encoders[use];
    return range && offsetIn(range, observed[at]) > range.high - range.low;
  });
}

export class Answers {
  /** For a network. */
  readonly watch?: ScaleWatch;
  private readonly known = new Map<Data, Map<string, number>>();
  /** The features of the arrays in the latest run. */
  private latest = { data: [] as Data, encoded: new Map<string, Float32Array>() };

  constructor(
    readonly site: DecisionSite,
    readonly filling: Perception,
  ) {
    if (filling.kind === 'perceiver') this.watch = new ScaleWatch(site, filling);
  }

  /** `tuple` has just what the hole observes. */
  to(data: Data, tuple: Int32Array): number {
    const { site, filling } = this;
    if (filling.kind === 'thresholds') {
      return outcomeOf(filling.tree, measurementsOf(site.hole, data, tuple));
    }
    this.watch!.look(data, tuple);
    if (this.latest.data !== data) this.latest = { data, encoded: new Map() };
    return (
      this.lookUp(data, tuple) ??
      this.learn(data, tuple, scoresOf(filling, data, tuple, this.latest.encoded))
    );
  }

  lookUp(data: Data, tuple: Int32Array): number | undefined {
    return this.known.get(data)?.get(tuple.join());
  }

  /** Takes the network's scores for a question, and gives its answer. */
  learn(data: Data, tuple: Int32Array, scores: Float32Array): number {
    const outcome = (this.filling as Perceiver).outcomes[highest(scores, 0, scores.length)];
    remembered(this.known, data, () => new Map<string, number>()).set(tuple.join(), outcome);
    return outcome;
  }
}
