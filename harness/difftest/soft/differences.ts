// Judges a gradient by central differences along a random direction, which tries all its entries at once.
import type { Finding } from '../case.ts';
import { abstain } from './allowance.ts';

const STEP = 1e-6;

/** Bounds a loss's rounding error, for each of its cells and each unit of its size. It is 900 times 2⁻⁵³. */
export const LOSS_ROUNDING = 1e-13;

/** Bounds the difference's own error, STEP² · f‴ / 6, as a share of f′. So f‴ may be six million times f′. */
const TRUNCATION = 1e-6;

/** A comparison that allows more than this share of the slope's size says too little to count. */
const MOST_ALLOWED = 0.1;

export interface Line {
  /** The loss at a distance along the direction. */
  readonly lossAt: (distance: number) => number;
  readonly loss: number;
  /** How many the loss adds up. */
  readonly cells: number;
  /** Each entry of the gradient times that of the direction. */
  readonly terms: readonly number[];
}

export function compareWithDifferences({ lossAt, loss, cells, terms }: Line): Finding {
  const slope = terms.reduce((total, term) => total + term, 0);
  const size = Math.sqrt(terms.reduce((total, term) => total + term * term, 0));
  const [ahead, behind] = [(lossAt(STEP) - loss) / STEP, (loss - lossAt(-STEP)) / STEP];
  const central = (ahead + behind) / 2;
  // Where a relu has its corner within the step, the slope lies anywhere between the two sides'.
  const bend = Math.abs(ahead - behind) / 2;
  const allowed = bend + TRUNCATION * size + (LOSS_ROUNDING * (cells + Math.abs(loss))) / STEP;
  if (!(Math.abs(slope - central) <= allowed)) {
    return `along a random direction the gradient gives ${slope}, and central differences ${central} ± ${allowed.toPrecision(2)}`;
  }
  if (allowed > MOST_ALLOWED * size) abstain('the gradient is 0, or too small for differences');
  return undefined;
}
