// The trainable tensors of one network. They are drawn from a seeded stream, in the order in which
// the layers ask, so a seed always gives the same network.
import type { Rank, Variable } from '@tensorflow/tfjs';
import type { Random } from '../../../kernel/index.ts';
import type { Tf } from '../../../kernel/internal.ts';

export type Matrix = Variable<Rank.R2>;

export class Weights {
  readonly tf: Tf;
  readonly matrices: Matrix[] = [];
  private readonly random: Random;

  constructor(tf: Tf, random: Random) {
    this.tf = tf;
    this.random = random;
  }

  /** A new matrix, uniform within `reach` of zero. */
  draw(rows: number, columns: number, reach: number): Matrix {
    return this.add(rows, columns, (_row, _column, random) => random.around(reach));
  }

  add(
    rows: number,
    columns: number,
    entry: (row: number, column: number, random: Random) => number,
  ): Matrix {
    const { tf } = this;
    const values = Float32Array.from({ length: rows * columns }, (_, index) =>
      entry(Math.floor(index / columns), index % columns, this.random),
    );
    const matrix = tf.tidy(() => tf.variable(tf.tensor2d(values, [rows, columns])));
    this.matrices.push(matrix);
    return matrix;
  }

  dispose(): void {
    this.tf.dispose(this.matrices);
  }
}
