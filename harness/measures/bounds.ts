// What is known of a measured number. Experiments have edges: a program that passes the longest test
// may pass longer ones too. So a measurement is an interval, and arithmetic on it stays honest.
import { max, min } from 'd3-array';

export interface Bounds {
  readonly low: number;
  readonly high: number;
}

export const exactly = (value: number): Bounds => ({ low: value, high: value });
export const atLeast = (low: number): Bounds => ({ low, high: Infinity });
export const atMost = (high: number): Bounds => ({ low: -Infinity, high });

/** For a statistic that never falls when one of its values rises. */
function statistic(of: (values: number[]) => number | undefined): (all: Bounds[]) => Bounds {
  return (all) => ({ low: of(all.map(({ low }) => low))!, high: of(all.map(({ high }) => high))! });
}

export const least = statistic(min);
export const greatest = statistic(max);

/** Of two middle values it is the lower, so that it is always some seed's own result. */
export const median = statistic(
  (values) => values.toSorted((left, right) => left - right)[Math.floor((values.length - 1) / 2)],
);

export function difference(left: Bounds, right: Bounds): Bounds {
  return { low: left.low - right.high, high: left.high - right.low };
}

/** Of two quantities that cannot be negative. */
export function ratio(left: Bounds, right: Bounds): Bounds {
  const low = left.low / right.high;
  const high = left.high / Math.max(0, right.low);
  return { low: Number.isNaN(low) ? -Infinity : low, high: Number.isNaN(high) ? Infinity : high };
}

/** Shares and their differences are hundredths, which binary fractions miss by a hair. */
const SLACK = 1e-9;

export function isWithin(value: Bounds, range: Bounds): boolean {
  return value.low >= range.low - SLACK && value.high <= range.high + SLACK;
}

export function isOutside(value: Bounds, range: Bounds): boolean {
  return value.high < range.low - SLACK || value.low > range.high + SLACK;
}

export type Format = (value: number) => string;

export const asNumber: Format = (value) =>
  value.toLocaleString(
    'en',
    value < 1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 2 },
  );
export const asShare: Format = (value) => `${Math.round(1000 * value) / 10}%`;

/** The end that was measured, for a chart. */
export function knownEnd({ low, high }: Bounds): number {
  return high === Infinity ? low : high;
}

/** "3", "≥ 64", "≤ 17" */
export function printBounds({ low, high }: Bounds, format: Format = asNumber): string {
  if (low === high) return format(low);
  if (high < Infinity) return low > 0 ? `${format(low)} to ${format(high)}` : `≤ ${format(high)}`;
  return low > 0 ? `≥ ${format(low)}` : 'beyond the tests';
}

/** The median, and the range if the values differ: "2 (1.5 to ≥ 64)". Two values have no middle: "2 and 3". */
export function printSpread(all: Bounds[], format: Format = asNumber): string {
  const [middle, first, last] = [median, least, greatest].map((of) => printBounds(of(all), format));
  if (first === last) return middle;
  // An end that is itself a range would read "1 to 2 to 3".
  const isRange = ({ low, high }: Bounds): boolean => 0 < low && low < high && high < Infinity;
  const low = isRange(least(all)) ? `≥ ${format(least(all).low)}` : first;
  const high = isRange(greatest(all)) ? `≤ ${format(greatest(all).high)}` : last;
  return all.length === 2 ? `${low} and ${high}` : `${middle} (${low} to ${high})`;
}
