// Adam with decoupled weight decay (Loshchilov and Hutter, 2019).
import { type Link, type Memory, shareOf } from './plan.ts';

const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.99;

/** It matters little: 0.05 and 0.3 did equally well on held-back pictures, as did 0.2 and 1 when few were learned from. */
const WEIGHT_DECAY = 0.2;

/**
 * Too little to matter. It is added to both moments, where it serves as Adam's epsilon and keeps them from
 * fading to the least numbers of 32 bits, which slow some processors a hundredfold.
 */
export const NEGLIGIBLE = 1e-18;

/** Of the weights from `first` to `end`. `kept` is what their decay leaves. */
function move(memory: Memory, first: number, end: number, pace: number, kept: number): void {
  const { weights, means, squares, gradients } = memory;
  const [left, right] = gradients;
  for (let at = first; at < end; at++) {
    const slope = left[at] + right[at];
    const mean = MEAN_DECAY * means[at] + (1 - MEAN_DECAY) * slope + NEGLIGIBLE;
    const square = SQUARE_DECAY * squares[at] + (1 - SQUARE_DECAY) * slope * slope + NEGLIGIBLE;
    means[at] = mean;
    squares[at] = square;
    weights[at] = kept * weights[at] - (pace * mean) / Math.sqrt(square);
  }
  for (const gradient of gradients) gradient.fill(0, first, end);
}

/** Moves a shard's share of a stage's weights against the gradient, and clears that. `steps` includes this one. */
export function descend(
  memory: Memory,
  { start, biasStart, end }: Link,
  shard: number,
  rate: number,
  steps: number,
): void {
  const pace = (rate * Math.sqrt(1 - SQUARE_DECAY ** steps)) / (1 - MEAN_DECAY ** steps);
  const moveShare = (from: number, to: number, kept: number): void => {
    const [first, last] = shareOf(to - from, shard);
    move(memory, from + first, from + last, pace, kept);
  };
  moveShare(start, biasStart, 1 - rate * WEIGHT_DECAY);
  moveShare(biasStart, end, 1);
}
