// Each kind of stage on TensorFlow.js, forwards and backwards. On wasm only convolutions, untransposed matrix
// products and arithmetic by element are quick, so the gradients are written with those and not left to `tf.grad`.
import type { Tensor, Tensor1D, Tensor2D, Tensor4D } from '@tensorflow/tfjs';
import type { ActivationName } from '../../../core/layers.ts';
import { countIn } from '../../data.ts';
import type { Tf } from '../../tensorflow.ts';
import type { Extent } from '../perception.ts';
import type { Link } from './plan.ts';
import { addPatches, addRows, unpool } from './routing.ts';

/** What one stage took and gave for some rows, and the loss's slope by the latter. */
export interface Flow {
  readonly input: Tensor;
  readonly output: Tensor;
  readonly slopes: Tensor;
}

/** A stage with its present weights. A tensor's first dimension counts rows, and the others may be in any shape. */
export interface Pass {
  forward(input: Tensor): Tensor;
  /** The loss's slope by the input. */
  backward(flow: Flow): Tensor;
  /** Adds to the gradient of the weights, if it has any. */
  learn?(flow: Flow): void;
  readonly held?: Tensor[];
}

/** From the output, the slope of each activation. */
const SLOPES: Record<ActivationName, (tf: Tf, output: Tensor) => Tensor> = {
  relu: (tf, output) => tf.step(output),
  tanh: (tf, output) => tf.sub(1, tf.mul(output, output)),
  sigmoid: (tf, output) => tf.mul(output, tf.sub(1, output)),
};

export class Passes {
  private scratch = new Float32Array();

  constructor(
    private readonly tf: Tf,
    private readonly weights: Float32Array,
    private readonly gradient: Float32Array,
  ) {}

  of(link: Link): Pass {
    const { tf } = this;
    if (link.kind === 'conv') return this.convolution(link);
    if (link.kind === 'linear') return this.dense(link);
    if (link.kind === 'pool') return this.pool(link);
    return {
      forward: (input) => tf[link.kind](input),
      backward: ({ output, slopes }) =>
        tf.mul(tf.reshape(slopes, output.shape), SLOPES[link.kind](tf, output)),
    };
  }

  /** A tensor's numbers, until the next operation. On wasm a copy would cost more than most operations do. */
  numbersOf(tensor: Tensor): Float32Array {
    const backend = this.tf.backend() as { typedArrayFromHeap?(tensor: Tensor): Float32Array };
    return backend.typedArrayFromHeap?.(tensor) ?? tensor.dataSync<'float32'>();
  }

  private dense(link: Link): Pass {
    const { tf } = this;
    const [inputs, outputs] = [countIn(link.before), countIn(link.after)];
    const [matrix, bias] = this.tensorsOf(link);
    return {
      held: [matrix, bias],
      forward: (input) => tf.fused.matMul({ a: this.rows(input, inputs), b: matrix, bias }),
      // Of the two factors the slopes are usually the smaller, so they are the one to be transposed.
      backward: ({ slopes }) =>
        tf.transpose(tf.matMul(matrix, tf.transpose(this.rows(slopes, outputs)))),
      learn: ({ input, slopes }) => {
        const byInput = tf.transpose(this.rows(input, inputs));
        this.accumulate(link, tf.matMul(byInput, this.rows(slopes, outputs)), slopes);
      },
    };
  }

  private convolution(link: Link & { kind: 'conv' }): Pass {
    const { tf } = this;
    const { size, stride, padding, before, after } = link;
    const [[rows, columns, channels], outputs] = [before, after[2]];
    const [matrix, bias] = this.tensorsOf(link);
    const filter: Tensor4D = tf.reshape(matrix, [size, size, channels, outputs]);
    const transposed = tf.transpose(matrix);
    return {
      held: [filter, bias, transposed],
      forward: (input) => {
        const x = this.pictures(input, before);
        return tf.fused.conv2d({ x, filter, bias, strides: stride, pad: padding });
      },
      backward: ({ input, slopes }) => {
        const patches = tf.matMul(this.rows(slopes, outputs), transposed);
        return this.filled(input, (into) => addPatches(link, this.numbersOf(patches), into));
      },
      // The gradient is itself a convolution, of the inputs by the slopes, in which the batch plays the channels.
      // The true channels are laid along the columns and stepped over, which leaves the result in the weights' order.
      learn: ({ input, slopes }) => {
        const byPlace = tf.transpose(this.rows(input, countIn(before)));
        const result = tf.conv2d(
          this.pictures(byPlace, [rows, columns * channels, input.shape[0]]),
          tf.transpose(this.pictures(slopes, after), [1, 2, 0, 3]),
          1,
          [
            [0, 0],
            [padding, padding],
            [padding * channels, padding * channels],
            [0, 0],
          ],
          'NHWC',
          [stride, stride * channels],
        );
        const wanted = [1, size, size * channels, outputs];
        this.accumulate(link, stride === 1 ? result : tf.slice(result, 0, wanted), slopes);
      },
    };
  }

  private pool(link: Link & { kind: 'pool' }): Pass {
    const { tf } = this;
    const { size, before } = link;
    return {
      forward: (input) => tf.maxPool(this.pictures(input, before), size, size, 'valid'),
      backward: ({ input, output, slopes }) =>
        this.filled(input, (into) =>
          unpool(link, this.numbersOf(input), this.numbersOf(output), this.numbersOf(slopes), into),
        ),
    };
  }

  private rows(tensor: Tensor, width: number): Tensor2D {
    return this.tf.reshape(tensor, [-1, width]);
  }

  private pictures(tensor: Tensor, extent: Extent): Tensor4D {
    return this.tf.reshape(tensor, [-1, ...extent]);
  }

  private tensorsOf({ start, biasStart, end }: Link): [matrix: Tensor2D, bias: Tensor1D] {
    const { tf, weights } = this;
    const matrix = this.rows(tf.tensor1d(weights.subarray(start, biasStart)), end - biasStart);
    return [matrix, tf.tensor1d(weights.subarray(biasStart, end))];
  }

  private accumulate({ start, biasStart, end }: Link, byWeight: Tensor, slopes: Tensor): void {
    addRows(this.numbersOf(byWeight), this.gradient.subarray(start, biasStart));
    addRows(this.numbersOf(slopes), this.gradient.subarray(biasStart, end));
  }

  /** A tensor in the shape of another, with what `fill` makes of zeros. */
  private filled({ shape, size }: Tensor, fill: (into: Float32Array) => void): Tensor {
    if (this.scratch.length < size) this.scratch = new Float32Array(size);
    const numbers = this.scratch.subarray(0, size).fill(0);
    fill(numbers);
    // The native backend would go on reading the scratch, where wasm copies it.
    return this.tf.tensor(this.tf.getBackend() === 'wasm' ? numbers : numbers.slice(), shape);
  }
}
