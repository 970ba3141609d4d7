// Whole numbers as classes: into a network as one-hot rows, and out of it as logits.
import type { Scalar, Tensor2D } from '@tensorflow/tfjs';
import type { Tf } from '../../../kernel/internal.ts';

/** In place of a class: nothing to read, or nothing to learn. */
export const NONE = -1;

/** Each row's fields side by side, each one-hot among its number of `sizes`. */
export function oneHot(
  tf: Tf,
  rows: readonly (readonly number[])[],
  sizes: readonly number[],
): Tensor2D {
  const width = sizes.reduce((sum, size) => sum + size);
  const values = new Float32Array(rows.length * width);
  let offset = 0;
  for (const row of rows) {
    for (let field = 0; field < sizes.length; offset += sizes[field++]) {
      if (row[field] !== NONE) values[offset + row[field]] = 1;
    }
  }
  return tf.tensor2d(values, [rows.length, width]);
}

/** The mean of −log softmax(logits)[target] over the rows whose target is not `NONE`, or else 0. */
export function crossEntropy(tf: Tf, logits: Tensor2D, targets: readonly number[]): Scalar {
  const counted = Math.max(1, targets.filter((target) => target !== NONE).length);
  const rows = targets.map((target) => [target]);
  const wanted = oneHot(tf, rows, [logits.shape[1]]);
  return tf.div(tf.sum(tf.mul(wanted, tf.logSoftmax(logits))), -counted);
}

/** Each row's most likely class. */
export function likeliest(tf: Tf, logits: Tensor2D): number[] {
  return tf.tidy(() => Array.from(tf.argMax(logits, 1).dataSync()));
}
