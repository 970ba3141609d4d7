// From what a hole observes to what its encoder is given.
import { copyData, type Data } from '../data.ts';
import type { Range } from '../model/tuples.ts';
import type { ValueEncoder } from './perception.ts';

/** How far above the range's low end an integer lies, given its 32 bits. One that lies below comes out beyond the high end. */
export function offsetIn({ low }: Range, bits: number): number {
  return (bits - low) >>> 0;
}

/** Fills `into`, which has the encoder's extent. `observed` is an integer in the encoder's range, or else an address. */
export function unscaledInput(
  { extent, hasChannelsFirst, range }: Pick<ValueEncoder, 'extent' | 'hasChannelsFirst' | 'range'>,
  data: Data,
  observed: number,
  into: Float32Array,
): Float32Array {
  if (range?.isOneHot) into.fill(0)[offsetIn(range, observed)] = 1;
  else if (range) into[0] = range.low + offsetIn(range, observed);
  else copyData(data, observed, into);
  if (!hasChannelsFirst) return into;
  const [given, channels] = [into.slice(), extent[2]];
  for (let channel = 0, from = 0; channel < channels; channel++) {
    for (let to = channel; to < into.length; to += channels) into[to] = given[from++];
  }
  return into;
}

/** Leaves a number up to 4 as it is, and bends the others smoothly to stay within 8. The exports do the same. */
function squashed(number: number): number {
  return Math.abs(number) <= 4 ? number : (number > 0 ? 8 : -8) - 16 / number;
}

/** The same, as the encoder's first stage takes it. */
export function scaledInput(
  encoder: ValueEncoder,
  data: Data,
  observed: number,
  into: Float32Array,
): Float32Array {
  const { extent, centres, scales } = encoder;
  const channels = extent[2];
  unscaledInput(encoder, data, observed, into);
  for (let channel = 0; channel < channels; channel++) {
    const [centre, scale] = [centres[channel], scales[channel]];
    for (let at = channel; at < into.length; at += channels) {
      into[at] = squashed((into[at] - centre) * scale);
    }
  }
  return into;
}
