// The fillings of holes that observe real numbers, as a model's file has them.
import { sum } from 'd3-array';
import * as v from 'valibot';
import { type DecisionShape, type HoleShape, observedTypes, perceives } from '../../core/holes.ts';
import { ACTIVATION_NAMES } from '../../core/layers.ts';
import { isInteger32 } from '../../core/operators.ts';
import { promoted } from '../../core/types.ts';
import { countIn } from '../../dvm/data.ts';
import { allowing } from '../../dvm/model/model.ts';
import {
  type Extent,
  extentAfter,
  featuresOf,
  type Perceiver,
  type Perception,
  type Stage,
  type ThresholdTree,
  type ValueEncoder,
} from '../../dvm/perception/perception.ts';
import { locate } from '../../dvm/perception/threshold-rule.ts';
import { leavesOf } from '../../dvm/perception/thresholds.ts';

const integer = v.custom<number>(isInteger32);
const finite = v.pipe(v.number(), v.finite());
const whole = v.pipe(v.number(), v.integer());
const natural = v.pipe(integer, v.minValue(0));
const positive = v.pipe(integer, v.minValue(1));

/** A network has so many that they are not given a schema each. */
const numbers = v.custom<number[]>((list) => Array.isArray(list) && list.every(Number.isFinite));

const weighted = { weights: numbers, bias: numbers };
const stages = v.array(
  v.variant('kind', [
    v.object({
      kind: v.literal('conv'),
      size: positive,
      stride: positive,
      ...weighted,
    }),
    v.object({ kind: v.literal('linear'), ...weighted }),
    v.object({ kind: v.literal('pool'), size: positive }),
    v.object({ kind: v.picklist(ACTIVATION_NAMES) }),
  ]),
);

const encoder = v.object({
  extent: v.tuple([positive, positive, positive]),
  hasChannelsFirst: v.optional(v.boolean()),
  centres: numbers,
  scales: numbers,
  range: v.optional(v.object({ low: whole, high: whole, isOneHot: v.boolean() })),
  magnitudes: v.optional(v.object({ low: finite, high: finite, faintest: finite })),
  stages,
});

const tree: v.GenericSchema<unknown, ThresholdTree> = v.lazy(() =>
  v.union([
    v.object({ outcome: integer }),
    v.object({
      measurement: natural,
      minus: v.optional(natural),
      limit: finite,
      below: tree,
      above: tree,
    }),
  ]),
);

export const PERCEPTIONS = [
  v.object({
    kind: v.literal('perceiver'),
    encoders: v.array(encoder),
    uses: v.array(natural),
    head: stages,
    outcomes: v.array(integer),
  }),
  v.object({ kind: v.literal('thresholds'), tree }),
] as const;

/** The count of numbers that the stages give, or NaN if their parts do not fit. */
function countAfter(all: readonly Stage[], extent: Extent): number {
  for (const stage of all) {
    const inputs = stage.kind === 'conv' ? stage.size ** 2 * extent[2] : countIn(extent);
    if ('bias' in stage && stage.weights.length !== inputs * stage.bias.length) return NaN;
    extent = extentAfter(extent, stage);
    if (extent.some((length) => length < 1)) return NaN;
  }
  return countIn(extent);
}

function suits(given: ValueEncoder | undefined, hole: HoleShape, at: number): boolean {
  if (!given) return false;
  const { extent, centres, scales, range } = given;
  const count = range?.isOneHot ? range.high - range.low + 1 : countIn(hole.shapes![at]);
  const type = promoted(observedTypes(hole)[at]);
  return (
    (hole.types?.[at] === 'float') === !range &&
    !(range && given.magnitudes) &&
    (!range || (type.low <= range.low && range.low <= range.high && range.high <= type.high)) &&
    countIn(extent) === count &&
    [centres, scales].every(({ length }) => length === extent[2]) &&
    countAfter(given.stages, extent) > 0
  );
}

function isWholePerceiver({ encoders, uses, head, outcomes }: Perceiver, hole: HoleShape): boolean {
  return (
    uses.length === hole.observed.length &&
    uses.every((use, at) => suits(encoders[use], hole, at)) &&
    countAfter(head, [1, 1, sum(uses, (use) => featuresOf(encoders[use]))]) === outcomes.length
  );
}

/** Whether it tests only what the hole observes, and subtracts only one float from another. */
function canMeasure(part: ThresholdTree, hole: HoleShape): boolean {
  if (!('limit' in part)) return true;
  const { measurement, minus, below, above } = part;
  const isFloat = (each: number): boolean => hole.types![locate(hole, each).value] === 'float';
  return (
    Math.max(measurement, minus ?? 0) < sum(hole.shapes!, countIn) &&
    (minus === undefined || (minus !== measurement && isFloat(measurement) && isFloat(minus))) &&
    canMeasure(below, hole) &&
    canMeasure(above, hole)
  );
}

export function isWholePerception(
  filling: Perception,
  hole: HoleShape,
  shape: DecisionShape,
): boolean {
  if (!perceives(hole) || hole.shapes!.length !== hole.observed.length) return false;
  const allows = allowing(shape) ?? (() => true);
  return filling.kind === 'perceiver'
    ? filling.outcomes.every(allows) && isWholePerceiver(filling, hole)
    : leavesOf(filling.tree).every(allows) && canMeasure(filling.tree, hole);
}
