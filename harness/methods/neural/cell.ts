// One step of an LSTM, forwards and backwards. With z = [x 1 h], a row for each item:
//
//     i, f, o = σ(z Wi), σ(z Wf), σ(z Wo)     g = tanh(z Wg)     c' = f c + i g     h' = o tanh(c')
//
// Each gate has a product of its own, because on wasm cutting one result in four costs more.
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Tf } from '../../../kernel/internal.ts';

/** Both have a row for each item of the batch. A type, so that `tf.tidy` can return it. */
export type State = { readonly hidden: Tensor2D; readonly cell: Tensor2D };

/** What a step leaves for its way back: z, i, f, o, g, c and tanh(c'). */
export type Trace = readonly Tensor2D[];
export const TRACE_LENGTH = 7;

/** `inputs` is [x 1], and `gates` has the matrices of i, f, o and g. */
export function advance(
  tf: Tf,
  gates: readonly Tensor2D[],
  inputs: Tensor2D,
  before: State,
): { state: State; trace: Trace } {
  const z = tf.concat([inputs, before.hidden], 1);
  const sums = gates.map((matrix) => tf.matMul<Tensor2D>(z, matrix));
  const [i, f, o] = sums.slice(0, 3).map((sum) => tf.sigmoid(sum));
  const g = tf.tanh(sums[3]);
  const cell = tf.add<Tensor2D>(tf.mul(f, before.cell), tf.mul(i, g));
  const squashed = tf.tanh(cell);
  return {
    state: { hidden: tf.mul(o, squashed), cell },
    trace: [z, i, f, o, g, before.cell, squashed],
  };
}

/** From the gradient for h' and c', those for the four gates' sums and for c. */
export function retreat(
  tf: Tf,
  [, i, f, o, g, cell, squashed]: Trace,
  after: State,
): { sums: Tensor2D[]; cell: Tensor2D } {
  const less = (from: Tensor2D, left: Tensor2D, right: Tensor2D): Tensor2D =>
    tf.sub(from, tf.mul(left, right));
  // For a product s t, with s = σ(a) and t = tanh(b): ∂a = s t − s t s and ∂b = s − s t t.
  const throughGated = (gradient: Tensor2D, s: Tensor2D, t: Tensor2D): Tensor2D[] => {
    const once = tf.mul<Tensor2D>(gradient, s);
    const twice = tf.mul<Tensor2D>(once, t);
    return [less(twice, twice, s), less(once, twice, t)];
  };
  const [forO, throughHidden] = throughGated(after.hidden, o, squashed);
  const forNewCell = tf.add<Tensor2D>(after.cell, throughHidden);
  const [forI, forG] = throughGated(forNewCell, i, g);
  const forCell = tf.mul<Tensor2D>(forNewCell, f);
  const kept = tf.mul<Tensor2D>(forCell, cell);
  return { sums: [forI, less(kept, kept, f), forO, forG], cell: forCell };
}
