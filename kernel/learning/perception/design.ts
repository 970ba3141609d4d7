// The network with which a hole that observes real numbers starts.
import type { HoleShape } from '../../core/holes.ts';
import { type Layer, pictureExtent, type PictureLayer, printLayer } from '../../core/layers.ts';
import { counted, fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Span } from '../../diagnostics/source.ts';
import { countIn } from '../../dvm/data.ts';
import type { Range } from '../../dvm/model/tuples.ts';
import { magnitudesOf } from '../../dvm/perception/magnitudes.ts';
import {
  type Extent,
  extentAfter,
  featuresOf,
  type Perceiver,
  type Stage,
  type ValueEncoder,
} from '../../dvm/perception/perception.ts';
import type { Asked } from '../../dvm/perception/tensors/networks.ts';
import type { Random } from '../random.ts';
import { scaled, type Unscaled } from './scaling.ts';

type AnyLayer = Layer | (PictureLayer & { readonly stride?: number });

/** `hole` is for messages. */
interface Start {
  readonly hole: HoleShape & { readonly span?: Span };
  readonly random: Random;
}

/** An integer with at most this many values gets an input for each. */
const MOST_ONE_HOT = 64;

/** An array with fewer rows or columns than this is read as a plain vector. */
const LEAST_SIDE = 8;

/** The last layer's weights start this much smaller than others, so that the odds are nearly even. */
const LAST_GAIN = 0.1;

/** From this many rows and columns on, the first convolution steps by two, which saves three quarters of all the work. */
const STRIDING_SIDE = 48;

/** A hidden layer is narrower than usual if it would otherwise have more than the most weights. */
const [USUAL_WIDTH, LEAST_WIDTH, MOST_WEIGHTS] = [128, 16, 2 ** 21];

const RELU = { kind: 'relu' } as const;

function hidden(inputs: number): Layer[] {
  const width = Math.min(USUAL_WIDTH, Math.max(LEAST_WIDTH, Math.floor(MOST_WEIGHTS / inputs)));
  return [{ kind: 'linear', width }, RELU];
}

/**
 * Convolutions until fewer than five rows or columns are left, and then a hidden layer. Eight designs of about a
 * million multiplications were tried on a held-back sixth of MNIST's training pictures, and three on Fashion-MNIST's.
 * This was the cheapest of those that came near the best. Dropout and added noise did not help.
 */
function pictureLayersFor([rows, columns]: Extent): AnyLayer[] {
  const layers: AnyLayer[] = [];
  for (let channels = 16; ; channels = Math.min(64, 2 * channels)) {
    const side = Math.min(rows, columns);
    const isFirst = layers.length === 0;
    const stride = isFirst && side >= STRIDING_SIDE ? 2 : 1;
    const pool = side >= 10 ? 2 : 1;
    // The size grows until the stride and the pool leave out no row.
    let size = isFirst && side >= 20 ? 5 : 3;
    while ((side - size + stride) % (stride * pool) !== 0) size++;
    layers.push({ kind: 'conv', channels, size, stride });
    // A relu gives the same after the pool as before it, for a quarter of the work.
    if (pool > 1) layers.push({ kind: 'pool', size: pool });
    layers.push(RELU);
    [rows, columns] = [rows, columns].map((length) =>
      Math.floor((length - size + stride) / (stride * pool)),
    );
    if (Math.min(rows, columns) < 5) return [...layers, ...hidden(rows * columns * channels)];
  }
}

/** With weights that keep the variance of what goes through (LeCun, 1998), times `gain`. */
function newStage(layer: AnyLayer, extent: Extent, { hole, random }: Start, gain = 1): Stage {
  if (layer.kind !== 'conv' && layer.kind !== 'linear') return layer;
  const [inputs, outputs] =
    layer.kind === 'conv'
      ? [layer.size ** 2 * extent[2], layer.channels]
      : [countIn(extent), layer.width];
  const places = layer.kind === 'conv' ? (extent[0] * extent[1]) / (layer.stride ?? 1) ** 2 : 1;
  if (inputs * outputs > LIMITS.layerWeights || places * outputs > LIMITS.layerOutputs) {
    const most = `${counted(LIMITS.layerWeights, 'weight')} and ${counted(LIMITS.layerOutputs, 'output')}`;
    const hint = 'observe less, or give the hole a transform with pools or narrower layers';
    fail(
      hole.span,
      `the layer ${printLayer(layer)} would be too large here: one has at most ${most}`,
      hint,
    );
  }
  const draw = (length: number, reach: number): number[] =>
    Array.from({ length }, () => Math.fround(random.around((gain * reach) / Math.sqrt(inputs))));
  // Without a bias, all the units that read one measurement would bend at its mean.
  const numbers = { weights: draw(inputs * outputs, Math.sqrt(3)), bias: draw(outputs, 1) };
  return layer.kind === 'conv'
    ? { kind: 'conv', size: layer.size, stride: layer.stride ?? 1, ...numbers }
    : { kind: 'linear', ...numbers };
}

