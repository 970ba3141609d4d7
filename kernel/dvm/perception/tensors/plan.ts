// Perceivers as the threads know them: chains of stages, whose weights lie end to end in shared memory.
import { countIn } from '../../data.ts';
import {
  type Convolution,
  type Dense,
  type Extent,
  extentAfter,
  featuresOf,
  type Perceiver,
  type Stage,
} from '../perception.ts';

/** A batch is always split in two, whatever the machine has, so that sums are rounded alike everywhere. */
export const SHARDS = 2;

type WithoutWeights<Each> = Each extends Stage ? Omit<Each, 'weights' | 'bias'> : never;

/** A stage. Its weights run from `start` to `biasStart`, and its bias from there to `end`. */
export type Link = WithoutWeights<Stage> & {
  readonly before: Extent;
  readonly after: Extent;
  readonly start: number;
  readonly biasStart: number;
  readonly end: number;
};

export interface Chain {
  /** How many numbers go in, and how many come out, for each row of a batch. */
  readonly inputs: number;
  readonly outputs: number;
  readonly links: readonly Link[];
}

/** Positions of chains. Where one value is observed, its encoder's chain goes on through the head, and `head` is left out. */
export interface Wiring {
  readonly encoders: readonly number[];
  readonly head?: number;
}

export interface Memory {
  /** Between them, all that `save` gives: the weights, two moments of each, and the steps that each chain has had. */
  readonly weights: Float32Array;
  readonly means: Float32Array;
  readonly squares: Float32Array;
  readonly steps: Float32Array;
  /** Each shard's part of the gradient. */
  readonly gradients: readonly Float32Array[];
}

export interface Plan {
  readonly chains: readonly Chain[];
  readonly memory: Memory;
}

function isWeighted(stage: Stage): stage is Convolution | Dense {
  return 'weights' in stage;
}

/** With other weights and biases. `change` is called for each in the order in which they lie in memory. */
export function withWeights(
  perceiver: Perceiver,
  change: (numbers: readonly number[]) => readonly number[],
): Perceiver {
  const changed = (stages: readonly Stage[]): Stage[] =>
    stages.map((stage) =>
      isWeighted(stage)
        ? { ...stage, weights: change(stage.weights), bias: change(stage.bias) }
        : stage,
    );
  const encoders = perceiver.encoders.map((each) => ({ ...each, stages: changed(each.stages) }));
  return { ...perceiver, encoders, head: changed(perceiver.head) };
}

function shared(length: number): Float32Array {
  return new Float32Array(new SharedArrayBuffer(length * Float32Array.BYTES_PER_ELEMENT));
}

export function planFor(perceivers: readonly Perceiver[]): { plan: Plan; wirings: Wiring[] } {
  const chains: Chain[] = [];
  const numbers: (readonly number[])[] = [];
  let end = 0;
  const addChain = (extent: Extent, stages: readonly Stage[]): number => {
    let after = extent;
    const links = stages.map((stage): Link => {
      const { weights, bias, ...rest } = { weights: [], bias: [], ...stage };
      const [before, start, biasStart] = [after, end, end + weights.length];
      [after, end] = [extentAfter(before, stage), biasStart + bias.length];
      numbers.push(weights, bias);
      return { ...rest, before, after, start, biasStart, end };
    });
    return chains.push({ inputs: countIn(extent), outputs: countIn(after), links }) - 1;
  };
  const wirings = perceivers.map(({ encoders, uses, head }): Wiring => {
    if (uses.length === 1) {
      return { encoders: [addChain(encoders[0].extent, [...encoders[0].stages, ...head])] };
    }
    const features = uses.reduce((total, use) => total + featuresOf(encoders[use]), 0);
    return {
      encoders: encoders.map(({ extent, stages }) => addChain(extent, stages)),
      head: addChain([1, 1, features], head),
    };
  });
  const [weights, means, squares] = [shared(end), shared(end), shared(end)];
  weights.set(numbers.flat());
  const gradients = Array.from({ length: SHARDS }, () => shared(end));
  const memory = { weights, means, squares, steps: shared(chains.length), gradients };
  return { plan: { chains, memory }, wirings };
}

/** The part of so many things that falls to a shard. */
export function shareOf(count: number, shard: number): [first: number, end: number] {
  return [Math.ceil((count * shard) / SHARDS), Math.ceil((count * (shard + 1)) / SHARDS)];
}
