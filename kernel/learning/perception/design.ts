// The network with which a hole that observes real numbers starts.
import type { HoleShape } from '../../core/holes.ts';
import { type Layer, pictureExtent, type PictureLayer } from '../../core/layers.ts';
import { countIn } from '../../dvm/data.ts';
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

type Range = { readonly low: number; readonly high: number };
type AnyLayer = Layer | PictureLayer;

/** An integer with at most this many values gets an input for each. */
const MOST_ONE_HOT = 64;

/** An array with fewer rows or columns than this is read as a plain vector. */
const LEAST_SIDE = 8;

/** The last layer's weights start this much smaller than others, so that the odds are nearly even. */
const LAST_GAIN = 0.1;

const RELU = { kind: 'relu' } as const;
const HIDDEN: readonly Layer[] = [{ kind: 'linear', width: 128 }, RELU];

function convolutionsFor([rows, columns]: Extent): PictureLayer[] {
  const layers: PictureLayer[] = [];
  let side = Math.min(rows, columns);
  for (let channels = 16; side >= 4; channels = Math.min(64, 2 * channels)) {
    const size = layers.length === 0 && side >= 20 ? 5 : 3;
    layers.push({ kind: 'conv', channels, size });
    side -= size - 1;
    if (side >= 6) {
      layers.push({ kind: 'pool', size: 2 });
      side = Math.floor(side / 2);
    }
    layers.push(RELU);
  }
  return layers;
}

/** With weights that keep the variance of what goes through (LeCun, 1998), times `gain`. */
function newStage(layer: AnyLayer, extent: Extent, random: Random, gain = 1): Stage {
  if (layer.kind !== 'conv' && layer.kind !== 'linear') return layer;
  const [inputs, outputs] =
    layer.kind === 'conv'
      ? [layer.size ** 2 * extent[2], layer.channels]
      : [countIn(extent), layer.width];
  const draw = (length: number, reach: number): number[] =>
    Array.from({ length }, () => Math.fround(random.around((gain * reach) / Math.sqrt(inputs))));
  // Without a bias, all the units that read one measurement would bend at its mean.
  const numbers = { weights: draw(inputs * outputs, Math.sqrt(3)), bias: draw(outputs, 1) };
  return layer.kind === 'conv'
    ? { kind: 'conv', size: layer.size, stride: 1, padding: 0, ...numbers }
    : { kind: 'linear', ...numbers };
}

function newStages(layers: readonly AnyLayer[], extent: Extent, random: Random): Stage[] {
  return layers.map((layer) => {
    const stage = newStage(layer, extent, random);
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
    return [picture, isOwn ? [] : [...convolutionsFor(picture.extent), ...HIDDEN]];
  }
  return [{ extent: [1, 1, countIn(shape)] }, isOwn || shape.length === 0 ? [] : HIDDEN];
}

/** Each value passes at least two hidden layers, and several values meet in one. */
function headLayers(used: readonly ValueEncoder[]): readonly Layer[] {
  if (used.some(({ stages }) => stages.length === 0)) return [...HIDDEN, ...HIDDEN];
  return used.length === 1 && used[0].stages[0].kind === 'conv' ? [] : HIDDEN;
}

/** `ranges` has one for each observed integer. The `sample` of questions says how numbers are to be scaled. */
export function newPerceiver(
  hole: HoleShape,
  outcomes: readonly number[],
  sample: readonly Asked[],
  ranges: readonly (Range | undefined)[],
  random: Random,
): Perceiver {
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
    return { ...scaled(unscaled, values), stages: newStages(layers, unscaled.extent, random) };
  });
  const used = uses.map((use) => encoders[use]);
  const features: Extent = [1, 1, used.reduce((total, each) => total + featuresOf(each), 0)];
  const hidden = newStages(hasTransform(hole) ? hole.layers : headLayers(used), features, random);
  const scoring: Layer = { kind: 'linear', width: outcomes.length };
  const last = newStage(scoring, hidden.reduce(extentAfter, features), random, LAST_GAIN);
  return { kind: 'perceiver', encoders, uses, head: [...hidden, last], outcomes };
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
