// Adam (Kingma and Ba, 2015), for one vector of parameters.
import { zeros } from '../../dvm/model/network.ts';

/** Both memories are short, because a training here is tens of steps and its gradients shrink fast. */
const [MEAN_DECAY, SQUARE_DECAY] = [0.8, 0.9];

export class Parameters {
  readonly gradient: number[];
  private readonly mean: number[];
  private readonly meanSquare: number[];
  private meanMemory = 1;
  private squareMemory = 1;

  /** `rates` has one learning rate for each value. */
  constructor(
    readonly values: number[],
    private readonly rates: readonly number[],
  ) {
    [this.gradient, this.mean, this.meanSquare] = [0, 1, 2].map(() => zeros(values.length));
  }

  /** Takes these values, and forgets the steps so far. */
  restartFrom(values: readonly number[]): void {
    values.forEach((value, index) => (this.values[index] = value));
    for (const memory of [this.mean, this.meanSquare]) memory.fill(0);
    this.meanMemory = this.squareMemory = 1;
  }

  /** Takes one step against the gradient, and clears it. `pace` scales the learning rates. */
  update(pace: number): void {
    const { values, gradient, mean, meanSquare, rates } = this;
    this.meanMemory *= MEAN_DECAY;
    this.squareMemory *= SQUARE_DECAY;
    const correction = (pace * Math.sqrt(1 - this.squareMemory)) / (1 - this.meanMemory);
    for (let index = 0; index < values.length; index++) {
      mean[index] = MEAN_DECAY * mean[index] + (1 - MEAN_DECAY) * gradient[index];
      meanSquare[index] =
        SQUARE_DECAY * meanSquare[index] + (1 - SQUARE_DECAY) * gradient[index] ** 2;
      values[index] -=
        (correction * rates[index] * mean[index]) / (Math.sqrt(meanSquare[index]) + 1e-12);
      gradient[index] = 0;
    }
  }
}
