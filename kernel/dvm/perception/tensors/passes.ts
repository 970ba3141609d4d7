// Each kind of stage on TensorFlow.js, forwards and backwards. On wasm only convolutions, untransposed matrix
// products and arithmetic by element are quick, so the gradients are written with those and not left to `tf.grad`.
import type { backend_util, Tensor, Tensor1D, Tensor2D, Tensor4D } from '@tensorflow/tfjs';
import type { ActivationName } from '../../../core/layers.ts';
import { countIn } from '../../data.ts';
import type { Tf } from '../../tensorflow.ts';
import type { Extent } from '../perception.ts';
import type { Link } from './plan.ts';
import { unpool } from './unpool.ts';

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

/** So many zeros on each side of a picture. The native backend does not take a plain number. */
function margins(width: number): backend_util.ExplicitPadding {
  return [
    [0, 0],
    [width, width],
    [width, width],
    [0, 0],
  ];
}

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
    const { size, stride, before, after } = link;
    const [[rows, columns, channels], outputs] = [before, after[2]];
    const [matrix, bias] = this.tensorsOf(link);
    const filter: Tensor4D = tf.reshape(matrix, [size, size, channels, outputs]);
    const mirrored = tf.transpose(tf.tensor4d(this.turned(link), filter.shape), [0, 1, 3, 2]);
    return {
      held: [filter, bias, mirrored],
      forward: (input) => {
        const x = this.pictures(input, before);
        return tf.fused.conv2d({ x, filter, bias, strides: stride, pad: 'valid' });
      },
      backward: ({ input: { shape }, slopes }) => {
        const x = this.pictures(slopes, after);
        if (stride === 1) return tf.conv2d(x, mirrored, 1, margins(size - 1));
        // This is ten times as slow, but only a first stage has a stride, and that never goes backwards.
        return tf.conv2dTranspose(x, filter, [shape[0], ...before], stride, 'valid');
      },
      // The gradient is itself a convolution, of the inputs by the slopes, in which the batch plays the channels.
      // The true channels are laid along the columns and stepped over, which leaves the result in the weights' order.
      learn: ({ input, slopes }) => {
        const byPlace = tf.transpose(this.rows(input, countIn(before)));
        const result = tf.conv2d(
          this.pictures(byPlace, [rows, columns * channels, input.shape[0]]),
          tf.transpose(this.pictures(slopes, after), [1, 2, 0, 3]),
          1,
          'valid',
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
      backward: ({ input, output, slopes }) => {
        if (this.scratch.length < input.size) this.scratch = new Float32Array(input.size);
        const into = this.scratch.subarray(0, input.size).fill(0);
        unpool(link, this.numbersOf(input), this.numbersOf(output), this.numbersOf(slopes), into);
        // The native backend would go on reading the scratch, where wasm copies it.
        return tf.tensor(tf.getBackend() === 'wasm' ? into : into.slice(), input.shape);
      },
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

  /** A convolution's weights, turned by half a circle. `tf.reverse` takes a hundred times as long. */
  private turned({ size, start, biasStart }: Link & { kind: 'conv' }): Float32Array {
    const turned = new Float32Array(biasStart - start);
    const perPlace = turned.length / (size * size);
    for (let to = 0; to < turned.length; to += perPlace) {
      turned.set(this.weights.subarray(biasStart - to - perPlace, biasStart - to), to);
    }
    return turned;
  }

  private accumulate({ start, biasStart, after }: Link, byWeight: Tensor, slopes: Tensor): void {
    const add = (tensor: Tensor, first: number, factor: number): void => {
      const { gradient } = this;
      const numbers = this.numbersOf(tensor);
      for (let at = 0; at < numbers.length; at++) gradient[first + at] += factor * numbers[at];
    };
    add(byWeight, start, 1);
    // A pool is ten times as quick as `tf.sum`.
    const places = slopes.size / after[2];
    const all = this.pictures(slopes, [1, places, after[2]]);
    add(this.tf.avgPool(all, [1, places], 1, 'valid'), biasStart, places);
  }
}
