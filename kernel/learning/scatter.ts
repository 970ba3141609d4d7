// Telling a model that misses by the noise of a measurement from one that is wrong.
import { deviation, quantile } from 'd3-array';

/** Noise leaves this share of the errors within that share of the values' standard deviation. */
export const SCATTER = { covered: 0.9, width: 0.05 };

/** The size that nearly all `errors` stay within, if that is small beside how much the `values` vary. */
export function scatterOf(
  errors: readonly number[],
  values: readonly number[],
): number | undefined {
  const size = quantile(errors, SCATTER.covered, Math.abs) ?? Infinity;
  return size < SCATTER.width * (deviation(values) ?? 0) ? size : undefined;
}
