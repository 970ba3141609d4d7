import type { ActivationName } from '../../core/layers.ts';

export interface Activation {
  readonly apply: (input: number) => number;
  /** The derivative, from the output. */
  readonly slope: (output: number) => number;
}

export const ACTIVATIONS: Readonly<Record<ActivationName, Activation>> = {
  tanh: { apply: Math.tanh, slope: (output) => 1 - output * output },
  sigmoid: {
    apply: (input) => 1 / (1 + Math.exp(-input)),
    slope: (output) => output * (1 - output),
  },
  relu: { apply: (input) => Math.max(0, input), slope: (output) => (output > 0 ? 1 : 0) },
};
