import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { ACTIVATION_NAMES } from '../../core/layers.ts';
import { Random } from '../../learning/random.ts';
import { backward, forward, newActivity } from './network.ts';

/** Each gives six features for two values. */
const ENCODERS = {
  waves: (vector) => ({ centres: [4.5, 0.5], scales: [0.2, 2], waves: [vector(2), vector(2)] }),
  'one-hot': (vector) => {
    const values = [3, 0, 9, 1, 2, 8, 4, 7, 5, 6];
    return { values, embeddings: values.map(() => vector(3)) };
  },
};

function build(encoder, activations, draw) {
  const vector = (length) => Array.from({ length }, draw);
  const linear = (inputs, outputs) => ({
    kind: 'linear',
    bias: vector(outputs),
    weights: Array.from({ length: inputs }, () => vector(outputs)),
  });
  return {
    ...ENCODERS[encoder](vector),
    layers: [linear(6, 4), ...activations.map((kind) => ({ kind })), linear(4, 3)],
  };
}

function vectorsOf({ waves, embeddings, layers }) {
  return [
    ...(waves ?? embeddings),
    ...layers.flatMap((layer) => (layer.bias ? [layer.bias, ...layer.weights] : [])),
  ];
}

test.each(Object.keys(ENCODERS))('every gradient agrees with finite differences: %s', (encoder) => {
  const activations = fc.array(fc.constantFrom(...ACTIVATION_NAMES), { maxLength: 3 });
  fc.assert(
    fc.property(activations, fc.integer(), (kinds, seed) => {
      const random = new Random(seed);
      const network = build(encoder, kinds, () => random.around(1));
      const gradient = build(encoder, kinds, () => 0);
      const tuple = [random.below(10), random.below(2)];
      const [activity, slopes] = [newActivity(network), newActivity(network)];
      const weights = [1, -2, 0.5];
      const loss = () =>
        forward(network, tuple, activity).reduce(
          (total, score, at) => total + score * weights[at],
          0,
        );

      loss();
      slopes[slopes.length - 1] = weights;
      backward(network, tuple, activity, slopes, gradient);
      vectorsOf(network).forEach((vector, which) =>
        vector.forEach((value, at) => {
          const [above, below] = [1e-7, -1e-7].map(
            (shift) => ((vector[at] = value + shift), loss()),
          );
          vector[at] = value;
          expect(vectorsOf(gradient)[which][at]).toBeCloseTo((above - below) / 2e-7, 5);
        }),
      );
    }),
    { numRuns: 25 },
  );
});
