// The loss of equations 4 and 5, and its gradient by backpropagation through the steps. A tape of a
// whole run would take gigabytes, so only the states are kept, and each step is run again on the way back.
import type { Scalar, Tensor } from '@tensorflow/tfjs';
import type { BoundExample } from '../binding.ts';
import type { DenseEngine } from './engine.ts';
import { PARTS, type State, type Surroundings } from './matrices.ts';

/** Keeps the loss of an impossible output finite. */
const LEAST_PROBABILITY = 1e-12;

/** Holes as differentiable functions of `weights`. */
export interface SoftHoles extends Surroundings {
  readonly weights: Tensor[];
}

export type Gradient = {
  /** Summed over the examples. */
  readonly loss: number;
  /** One for each of the weights. The caller disposes of them. */
  readonly slopes: Tensor[];
};

/** −Σ ŷ ln y over the cells that the examples specify. A path that has not halted gives no output. */
function crossEntropy(engine: DenseEngine, last: State, examples: readonly BoundExample[]): Scalar {
  const { tf, algebra } = engine;
  const rows = engine.dimensions.rows.H;
  // A cell that is not specified gets a row of zeros.
  const cells = new Float64Array(examples.length * rows).fill(NaN);
  examples.forEach(({ expected: { addresses, values } }, example) => {
    addresses.forEach((address, index) => (cells[example * rows + address] = values[index]));
  });
  const wanted = tf.reshape(algebra.oneHot(cells), last.H.shape);
  const probabilities = tf.mul(tf.sum(tf.mul(wanted, last.H), 2), engine.halted(last));
  const logarithms = tf.log(tf.add(tf.relu(probabilities), LEAST_PROBABILITY));
  return tf.neg(tf.sum(tf.mul(tf.sum(wanted, 2), logarithms)));
}

/** The examples share the engine's layout. */
export function gradientOf(
  engine: DenseEngine,
  examples: readonly BoundExample[],
  holes: SoftHoles,
  checkpoint?: () => void,
): Gradient {
  const { tf } = engine;
  const partsOf = (state: State): Tensor[] => PARTS.map((part) => state[part]);
  const step = (state: State): State =>
    engine.step(state, () => {
      checkpoint?.();
      return holes;
    });
  /** Unlike `tf.grads`, this lets the function ignore some of the inputs. */
  const slopesOf = (scalar: () => Scalar, inputs: Tensor[]): Tensor[] => {
    const { grads } = tf.engine().gradients(scalar, inputs, undefined, true);
    return inputs.map((input, index) => grads[index] ?? tf.zerosLike(input));
  };

  return tf.tidy(() => {
    const states = [engine.start(examples.map(({ input }) => input))];
    while (states.length <= engine.dimensions.steps) states.push(step(states.at(-1)!));
    const last = states.pop()!;
    const lossAtEnd = (): Scalar => crossEntropy(engine, last, examples);

    let adjoints = slopesOf(lossAtEnd, partsOf(last));
    let slopes = holes.weights.map((weight) => tf.zerosLike(weight));
    for (const state of states.reverse()) {
      const spent = [adjoints, slopes];
      [adjoints, slopes] = tf.tidy(() => {
        // The chain rule: the loss changes as ⟨adjoint, next state⟩ does.
        const product = (): Scalar =>
          tf.addN(partsOf(step(state)).map((part, index) => tf.sum(tf.mul(part, spent[0][index]))));
        const all = slopesOf(product, [...partsOf(state), ...holes.weights]);
        const sums = spent[1].map((slope, index) => tf.add(slope, all[PARTS.length + index]));
        return [all.slice(0, PARTS.length), sums];
      });
      tf.dispose(spent);
    }
    return { loss: lossAtEnd().arraySync(), slopes };
  });
}
