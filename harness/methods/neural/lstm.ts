// One LSTM layer. A batch of sequences is one matrix, step after step: row `step * batch + item`.
//
//     [i f o g] = x W + h U + b      c' = σ(f) c + σ(i) tanh(g)      h' = σ(o) tanh(c')
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Tf } from '../../../kernel/index.ts';
import { Linear } from './linear.ts';
import type { Matrix, Weights } from './weights.ts';

/** Both have a row for each item of the batch. A type, so that `tf.tidy` can return it. */
export type State = { readonly hidden: Tensor2D; readonly cell: Tensor2D };

export class Lstm {
  readonly units: number;
  private readonly tf: Tf;
  private readonly projection: Linear;
  private readonly recurrence: Matrix;

  /** `reach` is that of the inputs' weights, as in `Linear`. */
  constructor(weights: Weights, inputs: number, units: number, reach?: number) {
    this.units = units;
    this.tf = weights.tf;
    this.projection = new Linear(weights, inputs, 4 * units, reach);
    this.recurrence = weights.draw(units, 4 * units, 1 / Math.sqrt(units));
  }

  /** The state before any input. */
  start(batch: number): State {
    const zeros = (): Tensor2D => this.tf.zeros([batch, this.units]);
    return { hidden: zeros(), cell: zeros() };
  }

  /** One step, for decoding. Train through `run`. */
  step(inputs: Tensor2D, state: State): State {
    return this.tf.tidy(() => this.advance(this.projection.apply(inputs), state));
  }

  /** Every step's hidden state, in the rows of its input, and the state after the last. */
  run(inputs: Tensor2D, first: State): { outputs: Tensor2D; last: State } {
    const { tf } = this;
    const steps = inputs.shape[0] / first.hidden.shape[0];
    let last = first;
    const outputs = tf
      .split<Tensor2D>(this.projection.apply(inputs), steps)
      .map((projected) => (last = this.advance(projected, last)).hidden);
    return { outputs: tf.concat(outputs), last };
  }

  private advance(projected: Tensor2D, state: State): State {
    const { tf } = this;
    const gates = tf.add(projected, tf.matMul(state.hidden, this.recurrence));
    const [i, f, o, g] = tf.split(gates, 4, 1);
    const cell = tf.add<Tensor2D>(
      tf.mul(tf.sigmoid(f), state.cell),
      tf.mul(tf.sigmoid(i), tf.tanh(g)),
    );
    return { hidden: tf.mul(tf.sigmoid(o), tf.tanh(cell)), cell };
  }
}
