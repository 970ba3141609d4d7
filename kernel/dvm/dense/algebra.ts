// The matrix algebra of appendix A. The first axis of every tensor counts the examples, or has
// length 1 where they are all alike. A value is [examples, V], a pointer is [examples, L], and a
// memory is [examples, L, V].
import type { Tensor } from '@tensorflow/tfjs';
import type { Tf } from '../tensorflow.ts';
import type { Operation } from './machine.ts';
import type { Axis } from './survey.ts';

/** A constant matrix, applied to row vectors. */
type LinearMap = (rows: Tensor) => Tensor;

const LEAST_MASS = 1e-12;

export class Algebra {
  private readonly maps = new Map<string, LinearMap>();
  private readonly kept: Tensor[] = [];

  /** `skipsZeros` leaves out terms whose weight is exactly 0. That changes no value, but loses their gradients. */
  constructor(
    readonly tf: Tf,
    readonly values: Axis,
    readonly skipsZeros: boolean,
  ) {}

  dispose(): void {
    this.tf.dispose(this.kept);
  }

  /** A9, with a row for each integer. */
  oneHot(integers: ArrayLike<number>, { low, size }: Axis = this.values): Tensor {
    const cells = new Float32Array(integers.length * size);
    for (let row = 0; row < integers.length; row++) {
      const column = integers[row] - low;
      if (column >= 0 && column < size) cells[row * size + column] = 1;
    }
    return this.tf.tensor2d(cells, [integers.length, size]);
  }

  /** The likeliest integer of each row. */
  decode(rows: Tensor, low = this.values.low): number[] {
    const columns = this.tf.tidy(() => this.tf.argMax(rows, -1).dataSync());
    return Array.from(columns, (column) => low + column);
  }

  /** [examples, 1] */
  massOf(rows: Tensor): Tensor {
    return this.tf.sum(rows, 1, true);
  }

  /** `part` divided by a mass, and 0 where there is no mass. */
  shareOf(part: Tensor, mass: Tensor): Tensor {
    return this.tf.div(part, this.tf.maximum(mass, LEAST_MASS));
  }

  /** A1: Pᵀ B. */
  read(memory: Tensor, pointer: Tensor): Tensor {
    const { tf } = this;
    return tf.tidy(() => tf.sum(tf.mul(memory, tf.expandDims(pointer, 2)), 1));
  }

  /** A2: B ⊙ (1 − P 1ᵀ) + P x. */
  write(memory: Tensor, pointer: Tensor, value: Tensor): Tensor {
    const { tf } = this;
    return tf.tidy(() => {
      const change = tf.sub(tf.expandDims(value, 1), memory);
      return tf.add(memory, tf.mul(tf.expandDims(pointer, 2), change));
    });
  }

  /** A3 to A6: moves a pointer up by `distance`, in a circle. */
  shift(pointer: Tensor, distance: number): Tensor {
    const size = pointer.shape[1]!;
    const turn = ((distance % size) + size) % size;
    return this.remembered(`turn ${turn} of ${size}`, () => {
      const targets = Array.from({ length: size }, (_, row) => (row + turn) % size);
      return this.linearMap(this.oneHot(targets, { low: 0, size }));
    })(pointer);
  }

  /** A pointer to `count` rows at once, of which `pointer` has the first. */
  widen(pointer: Tensor, count: number): Tensor {
    const { tf } = this;
    const begun = tf.cumsum(pointer, 1);
    const ended = tf.slice(
      tf.pad(begun, [
        [0, 0],
        [count, 0],
      ]),
      [0, 0],
      pointer.shape,
    );
    return tf.sub(begun, ended);
  }

  /** The columns of a value for a part of its axis. */
  within(value: Tensor, { low, size }: Axis): Tensor {
    if (size === this.values.size) return value;
    return this.tf.slice(value, [0, low - this.values.low], [-1, size]);
  }

  /**
   * A10 and A11: aᵀ A b, where A[i, j, k] is 1 if the operation gives k for i and j. Where it faults,
   * or gives what `results` does not have, A is all 0 and the mass is lost.
   */
  apply(operation: Operation, operands: Tensor[], results: Axis): Tensor {
    const { tf } = this;
    const axes = operands.map((value) => (this.skipsZeros ? this.supportOf(value) : this.values));
    const [left, right] = operands.map((value, index) => this.within(value, axes[index]));
    const joint = right ? tf.mul(tf.expandDims(left, 2), tf.expandDims(right, 1)) : left;
    const build = (): LinearMap => this.tabulate(operation, axes, results);
    const map = this.skipsZeros ? build() : this.remembered(operation.name, build);
    return map(tf.reshape(joint, [joint.shape[0], -1]));
  }

  /** The operator's tensor, without the planes at its two ends that are all 0, as most of a comparison's are. */
  private tabulate({ apply }: Operation, axes: Axis[], results: Axis): LinearMap {
    const [lefts, rights] = axes.map(({ low, size }) =>
      Array.from({ length: size }, (_, column) => low + column),
    );
    const outcomes = rights
      ? lefts.flatMap((left) => rights.map((right) => apply(left, right)))
      : lefts.map((operand) => apply(operand));
    const columns = outcomes.map((each) => (typeof each === 'string' ? -1 : each - results.low));
    const used = columns.filter((column) => column >= 0 && column < results.size);
    const first = used.reduce((least, column) => Math.min(least, column), used[0] ?? 0);
    const last = used.reduce((most, column) => Math.max(most, column), first);
    const matrix = this.oneHot(columns, { low: first, size: last - first + 1 });
    const map: LinearMap = this.skipsZeros
      ? (rows) => this.tf.matMul(rows, matrix)
      : this.linearMap(matrix);
    const margins: [number, number] = [first, results.size - 1 - last];
    return (rows) => this.tf.pad(map(rows), [[0, 0], margins]);
  }

  /** The part of the axis outside which the value is 0 for every example. */
  private supportOf(value: Tensor): Axis {
    const weights = this.tf.max(value, 0).dataSync() as Float32Array;
    const first = Math.max(0, weights.findIndex(Boolean));
    const last = Math.max(first, weights.findLastIndex(Boolean));
    return { low: this.values.low + first, size: last - first + 1 };
  }

  /** It keeps the transpose for its gradient, since WebAssembly is slow to multiply by one that it has to make. */
  private linearMap(matrix: Tensor): LinearMap {
    const { tf } = this;
    this.kept.push(tf.keep(matrix));
    if (this.skipsZeros) return (rows) => tf.matMul(rows, matrix);
    const transpose = tf.keep(tf.transpose(matrix));
    this.kept.push(transpose);
    return tf.customGrad((rows) => ({
      value: tf.matMul(rows as Tensor, matrix),
      gradFunc: (slope: Tensor) => tf.matMul(slope, transpose),
    }));
  }

  private remembered(name: string, build: () => LinearMap): LinearMap {
    if (!this.maps.has(name)) this.maps.set(name, build());
    return this.maps.get(name)!;
  }
}
