// How quickly a perceiver learns, from its first step to its last. The numbers were tried on MNIST's training
// pictures, of which a sixth was held back.

/** Arrays in a step. A step has at least one whole example, however many that has. Twice as many learned less in a pass. */
export const BATCH = 64;

/** Half of it and twice it both did a little worse. */
const PEAK_RATE = 0.003;

/** The share of the steps over which the rate rises. It is a usual one, and was not tuned. */
const WARM_UP = 0.15;

/** The rate for a share of the planned steps. It rises in a straight line, and falls in another to a hundredth of its peak. */
export function rateAt(share: number): number {
  return PEAK_RATE * Math.max(0.01, Math.min(share / WARM_UP, (1 - share) / (1 - WARM_UP)));
}
