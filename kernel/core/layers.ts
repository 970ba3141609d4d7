// The layers that `transform(…)` may name. To add one, list it here; the compiler then asks for its
// arithmetic in learning/network/activations.ts.

export const ACTIVATION_NAMES = ['tanh', 'sigmoid', 'relu'] as const;
export type ActivationName = (typeof ACTIVATION_NAMES)[number];

export type Layer = { kind: 'linear'; width: number } | { kind: ActivationName };

export function isActivationName(name: string): name is ActivationName {
  return (ACTIVATION_NAMES as readonly string[]).includes(name);
}

export function printLayer(layer: Layer): string {
  return `${layer.kind}(${layer.kind === 'linear' ? layer.width : ''})`;
}
