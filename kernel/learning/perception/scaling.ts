// How observed numbers are brought near 0 and 1, judging by a sample.
import { countIn, type Data } from '../../dvm/data.ts';
import type { Range } from '../../dvm/model/tuples.ts';
import { unscaledInput } from '../../dvm/perception/inputs.ts';
import type { ValueEncoder } from '../../dvm/perception/perception.ts';
import { shortDecimal } from '../../dvm/perception/tensors/networks.ts';

export type Unscaled = Omit<ValueEncoder, 'centres' | 'scales' | 'stages'>;

type Sample = readonly { data: Data; observed: number }[];

/** Only an outlier of the sample is scaled to more than this. A normal variable hardly ever gets so far, but one that seldom varies would. */
const FURTHEST = 6;

/**
 * The usual distance from the median takes in `share` of the numbers, and `distinct` of the distances that occur. So a
 * rare marker such as -9999 does not count, but rare readings that differ do. An outlier is `times` as far away.
 */
const USUAL = { share: 0.9, distinct: 0.99, times: 4 };

/** Outliers are judged by about so many numbers of a channel, or fewer where that would be too many in all. */
const JUDGED = { each: 2 ** 15, all: 2 ** 21, least: 256 };

/** A pixel from 0 to this is no outlier, however dark the rest is. */
const WHITE = 255;

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

function single(number: number): number {
  return shortDecimal(Math.fround(number));
}

/** Beyond these lie the outliers. */
function fencesOf(numbers: readonly number[]): Range {
  const median = Float64Array.from(numbers).sort()[numbers.length >> 1];
  const distances = Float64Array.from(numbers, (number) => Math.abs(number - median)).sort();
  const distinct = distances.filter((distance, at) => distance > (distances[at - 1] ?? 0));
  // The furthest few do not count even among few, as long as half are left.
  const counted = Math.min(Math.floor(USUAL.distinct * distinct.length), distinct.length - 4);
  const usual = Math.max(
    distances[Math.floor(USUAL.share * (distances.length - 1))],
    distinct[Math.max(counted, Math.ceil(distinct.length / 2)) - 1] ?? Infinity,
  );
  return { low: median - USUAL.times * usual, high: median + USUAL.times * usual };
}

function fencesOfChannels(unscaled: Unscaled, sample: Sample): Range[] {
  const [rows, columns, channels] = unscaled.extent;
  const wanted = Math.max(JUDGED.least, Math.min(JUDGED.each, JUDGED.all / channels));
  const share = wanted / (sample.length * rows * columns);
  const judged = Array.from({ length: channels }, (): number[] => []);
  const numbers = new Float32Array(countIn(unscaled.extent));
  let count = 0;
  for (const { data, observed } of sample) {
    unscaledInput(unscaled, data, observed, numbers);
    for (let place = 0; place < numbers.length; place += channels) {
      // An even stride could fall on the same column of every picture.
      const turns = count++ * GOLDEN_RATIO;
      if (turns - Math.floor(turns) >= share) continue;
      for (let at = 0; at < channels; at++) judged[at].push(numbers[place + at]);
    }
  }
  const fences = judged.map(fencesOf);
  if (rows * columns === 1) return fences;
  return fences.map(({ low, high }) => ({ low: Math.min(low, 0), high: Math.max(high, WHITE) }));
}

/** An encoder without stages. Outliers aside, it gives each channel a mean of 0 and a standard deviation of at most 1. */
export function scaled(unscaled: Unscaled, sample: Sample): ValueEncoder {
  const channels = unscaled.extent[2];
  const each = (value: number): number[] => Array<number>(channels).fill(value);
  const plain = { ...unscaled, centres: each(0), scales: each(1), stages: [] };
  if (unscaled.range?.isOneHot || sample.length === 0) return plain;

  const fences = fencesOfChannels(unscaled, sample);
  // Welford's method, since a mean may be far greater than the spread around it.
  const [counts, means, squares, lows, highs] = [0, 0, 0, Infinity, -Infinity].map(each);
  const numbers = new Float32Array(countIn(unscaled.extent));
  for (const { data, observed } of sample) {
    unscaledInput(plain, data, observed, numbers);
    for (let place = 0; place < numbers.length; place += channels) {
      for (let at = 0; at < channels; at++) {
        const number = numbers[place + at];
        if (number < fences[at].low || number > fences[at].high) continue;
        const deviation = number - means[at];
        means[at] += deviation / ++counts[at];
        squares[at] += deviation * (number - means[at]);
        lows[at] = Math.min(lows[at], number);
        highs[at] = Math.max(highs[at], number);
      }
    }
  }
  const spreads = means.map((mean, at) => {
    const furthest = Math.max(highs[at] - mean, mean - lows[at]);
    return Math.max(Math.sqrt(squares[at] / counts[at]), furthest / FURTHEST);
  });
  // A channel that is constant in the sample may not be so elsewhere. It is scaled as gently as any other.
  const widest = spreads.reduce((most, spread) => Math.max(most, spread));
  const scales = spreads.map((spread, at) => {
    const scale = Math.fround(1 / (spread || Math.max(widest, Math.abs(means[at]))));
    return Number.isFinite(scale) ? scale : 1;
  });
  return { ...plain, centres: means.map(single), scales: scales.map(single) };
}
