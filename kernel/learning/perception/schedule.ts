// How quickly a perceiver learns, from its first step to its last.

/** Arrays in a step. A step has at least one whole example, however many that has. */
export const BATCH = 64;

const PEAK_RATE = 0.003;

/** The share of the steps over which the rate rises. */
const WARM_UP = 0.15;

/** The rate for a share of the planned steps. It rises in a straight line, and falls in another to a hundredth of its peak. */
export function rateAt(share: number): number {
  return PEAK_RATE * Math.max(0.01, Math.min(share / WARM_UP, (1 - share) / (1 - WARM_UP)));
}
