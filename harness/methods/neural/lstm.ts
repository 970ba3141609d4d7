// One LSTM layer. A batch of sequences is one matrix, step after step: row `step * batch + item`.
// Backpropagation through time is written out, so that the weights' gradient is a few large
// products. Left to TensorFlow.js it is many small ones, of a kind that is very slow on wasm.
import type { GradSaveFunc, Tensor2D } from '@tensorflow/tfjs';
import type { Tf } from '../../../kernel/internal.ts';
import { advance, retreat, type State, TRACE_LENGTH } from './cell.ts';
import type { Matrix, Weights } from './weights.ts';

export type { State };

const GATES = 4;
const FORGET_GATE = 1;

export class Lstm {
  readonly units: number;
  private readonly tf: Tf;
  /** Rows for x, the bias and h; columns for i, f, o and g. */
  private readonly matrix: Matrix;

  /** `reach` is that of the inputs' weights, as in `Linear`. */
  constructor(weights: Weights, inputs: number, units: number, reach = 1 / Math.sqrt(inputs)) {
    this.units = units;
    this.tf = weights.tf;
    this.matrix = weights.add(inputs + 1 + units, GATES * units, (row, column, random) => {
      // A cell starts out remembering.
      if (row === inputs) return Math.floor(column / units) === FORGET_GATE ? 1 : 0;
      return random.around(row < inputs ? reach : 1 / Math.sqrt(units));
    });
  }

  /** The state before any input. */
  start(batch: number): State {
    const zeros = (): Tensor2D => this.tf.zeros([batch, this.units]);
    return { hidden: zeros(), cell: zeros() };
  }

  /** One step, for decoding. Train through `run`. */
  step(inputs: Tensor2D, state: State): State {
    const { tf } = this;
    return tf.tidy(
      () => advance(tf, tf.split(this.matrix, GATES, 1), withOnes(tf, inputs), state).state,
    );
  }

  /** Every step's hidden state, in the rows of its input, and the state after the last. */
  run(inputs: Tensor2D, first: State): { outputs: Tensor2D; last: State } {
    const { tf } = this;
    const batch = first.hidden.shape[0];
    const unrolled = tf.customGrad<Tensor2D>((...given) => {
      const save = given.pop() as GradSaveFunc;
      const [matrix, inputs, hidden, cell] = given as Tensor2D[];
      return {
        value: forwards(tf, matrix, inputs, { hidden, cell }, save),
        gradFunc: (gradient, saved) => backwards(tf, gradient, saved as Tensor2D[]),
      };
    });
    const stacked = unrolled(this.matrix, inputs, first.hidden, first.cell);
    const [outputs, hidden, cell] = tf.split<Tensor2D>(stacked, [inputs.shape[0], batch, batch]);
    return { outputs, last: { hidden, cell } };
  }
}

function withOnes(tf: Tf, inputs: Tensor2D): Tensor2D {
  return tf.concat([inputs, tf.ones<Tensor2D['rankType']>([inputs.shape[0], 1])], 1);
}

/** As `tf.split`, which on wasm copies the whole matrix for each piece. */
function stepsOf(tf: Tf, matrix: Tensor2D, batch: number): Tensor2D[] {
  const [rows, columns] = matrix.shape;
  const values = matrix.dataSync();
  const size = batch * columns;
  return Array.from({ length: rows / batch }, (_, step) =>
    tf.tensor2d(values.subarray(step * size, (step + 1) * size), [batch, columns]),
  );
}

/** A custom gradient has one result, so this stacks every step's h, and then the last h and c. */
function forwards(
  tf: Tf,
  matrix: Tensor2D,
  inputs: Tensor2D,
  first: State,
  save: GradSaveFunc,
): Tensor2D {
  const gates = tf.split<Tensor2D>(matrix, GATES, 1);
  const saved = [...gates];
  let state = first;
  const outputs = stepsOf(tf, withOnes(tf, inputs), first.hidden.shape[0]).map((input) => {
    const next = advance(tf, gates, input, state);
    saved.push(...next.trace);
    return (state = next.state).hidden;
  });
  save(saved);
  return tf.concat([...outputs, state.hidden, state.cell]);
}

/** The gradients for the matrix, the inputs, and the first h and c. */
function backwards(tf: Tf, stacked: Tensor2D, saved: readonly Tensor2D[]): Tensor2D[] {
  const gates = saved.slice(0, GATES).map((matrix) => tf.transpose(matrix));
  const [batch, width] = saved[GATES].shape;
  const units = stacked.shape[1];
  const toInputs = gates.map((matrix) => tf.slice(matrix, [0, 0], [units, width - units - 1]));
  const toHidden = gates.map((matrix) => tf.slice(matrix, [0, width - units]));
  const through = (sums: Tensor2D[], matrices: Tensor2D[]): Tensor2D[] =>
    sums.map((sum, gate) => tf.matMul(sum, matrices[gate]));

  const outputs = stepsOf(tf, stacked, batch);
  let cell = outputs.pop()!;
  let hiddenTerms = [outputs.pop()!];
  const steps = outputs.toReversed().map((output, back) => {
    const end = saved.length - back * TRACE_LENGTH;
    const trace = saved.slice(end - TRACE_LENGTH, end);
    const before = retreat(tf, trace, { hidden: tf.addN([output, ...hiddenTerms]), cell });
    cell = before.cell;
    hiddenTerms = through(before.sums, toHidden);
    return { z: trace[0], sums: before.sums };
  });
  steps.reverse();

  const sums = gates.map((_, gate) => tf.concat(steps.map((step) => step.sums[gate])));
  const z = tf.transpose(tf.concat(steps.map((step) => step.z)));
  const forGates = sums.map((sum) => tf.matMul<Tensor2D>(z, sum));
  return [tf.concat(forGates, 1), tf.addN(through(sums, toInputs)), tf.addN(hiddenTerms), cell];
}
