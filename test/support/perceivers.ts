// Fillings for holes that observe real numbers, and data to show them, all drawn at random.
import { mean } from 'd3-array';
import { pictureExtent } from '../../kernel/core/layers.ts';
import { countIn } from '../../kernel/dvm/data.ts';
import { scoresOf } from '../../kernel/dvm/perception/forward.ts';
import { extentAfter, featuresOf } from '../../kernel/dvm/perception/perception.ts';
import type { Random } from '../../kernel/learning/random.ts';

/** Nested lists of floats of 32 bits. */
export function randomReals(random: Random, [length, ...inner]: number[]) {
  if (length === undefined) return Math.fround(random.around(2));
  return Array.from({ length }, () => randomReals(random, inner));
}

/** Gives weights to layers such as `{ kind: 'linear', width: 8 }`. A convolution has a `width` too. */
function withWeights(random: Random, layers, extent) {
  return layers.map(({ width, ...layer }) => {
    const inputs = layer.kind === 'conv' ? layer.size ** 2 * extent[2] : countIn(extent);
    const draw = (length, spread) =>
      Array.from({ length }, () => Math.fround(random.around(spread)));
    const stage = width
      ? { ...layer, weights: draw(inputs * width, 3 / Math.sqrt(inputs)), bias: draw(width, 0.1) }
      : layer;
    extent = extentAfter(extent, stage);
    return stage;
  });
}

/** For an array of this `shape`, or for an integer in this `range`. */
export function encoder(random: Random, { shape = [], range }, ...layers) {
  const channels = range?.isOneHot ? range.high - range.low + 1 : countIn(shape);
  const form = pictureExtent(shape) ?? { extent: [1, 1, channels] };
  const each = (middle) =>
    Array.from({ length: form.extent[2] }, () => Math.fround(middle + random.around(0.3)));
  const stages = withWeights(random, layers, form.extent);
  return { ...form, centres: each(0), scales: each(1), range, stages };
}

/** Brings each score's mean to zero, since one outcome would otherwise win nearly always. */
function balance(random: Random, network) {
  const { encoders, uses, head } = network;
  const data = [{ address: 0, numbers: randomReals(random, [2000]) }];
  const observe = ({ range }) =>
    range ? range.low + random.below(range.high - range.low + 1) : random.below(1000);
  const samples = Array.from({ length: 100 }, () =>
    scoresOf(
      network,
      data,
      uses.map((use) => observe(encoders[use])),
    ),
  );
  const last = head.at(-1);
  last.bias = last.bias.map((bias, at) =>
    Math.fround(bias - mean(samples, (scores) => scores[at])),
  );
}

/** Its head has the `layers`, and then one for the scores. */
export function perceiver(random: Random, encoders, uses: number[], outcomes: number[], ...layers) {
  const features = uses.reduce((total, use) => total + featuresOf(encoders[use]), 0);
  const all = [...layers, { kind: 'linear', width: outcomes.length }];
  const head = withWeights(random, all, [1, 1, features]);
  const network = { kind: 'perceiver', encoders, uses, head, outcomes };
  if (outcomes.length > 1) balance(random, network);
  return network;
}

/** A tree is an outcome, or `[measurement, limit, below, above]`, where the measurement may be `[one, minus]`. */
export function thresholds(written) {
  const treeOf = (node) => {
    if (typeof node === 'number') return { outcome: node };
    const [subject, limit, below, above] = node;
    const [measurement, minus] = [subject].flat();
    return {
      measurement,
      minus,
      limit: Math.fround(limit),
      below: treeOf(below),
      above: treeOf(above),
    };
  };
  return { kind: 'thresholds', tree: treeOf(written) };
}
