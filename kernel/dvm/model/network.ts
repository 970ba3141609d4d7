// A hole's network, as plain data, and its arithmetic forwards and backwards.
//
// An encoder turns the observed integers into features. The layers follow, and their last output has a
// score for each outcome of each decision.
import type { ActivationName } from '../../core/layers.ts';
import { ACTIVATIONS } from './activations.ts';
import { encode, encodeBackward, type Encoder, isOneHot, parametersOf } from './encoders.ts';
import { applyLinear, type Linear, linearBackward } from './linear.ts';
import { valuesIn } from './tuples.ts';

export type Network<Kind extends Encoder = Encoder> = Kind & {
  /** The first and the last are linear. */
  readonly layers: (Linear | { readonly kind: ActivationName })[];
};

/** The features, and then each layer's output. */
export type Activity = number[][];

export function zeros(count: number): number[] {
  // Starting from a fraction makes V8 keep the array as doubles.
  return new Array<number>(count).fill(0.5).fill(0);
}

/** Unlike `structuredClone`, it keeps each array's layout, so that optimised code stays valid on the copy. */
export function copyOf<Data>(data: Data): Data {
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) {
    return (typeof data[0] === 'number' ? data.slice() : data.map(copyOf)) as Data;
  }
  const copy = { ...data };
  for (const key in copy) copy[key] = copyOf(copy[key]);
  return copy;
}

export function featureCountOf({ layers }: Network): number {
  return (layers[0] as Linear).weights.length;
}

export function newActivity(network: Network): Activity {
  const activity = [zeros(featureCountOf(network))];
  for (const layer of network.layers) {
    activity.push(zeros((layer.kind === 'linear' ? layer.bias : activity.at(-1)!).length));
  }
  return activity;
}

/** Fills `activity`, and gives the scores. */
export function forward(network: Network, tuple: ArrayLike<number>, activity: Activity): number[] {
  const { layers } = network;
  encode(network, tuple, activity[0]);
  for (let depth = 0; depth < layers.length; depth++) {
    const layer = layers[depth];
    const input = activity[depth];
    const output = activity[depth + 1];
    if (layer.kind !== 'linear') {
      const { apply } = ACTIVATIONS[layer.kind];
      for (let unit = 0; unit < output.length; unit++) output[unit] = apply(input[unit]);
      continue;
    }
    applyLinear(layer, input, output);
  }
  return activity[layers.length];
}

/**
 * After `forward`, and with the loss's slope by each score in the last row of `slopes`, fills in the
 * other rows and adds the slope by each parameter to its place in `gradient`.
 */
export function backward(
  network: Network,
  tuple: ArrayLike<number>,
  activity: Activity,
  slopes: Activity,
  gradient: Network,
): void {
  const { layers } = network;
  for (let depth = layers.length - 1; depth >= 0; depth--) {
    const layer = layers[depth];
    const inner = slopes[depth];
    const outer = slopes[depth + 1];
    if (layer.kind !== 'linear') {
      const { slope } = ACTIVATIONS[layer.kind];
      const output = activity[depth + 1];
      for (let unit = 0; unit < outer.length; unit++) {
        inner[unit] = outer[unit] * slope(output[unit]);
      }
      continue;
    }
    linearBackward(layer, activity[depth], outer, inner, gradient.layers[depth] as Linear);
  }
  encodeBackward(network, tuple, activity[0], slopes[0], parametersOf(gradient));
}

/** The position of the highest of `count` scores from `first` on, counted from `first`. */
export function highest(scores: ArrayLike<number>, first: number, count: number): number {
  let best = 0;
  for (let index = 1; index < count; index++) {
    if (scores[first + index] > scores[first + best]) best = index;
  }
  return best;
}

export function parameterCount(network: Network): number {
  const vectors = [
    ...parametersOf(network),
    ...network.layers.flatMap((layer) =>
      layer.kind === 'linear' ? [layer.bias, ...layer.weights] : [],
    ),
  ];
  return vectors.reduce((count, vector) => count + vector.length, 0);
}

/** The network without the one-hot units that none of the tuples has: no example vouches for those. */
export function narrowedTo(network: Network, tuples: readonly number[][]): Network {
  if (!isOneHot(network)) return network;
  const values = valuesIn(tuples);
  const embeddings = values.map((value) => network.embeddings[network.values.indexOf(value)]);
  // With no unit left, as for a hole that no example reaches, there are no features to weigh.
  const [first, ...later] = network.layers;
  const layers = values.length > 0 ? network.layers : [{ ...first, weights: [] }, ...later];
  return { values, embeddings, layers };
}
