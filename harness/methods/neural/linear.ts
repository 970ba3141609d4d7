// A dense layer, y = x W + b, with one row of x for each item.
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Tf } from '../../../kernel/index.ts';
import type { Matrix, Weights } from './weights.ts';

export class Linear {
  private readonly tf: Tf;
  private readonly matrix: Matrix;
  private readonly bias: Matrix;

  /** The matrix starts within `reach` of zero. For one-hot inputs, about 1 makes it an embedding. */
  constructor(weights: Weights, inputs: number, outputs: number, reach = 1 / Math.sqrt(inputs)) {
    this.tf = weights.tf;
    this.matrix = weights.draw(inputs, outputs, reach);
    this.bias = weights.draw(1, outputs, 0);
  }

  apply(inputs: Tensor2D): Tensor2D {
    const { tf } = this;
    return tf.add(tf.matMul(inputs, this.matrix), this.bias);
  }
}
