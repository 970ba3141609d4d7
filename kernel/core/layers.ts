// The layers that `transform(…)` may name. To add one, list it here; the compiler then asks for its
// arithmetic in learning/network/activations.ts.

export const ACTIVATION_NAMES = ['tanh', 'sigmoid', 'relu'] as const;
export type ActivationName = (typeof ACTIVATION_NAMES)[number];

export type Layer = { kind: 'linear'; width: number } | { kind: ActivationName };

/** What may come before those, if the hole observes an array of two or three dimensions. */
export type PictureLayer =
  | { kind: 'conv'; channels: number; size: number }
  | { kind: 'pool'; size: number }
  | { kind: ActivationName };

export function isActivationName(name: string): name is ActivationName {
  return (ACTIVATION_NAMES as readonly string[]).includes(name);
}

export function printLayer(layer: Layer | PictureLayer): string {
  if (layer.kind === 'conv') return `conv(${layer.channels}, ${layer.size})`;
  if (layer.kind === 'pool') return `pool(${layer.size})`;
  return `${layer.kind}(${layer.kind === 'linear' ? layer.width : ''})`;
}

/** How an array of two or three dimensions is read as a picture. Of three, the channels are the last unless the first is smaller. */
export function pictureExtent(
  shape: readonly number[],
):
  | { extent: [rows: number, columns: number, channels: number]; hasChannelsFirst: boolean }
  | undefined {
  if (shape.length !== 2 && shape.length !== 3) return undefined;
  const [first, second, last = 1] = shape;
  const hasChannelsFirst = first < last;
  return {
    extent: hasChannelsFirst ? [second, last, first] : [first, second, last],
    hasChannelsFirst,
  };
}
