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

export type AnyLayer = Layer | PictureLayer;

/** A number that a layer is written with. It is at least 1. */
export interface LayerOperand {
  readonly field: string;
  /** What messages call it, and a value for their examples. */
  readonly role: string;
  readonly usual: number;
}

const OPERANDS: Partial<Record<AnyLayer['kind'], readonly LayerOperand[]>> = {
  linear: [{ field: 'width', role: 'width', usual: 16 }],
  conv: [
    { field: 'channels', role: 'number of channels', usual: 8 },
    { field: 'size', role: 'size', usual: 3 },
  ],
  pool: [{ field: 'size', role: 'size', usual: 2 }],
};

export const LAYER_NAMES = ['linear', ...ACTIVATION_NAMES, 'conv', 'pool'] as const;

export function isLayerName(name: string): name is AnyLayer['kind'] {
  return (LAYER_NAMES as readonly string[]).includes(name);
}

export function operandsOfLayer(kind: AnyLayer['kind']): readonly LayerOperand[] {
  return OPERANDS[kind] ?? [];
}

/** `valueOf` gives each of its operands in turn. */
export function layerOf(
  kind: AnyLayer['kind'],
  valueOf: (operand: LayerOperand, at: number) => number,
): AnyLayer {
  const fields = operandsOfLayer(kind).map((operand, at) => [operand.field, valueOf(operand, at)]);
  return { kind, ...Object.fromEntries(fields) } as AnyLayer;
}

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

function isSpatial(layer: AnyLayer): layer is Extract<PictureLayer, { size: number }> {
  return layer.kind === 'conv' || layer.kind === 'pool';
}

/** The rows, or the columns, that a layer leaves of so many. */
function sideAfter(side: number, layer: AnyLayer): number {
  if (layer.kind === 'pool') return Math.floor(side / layer.size);
  return layer.kind === 'conv' ? side - layer.size + 1 : side;
}

/** Why the layer cannot follow the `earlier` ones, in a hole whose observed values have these shapes. */
export function problemWithLayer(
  layer: AnyLayer,
  earlier: readonly AnyLayer[],
  shapes: readonly (readonly number[])[],
): string | undefined {
  if (!isSpatial(layer)) return undefined;
  const pictures = shapes.flatMap((shape) => pictureExtent(shape) ?? []);
  if (pictures.length === 0) {
    return `${layer.kind} needs an observed array of floats with two or three dimensions`;
  }
  if (earlier.some(({ kind }) => kind === 'linear')) {
    return `${layer.kind} cannot come after linear`;
  }
  const small = pictures
    .map(({ extent }) => extent.slice(0, 2).map((side) => earlier.reduce(sideAfter, side)))
    .find((sides) => Math.min(...sides) < layer.size);
  return (
    small && `${printLayer(layer)} does not fit in a picture that is ${small.join(' by ')} here`
  );
}

/** The layers of a `transform`, as a hole keeps them. */
export function sortedLayers(all: readonly AnyLayer[]): {
  pictureLayers?: PictureLayer[];
  layers: Layer[];
} {
  if (!all.some(isSpatial)) return { layers: all as Layer[] };
  const linear = all.findIndex(({ kind }) => kind === 'linear');
  const end = linear < 0 ? all.length : linear;
  return { pictureLayers: all.slice(0, end) as PictureLayer[], layers: all.slice(end) as Layer[] };
}
