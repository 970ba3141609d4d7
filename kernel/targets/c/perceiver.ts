// The statements that compute a network over real numbers, after its weights.
import type { Routine, Variable } from '../../core/core.ts';
import { printFloat } from '../../core/text/floats.ts';
import { printDouble } from '../../core/text/lines.ts';
import { countIn } from '../../dvm/data.ts';
import {
  type Extent,
  extentAfter,
  featuresOf,
  type Perceiver,
  type Stage,
  type ValueEncoder,
} from '../../dvm/perception/perception.ts';
import type { Context } from './context.ts';
import { NetworkWriter } from './network.ts';

/** Each layer that cannot work in place writes to an array of its own, and the last one to `into`. */
function addStages(
  out: NetworkWriter,
  stem: string,
  stages: readonly Stage[],
  extent: Extent,
  addInput: (into: (count: number) => string) => string,
  into?: string,
): string {
  const last = stages.findLastIndex((stage) => 'size' in stage || 'bias' in stage);
  const outputOf = (depth: number, count: number): string =>
    (depth === last && into) || out.buffer(`${stem}_units${depth + 1}`, count);
  let units = addInput((count) => outputOf(-1, count));
  stages.forEach((stage, depth) => {
    const [before, inputs] = [extent, units];
    extent = extentAfter(before, stage);
    if (!('size' in stage || 'bias' in stage)) {
      return out.perform(`apply_${stage.kind}`, countIn(extent), units);
    }
    units = outputOf(depth, countIn(extent));
    if (stage.kind === 'pool') return out.perform('pool', ...before, inputs, stage.size, units);
    const weighted = [
      inputs,
      out.doubles(`${stem}_weights${depth + 1}`, stage.weights, printFloat),
      out.doubles(`${stem}_bias${depth + 1}`, stage.bias, printFloat),
      stage.bias.length,
    ];
    if (stage.kind === 'linear') out.perform('apply_linear', countIn(before), ...weighted, units);
    else {
      const { size, stride } = stage;
      out.perform('convolve', ...before, ...weighted, size, stride, units);
    }
  });
  return units;
}

/** Writes the observed value to `units`, scaled. */
function addInput(
  out: NetworkWriter,
  stem: string,
  { extent, hasChannelsFirst, centres, scales, range }: ValueEncoder,
  parameter: Variable,
  units: string,
): void {
  const name = out.context.names.of(parameter);
  const [places, channels] = [extent[0] * extent[1], extent[2]];
  if (range?.isOneHot) out.perform('one_hot', name, range.low, channels, units);
  else if (parameter.dimensions.length === 0) out.code.push(`(${units})[0] = ${name};`);
  else out.perform('arrange', places, channels, name, Number(!!hasChannelsFirst), units);
  out.perform(
    'standardise',
    places,
    channels,
    out.doubles(`${stem}_centres`, centres, printDouble),
    out.doubles(`${stem}_scales`, scales, printDouble),
    units,
  );
}

export function printPerceiver(
  context: Context,
  { parameters }: Routine,
  { encoders, uses, head, outcomes }: Perceiver,
  checks: readonly string[],
): string[] {
  const out = new NetworkWriter(context, checks);
  const counts = uses.map((use) => featuresOf(encoders[use]));
  const total = counts.reduce((all, count) => all + count);
  const features = out.buffer('features', total);
  let filled = 0;
  uses.forEach((use, at) => {
    const [encoder, stem] = [encoders[use], `encoder${use + 1}`];
    const input = (into: (count: number) => string): string => {
      const units = into(countIn(encoder.extent));
      addInput(out, stem, encoder, parameters[at], units);
      return units;
    };
    const place = filled > 0 ? `${features} + ${filled}` : features;
    addStages(out, stem, encoder.stages, encoder.extent, input, place);
    filled += counts[at];
  });
  return out.choosing(
    outcomes,
    addStages(out, 'head', head, [1, 1, total], () => features),
  );
}
