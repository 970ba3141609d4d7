// How observed numbers are brought near 0 and 1, judging by a sample.
import { countIn, type Data } from '../../dvm/data.ts';
import { scaledInput } from '../../dvm/perception/inputs.ts';
import type { ValueEncoder } from '../../dvm/perception/perception.ts';
import { shortDecimal } from '../../dvm/perception/tensors/networks.ts';

export type Unscaled = Omit<ValueEncoder, 'centres' | 'scales' | 'stages'>;

/** No number of the sample is scaled to more than this. A normal variable hardly ever gets so far, but one that seldom varies would. */
const FURTHEST = 6;

function single(number: number): number {
  return shortDecimal(Math.fround(number));
}

/** An encoder without stages, which gives each channel a mean of 0 and a standard deviation of at most 1. */
export function scaled(
  unscaled: Unscaled,
  sample: readonly { data: Data; observed: number }[],
): ValueEncoder {
  const channels = unscaled.extent[2];
  const each = (value: number): number[] => Array<number>(channels).fill(value);
  const plain = { ...unscaled, centres: each(0), scales: each(1), stages: [] };
  if (unscaled.range?.isOneHot || sample.length === 0) return plain;

  // Welford's method, since a mean may be far greater than the spread around it.
  const [means, squares, lows, highs] = [0, 0, Infinity, -Infinity].map(each);
  const numbers = new Float32Array(countIn(unscaled.extent));
  let count = 0;
  for (const { data, observed } of sample) {
    scaledInput(plain, data, observed, numbers);
    for (let place = 0; place < numbers.length; place += channels) {
      count++;
      for (let at = 0; at < channels; at++) {
        const number = numbers[place + at];
        const deviation = number - means[at];
        means[at] += deviation / count;
        squares[at] += deviation * (number - means[at]);
        lows[at] = Math.min(lows[at], number);
        highs[at] = Math.max(highs[at], number);
      }
    }
  }
  const spreads = means.map((mean, at) => {
    const furthest = Math.max(highs[at] - mean, mean - lows[at]);
    return Math.max(Math.sqrt(squares[at] / count), furthest / FURTHEST);
  });
  // A channel that is constant in the sample may not be so elsewhere. It is scaled as gently as any other.
  const widest = spreads.reduce((most, spread) => Math.max(most, spread));
  const scales = spreads.map((spread, at) => {
    const scale = Math.fround(1 / (spread || Math.max(widest, Math.abs(means[at]))));
    return Number.isFinite(scale) ? scale : 1;
  });
  return { ...plain, centres: means.map(single), scales: scales.map(single) };
}
