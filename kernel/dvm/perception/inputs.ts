// From what a hole observes to what its encoder is given.
import { copyData, type Data } from '../data.ts';
import type { ValueEncoder } from './perception.ts';

/** Fills `into`, which has the encoder's extent. `observed` is an integer in the encoder's range, or else an address. */
export function scaledInput(
  { extent, hasChannelsFirst, centres, scales, range }: ValueEncoder,
  data: Data,
  observed: number,
  into: Float32Array,
): Float32Array {
  const channels = extent[2];
  if (range?.isOneHot) into.fill(0)[observed - range.low] = 1;
  else if (range) into[0] = observed;
  else copyData(data, observed, into);
  const given = hasChannelsFirst ? into.slice() : into;
  const [byChannel, byPlace] = hasChannelsFirst ? [into.length / channels, 1] : [1, channels];
  for (let channel = 0; channel < channels; channel++) {
    const [centre, scale] = [centres[channel], scales[channel]];
    for (let to = channel, from = channel * byChannel; to < into.length; to += channels) {
      into[to] = (given[from] - centre) * scale;
      from += byPlace;
    }
  }
  return into;
}
