// The trainable tensors of one network. They are drawn from a seeded stream, in the order in which
// the layers ask, so a seed always gives the same network.
import type { Variable, Rank } from '@tensorflow/tfjs';
import type { Random, Tf } from '../../../kernel/index.ts';

export type Matrix = Variable<Rank.R2>;

export class Weights {
  readonly tf: Tf;
  readonly matrices: Matrix[] = [];
  private readonly random: Random;

  constructor(tf: Tf, random: Random) {
    this.tf = tf;
    this.random = random;
  }

  /** A new matrix, uniform within `reach` of each column's `centre`. */
  draw(
    rows: number,
    columns: number,
    reach: number,
    centre: (column: number) => number = () => 0,
  ): Matrix {
    const { tf, random } = this;
    const values = Float32Array.from(
      { length: rows * columns },
      (_, index) => centre(index % columns) + random.around(reach),
    );
    const matrix = tf.tidy(() => tf.variable(tf.tensor2d(values, [rows, columns])));
    this.matrices.push(matrix);
    return matrix;
  }

  dispose(): void {
    this.tf.dispose(this.matrices);
  }
}
