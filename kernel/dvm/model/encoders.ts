// The two ways in which a network turns the observed integers x into features, forwards and backwards.

/**
 * Each number itself, scaled to about ±1, and for each wave ω the pair cos(ω·x), sin(ω·x). Plain
 * numbers give thresholds that hold between the examples; a wave gives what repeats, such as a sum
 * modulo 10; enough waves give any table.
 */
export interface WaveEncoder {
  /** A plain feature is `(x - centre) * scale`. */
  readonly centres: number[];
  readonly scales: number[];
  /** Radians per unit of each observed value, counted from its centre. */
  readonly waves: number[][];
}

/**
 * Each number as a one-hot vector, times a matrix that all of them share: so, one row of that matrix
 * after another. It knows nothing of the numbers' order, and nothing about a number without a unit.
 */
export interface OneHotEncoder {
  /** The value for which each unit stands. In a model they ascend. */
  readonly values: number[];
  /** A row for each unit. */
  readonly embeddings: number[][];
}

export type Encoder = WaveEncoder | OneHotEncoder;

export function isOneHot(encoder: Encoder): encoder is OneHotEncoder {
  return 'embeddings' in encoder;
}

export function canEncode(encoder: Encoder, value: number): boolean {
  return !isOneHot(encoder) || encoder.values.includes(value);
}

/** The vectors that training changes. */
export function parametersOf(encoder: Encoder): number[][] {
  return isOneHot(encoder) ? encoder.embeddings : encoder.waves;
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

/** Fills `features`. It must be able to encode each value. */
export function encode(encoder: Encoder, tuple: ArrayLike<number>, features: number[]): void {
  if (isOneHot(encoder)) {
    for (let position = 0, feature = 0; feature < features.length; position++) {
      const row = encoder.embeddings[encoder.values.indexOf(tuple[position])];
      for (let at = 0; at < row.length; at++) features[feature++] = row[at];
    }
    return;
  }
  const { centres, scales, waves } = encoder;
  for (let index = 0; index < centres.length; index++) {
    features[index] = (tuple[index] - centres[index]) * scales[index];
  }
  for (let index = 0; index < waves.length; index++) {
    const phase = phaseOf(waves[index], centres, tuple);
    features[centres.length + 2 * index] = Math.cos(phase);
    features[centres.length + 2 * index + 1] = Math.sin(phase);
  }
}

/** From the loss's slope by each feature, adds that by each of `parametersOf(encoder)` to `sums`. */
export function encodeBackward(
  encoder: Encoder,
  tuple: ArrayLike<number>,
  features: readonly number[],
  slopes: readonly number[],
  sums: number[][],
): void {
  if (isOneHot(encoder)) {
    for (let position = 0, feature = 0; feature < features.length; position++) {
      const row = sums[encoder.values.indexOf(tuple[position])];
      for (let at = 0; at < row.length; at++) row[at] += slopes[feature++];
    }
    return;
  }
  const { centres, waves } = encoder;
  for (let index = 0; index < waves.length; index++) {
    const cosine = centres.length + 2 * index;
    const byPhase = slopes[cosine + 1] * features[cosine] - slopes[cosine] * features[cosine + 1];
    const row = sums[index];
    for (let at = 0; at < row.length; at++) row[at] += byPhase * (tuple[at] - centres[at]);
  }
}
