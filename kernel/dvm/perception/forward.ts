// A perceiver's arithmetic for one question, in plain TypeScript. A run uses it, since it is ready at once,
// and tests hold TensorFlow.js and the exports to it.
import { remembered } from '../../core/remembered.ts';
import { countIn, type Data } from '../data.ts';
import { ACTIVATIONS } from '../model/activations.ts';
import { scaledInput } from './inputs.ts';
import {
  type Convolution,
  type Dense,
  type Extent,
  extentAfter,
  featuresOf,
  type Perceiver,
  type Stage,
} from './perception.ts';

/** Adds to the outputs from `to` on what `count` inputs give, with the weights from `row` on. Most inputs are 0 after a relu. */
function addWeighted(
  { weights, bias }: Convolution | Dense,
  row: number,
  input: Float32Array,
  from: number,
  count: number,
  output: Float64Array,
  to: number,
): void {
  const width = bias.length;
  for (let at = 0; at < count; at++) {
    const value = input[from + at];
    if (value === 0) continue;
    const first = (row + at) * width;
    for (let unit = 0; unit < width; unit++) output[to + unit] += value * weights[first + unit];
  }
}

function convolve(stage: Convolution, extent: Extent, input: Float32Array): Float64Array {
  const { size, stride, bias } = stage;
  const [[, columns, channels], after] = [extent, extentAfter(extent, stage)];
  const output = new Float64Array(countIn(after));
  for (let to = 0, place = 0; to < output.length; to += bias.length, place++) {
    const top = Math.floor(place / after[1]) * stride;
    const left = (place % after[1]) * stride;
    output.set(bias, to);
    for (let row = 0; row < size; row++) {
      const from = ((top + row) * columns + left) * channels;
      addWeighted(stage, row * size * channels, input, from, size * channels, output, to);
    }
  }
  return output;
}

function pool(size: number, extent: Extent, input: Float32Array): Float64Array {
  const [, columns, channels] = extent;
  const after = extentAfter(extent, { kind: 'pool', size });
  const output = new Float64Array(countIn(after)).fill(-Infinity);
  for (let row = 0; row < after[0] * size; row++) {
    for (let column = 0; column < after[1] * size; column++) {
      const from = (row * columns + column) * channels;
      const to = (Math.floor(row / size) * after[1] + Math.floor(column / size)) * channels;
      for (let at = 0; at < channels; at++) {
        output[to + at] = Math.max(output[to + at], input[from + at]);
      }
    }
  }
  return output;
}

function apply(stage: Stage, extent: Extent, input: Float32Array): ArrayLike<number> {
  if (stage.kind === 'conv') return convolve(stage, extent, input);
  if (stage.kind === 'pool') return pool(stage.size, extent, input);
  if (stage.kind !== 'linear') return input.map(ACTIVATIONS[stage.kind].apply);
  const output = Float64Array.from(stage.bias);
  addWeighted(stage, 0, input, 0, input.length, output, 0);
  return output;
}

export function through(
  stages: readonly Stage[],
  extent: Extent,
  input: Float32Array,
): Float32Array {
  for (const stage of stages) {
    [input, extent] = [new Float32Array(apply(stage, extent, input)), extentAfter(extent, stage)];
  }
  return input;
}

/** A score for each outcome. Integers must be within their encoders' ranges. `encoded` may be kept for the same data. */
export function scoresOf(
  { encoders, uses, head }: Perceiver,
  data: Data,
  observed: ArrayLike<number>,
  encoded = new Map<string, Float32Array>(),
): Float32Array {
  const features = new Float32Array(uses.reduce((all, use) => all + featuresOf(encoders[use]), 0));
  let filled = 0;
  uses.forEach((use, at) => {
    const { extent, stages } = encoders[use];
    const own = remembered(encoded, `${use} ${observed[at]}`, () => {
      const input = new Float32Array(countIn(extent));
      return through(stages, extent, scaledInput(encoders[use], data, observed[at], input));
    });
    features.set(own, filled);
    filled += own.length;
  });
  return through(head, [1, 1, filled], features);
}
