// Training by Adam, with the gradient's norm clipped and a learning rate that warms up and then
// falls along half a cosine. Whatever tensors the callbacks make are disposed.
import type { Scalar, Tensor2D } from '@tensorflow/tfjs';
import type { Weights } from './weights.ts';

export interface Course {
  /** At most so many updates. */
  readonly steps: number;
  /** The learning rate at its peak. */
  readonly rate: number;
  /** The loss on the next minibatch. It must depend on all of the weights. */
  loss(): Scalar;
  /** Updates between two calls of `hasConverged`, which is also called after the last. */
  readonly checkEvery: number;
  /** Ends training. It is given the mean loss since it was last asked, and must see no test data. */
  hasConverged(meanLoss: number): boolean;
}

export interface Fitted {
  readonly converged: boolean;
  readonly steps: number;
}

const LONGEST_GRADIENT = 1;
const WARM_UP_STEPS = 20;

function rateAt(step: number, { steps, rate }: Course): number {
  const warmth = Math.min(1, step / WARM_UP_STEPS);
  return (rate * warmth * (1 + Math.cos((Math.PI * (step - 1)) / steps))) / 2;
}

export function fit({ tf, matrices }: Weights, course: Course): Fitted {
  const adam = tf.train.adam(course.rate);
  let losses: number[] = [];
  let converged = false;
  let step = 0;
  while (!converged && step < course.steps) {
    Object.assign(adam, { learningRate: rateAt(++step, course) });
    tf.tidy(() => {
      const { value, grads } = tf.variableGrads(() => course.loss(), matrices);
      const gradients = Object.entries(grads) as [string, Tensor2D][];
      const squares = tf.addN(gradients.map(([, gradient]) => tf.sum(tf.square(gradient))));
      const scale = Math.min(1, LONGEST_GRADIENT / Math.sqrt(squares.dataSync()[0]));
      adam.applyGradients(
        gradients.map(([name, gradient]) => ({ name, tensor: tf.mul(gradient, scale) })),
      );
      losses.push(value.dataSync()[0]);
    });
    if (step % course.checkEvery !== 0 && step < course.steps) continue;
    const meanLoss = losses.reduce((sum, loss) => sum + loss) / losses.length;
    converged = tf.tidy(() => course.hasConverged(meanLoss));
    losses = [];
  }
  adam.dispose();
  return { converged, steps: step };
}
