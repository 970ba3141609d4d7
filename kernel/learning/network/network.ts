// A hole's network, as plain data, and its arithmetic forwards and backwards.
//
// The encoder turns the observed integers x into features: each number itself, scaled to about ±1,
// and for each wave ω the pair cos(ω·x), sin(ω·x). Plain numbers give thresholds that hold between
// the examples; a wave gives what repeats, such as a sum modulo 10; enough waves give any table.
// The layers follow, and their last output has a score for each outcome of each decision.
import type { ActivationName } from '../../language/layers.ts';
import { ACTIVATIONS } from './activations.ts';

/** `weights[input][output]`. */
export interface Linear {
  readonly kind: 'linear';
  readonly bias: number[];
  readonly weights: number[][];
}

export interface Network {
  /** A plain feature is `(x - centre) * scale`. */
  readonly centres: number[];
  readonly scales: number[];
  /** Radians per unit of each observed value, counted from its centre. */
  readonly waves: number[][];
  /** The first and the last are linear. */
  readonly layers: (Linear | { readonly kind: ActivationName })[];
}

/** The features, and then each layer's output. */
export type Activity = number[][];

export function zeros(count: number): number[] {
  // Starting from a fraction makes V8 keep the array as doubles.
  return new Array<number>(count).fill(0.5).fill(0);
}

export function newActivity({ centres, waves, layers }: Network): Activity {
  const activity = [zeros(centres.length + 2 * waves.length)];
  for (const layer of layers) {
    activity.push(zeros((layer.kind === 'linear' ? layer.bias : activity.at(-1)!).length));
  }
  return activity;
}

export function phaseOf(
  wave: readonly number[],
  centres: readonly number[],
  tuple: ArrayLike<number>,
): number {
  let phase = 0;
  for (let index = 0; index < wave.length; index++) {
    phase += wave[index] * (tuple[index] - centres[index]);
  }
  return phase;
}

/** Fills `activity`, and gives the scores. */
export function forward(network: Network, tuple: ArrayLike<number>, activity: Activity): number[] {
  const { centres, scales, waves, layers } = network;
  const features = activity[0];
  for (let index = 0; index < centres.length; index++) {
    features[index] = (tuple[index] - centres[index]) * scales[index];
  }
  for (let index = 0; index < waves.length; index++) {
    const phase = phaseOf(waves[index], centres, tuple);
    features[centres.length + 2 * index] = Math.cos(phase);
    features[centres.length + 2 * index + 1] = Math.sin(phase);
  }
  for (let depth = 0; depth < layers.length; depth++) {
    const layer = layers[depth];
    const input = activity[depth];
    const output = activity[depth + 1];
    if (layer.kind !== 'linear') {
      const { apply } = ACTIVATIONS[layer.kind];
      for (let unit = 0; unit < output.length; unit++) output[unit] = apply(input[unit]);
      continue;
    }
    for (let unit = 0; unit < output.length; unit++) output[unit] = layer.bias[unit];
    for (let from = 0; from < input.length; from++) {
      const weights = layer.weights[from];
      const value = input[from];
      for (let unit = 0; unit < output.length; unit++) output[unit] += value * weights[unit];
    }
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
  const { centres, waves, layers } = network;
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
    const sums = gradient.layers[depth] as Linear;
    for (let unit = 0; unit < outer.length; unit++) sums.bias[unit] += outer[unit];
    for (let from = 0; from < inner.length; from++) {
      const weights = layer.weights[from];
      const weightSums = sums.weights[from];
      const value = activity[depth][from];
      let total = 0;
      for (let unit = 0; unit < outer.length; unit++) {
        weightSums[unit] += value * outer[unit];
        total += weights[unit] * outer[unit];
      }
      inner[from] = total;
    }
  }
  for (let index = 0; index < waves.length; index++) {
    const cosine = centres.length + 2 * index;
    const byPhase =
      slopes[0][cosine + 1] * activity[0][cosine] - slopes[0][cosine] * activity[0][cosine + 1];
    const sums = gradient.waves[index];
    for (let at = 0; at < sums.length; at++) sums[at] += byPhase * (tuple[at] - centres[at]);
  }
}

/** The position of the highest of `count` scores from `first` on, counted from `first`. */
export function highest(scores: ArrayLike<number>, first: number, count: number): number {
  let best = 0;
  for (let index = 1; index < count; index++) {
    if (scores[first + index] > scores[first + best]) best = index;
  }
  return best;
}

export function parameterCount({ waves, layers }: Network): number {
  const vectors = [
    ...waves,
    ...layers.flatMap((layer) => (layer.kind === 'linear' ? [layer.bias, ...layer.weights] : [])),
  ];
  return vectors.reduce((count, vector) => count + vector.length, 0);
}
