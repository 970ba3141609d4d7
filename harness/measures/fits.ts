// Least-squares fits of a cost to a size.
import { least, mean, range, sum } from 'd3-array';

export type Point = readonly [size: number, cost: number];

/** cost = a + slope × size, with the sum of the squares of what that leaves over. */
export function fitLine(points: readonly Point[]): { slope: number; error: number } {
  const [size, cost] = [0, 1].map((axis) => mean(points, (point) => point[axis])!);
  const centred = points.map(([x, y]) => [x - size, y - cost]);
  const slope = sum(centred, ([x, y]) => x * y) / sum(centred, ([x]) => x * x);
  return { slope, error: sum(centred, ([x, y]) => (y - slope * x) ** 2) };
}

/** The k, in tenths up to 4, for which cost = a + b × size^k fits best. */
export function fitExponent(points: readonly Point[]): number {
  const exponents = range(1, 41).map((tenths) => tenths / 10);
  return least(exponents, (k) => fitLine(points.map(([x, y]) => [x ** k, y])).error)!;
}