function newStages(layers: readonly AnyLayer[], extent: Extent, start: Start): Stage[] {
  return layers.map((layer) => {
    const stage = newStage(layer, extent, start);
    extent = extentAfter(extent, stage);
    return stage;
  });
}

function hasTransform({ pictureLayers, layers }: HoleShape): boolean {
  return pictureLayers !== undefined || layers.length > 0;
}

/** How one observed value is read, and the layers of its encoder. */
function encodingOf(hole: HoleShape, at: number, range?: Range): [Unscaled, readonly AnyLayer[]] {
  if (range) {
    const { low, high } = range;
    const isOneHot = high - low < MOST_ONE_HOT;
    return [{ extent: [1, 1, isOneHot ? high - low + 1 : 1], range: { low, high, isOneHot } }, []];
  }
  const shape = hole.shapes![at];
  const picture = pictureExtent(shape);
  if (picture && hole.pictureLayers) return [picture, hole.pictureLayers];
  const isOwn = hasTransform(hole);
  if (picture && Math.min(picture.extent[0], picture.extent[1]) >= LEAST_SIDE) {
    return [picture, isOwn ? [] : pictureLayersFor(picture.extent)];
  }
  const count = countIn(shape);
  return [{ extent: [1, 1, count] }, isOwn || shape.length === 0 ? [] : hidden(count)];
}

/** Each value passes at least two hidden layers, and several values meet in one. */
function headLayers(used: readonly ValueEncoder[], features: number): readonly Layer[] {
  if (used.some(({ stages }) => stages.length === 0)) {
    return [...hidden(features), ...hidden(USUAL_WIDTH)];
  }
  return used.length === 1 && used[0].stages[0].kind === 'conv' ? [] : hidden(features);
}

/** `ranges` has one for each observed integer. The `sample` of questions says how numbers are to be scaled. */
export function newPerceiver(
  hole: Start['hole'],
  outcomes: readonly number[],
  sample: readonly Asked[],
  ranges: readonly (Range | undefined)[],
  random: Random,
): Perceiver {
  const start = { hole, random };
  // Single numbers may be in different units, so only arrays share an encoder.
  const keys = hole.shapes!.map((shape, at) => (shape.length > 0 ? shape.join() : at));
  const distinct = [...new Set(keys)];
  const uses = keys.map((key) => distinct.indexOf(key));
  const encoders = distinct.map((key): ValueEncoder => {
    const places = keys.flatMap((other, at) => (other === key ? at : []));
    const [unscaled, layers] = encodingOf(hole, places[0], ranges[places[0]]);
    const values = sample.flatMap(({ data, observed }) =>
      places.map((at) => ({ data, observed: observed[at] })),
    );
    const magnitudes = magnitudesOf(countIn(hole.shapes![places[0]]), values);
    return {
      ...scaled(unscaled, values),
      ...(magnitudes && { magnitudes }),
      stages: newStages(layers, unscaled.extent, start),
    };
  });
  const used = uses.map((use) => encoders[use]);
  const features: Extent = [1, 1, used.reduce((total, each) => total + featuresOf(each), 0)];
  const layers = hasTransform(hole) ? hole.layers : headLayers(used, countIn(features));
  const stages = newStages(layers, features, start);
  const scoring: Layer = { kind: 'linear', width: outcomes.length };
  const last = newStage(scoring, stages.reduce(extentAfter, features), start, LAST_GAIN);
  return { kind: 'perceiver', encoders, uses, head: [...stages, last], outcomes };
}

function costOfStages(stages: readonly Stage[], extent: Extent): number {
  return stages.reduce((total, stage) => {
    extent = extentAfter(extent, stage);
    return total + ('weights' in stage ? stage.weights.length * extent[0] * extent[1] : 0);
  }, 0);
}

/** The multiplications for one question. */
export function costOf({ encoders, uses, head }: Perceiver): number {
  return uses.reduce(
    (total, use) => total + costOfStages(encoders[use].stages, encoders[use].extent),
    costOfStages(head, [1, 1, 1]),
  );
}
