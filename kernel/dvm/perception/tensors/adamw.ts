// Adam with decoupled weight decay (Loshchilov and Hutter, 2019).
import { type Link, type Memory, shareOf } from './plan.ts';

const [MEAN_DECAY, SQUARE_DECAY] = [0.9, 0.99];
const WEIGHT_DECAY = 0.05;
const EPSILON = 1e-8;

/** Less than this is taken as 0, since numbers near the least of 32 bits slow some processors a hundredfold. */
export const NEGLIGIBLE = 1e-18;

/** Moves a shard's share of a stage's weights against the gradient, and clears that. `steps` includes this one. */
export function descend(
  { weights, means, squares, gradients: [left, right] }: Memory,
  { start, biasStart, end }: Link,
  shard: number,
  rate: number,
  steps: number,
): void {
  const pace = (rate * Math.sqrt(1 - SQUARE_DECAY ** steps)) / (1 - MEAN_DECAY ** steps);
  const [first, last] = shareOf(end - start, shard).map((offset) => start + offset);
  for (let at = first; at < last; at++) {
    const slope = left[at] + right[at];
    const mean = MEAN_DECAY * means[at] + (1 - MEAN_DECAY) * slope;
    const square = SQUARE_DECAY * squares[at] + (1 - SQUARE_DECAY) * slope * slope;
    const kept = at < biasStart ? 1 - rate * WEIGHT_DECAY : 1;
    weights[at] = kept * weights[at] - (pace * mean) / (Math.sqrt(square) + EPSILON);
    means[at] = Math.abs(mean) < NEGLIGIBLE ? 0 : mean;
    squares[at] = square < NEGLIGIBLE * NEGLIGIBLE ? 0 : square;
  }
  left.fill(0, first, last);
  right.fill(0, first, last);
}
