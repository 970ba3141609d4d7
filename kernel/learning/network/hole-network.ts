// One hole's network while it is being trained: its weights, their gradient and their steps. A subclass
// says what its encoder is and how it is kept simple.
import type { Layer } from '../../core/layers.ts';
import type { Encoder } from '../../dvm/model/encoders.ts';
import {
  type Activity,
  backward,
  copyOf,
  forward,
  type Network,
  newActivity,
  zeros,
} from '../../dvm/model/network.ts';
import { Parameters } from './adam.ts';

/** How a linear layer starts, and how fast it learns. */
export type LayerStart = (inputs: number, isLast: boolean) => { draw: () => number; rate: number };

export abstract class HoleNetwork<Kind extends Encoder = Encoder> {
  readonly network: Network<Kind>;
  readonly parameters: Parameters[] = [];
  protected readonly gradient: Network<Kind>;
  protected activity: Activity = [];
  private slopes: Activity = [];

  /** The encoder has no parameters yet. The first and the last of `layers` are linear. */
  constructor(encoder: Kind, featureCount: number, layers: readonly Layer[], start: LayerStart) {
    [this.network, this.gradient] = [0, 1].map(() => ({ ...copyOf(encoder), layers: [] }));
    let inputs = featureCount;
    for (const layer of layers) {
      if (layer.kind !== 'linear') {
        for (const each of [this.network, this.gradient]) each.layers.push(layer);
        continue;
      }
      const { draw, rate } = start(inputs, layer === layers.at(-1));
      const [bias, ...weights] = Array.from({ length: inputs + 1 }, () =>
        this.drawn(layer.width, draw, rate),
      );
      this.network.layers.push({
        kind: 'linear',
        bias: bias.values,
        weights: weights.map(({ values }) => values),
      });
      this.gradient.layers.push({
        kind: 'linear',
        bias: bias.gradient,
        weights: weights.map(({ gradient }) => gradient),
      });
      inputs = layer.width;
    }
    this.resize();
  }

  /** Gets ready for a tuple that it has not been asked about before. */
  meet?(tuple: readonly number[]): void;

  /** Adds the slope of `penalty` times some measure of its weights to the gradient. */
  protected abstract penalise(penalty: number): void;

  /** The work of one pass, in multiplications, roughly. */
  abstract get size(): number;

  /** Valid until the next call. */
  scores(tuple: ArrayLike<number>): number[] {
    return forward(this.network, tuple, this.activity);
  }

  /** Where `backward` takes the loss's slope by each score from. */
  get scoreSlopes(): number[] {
    return this.slopes[this.slopes.length - 1];
  }

  /** Adds to the gradient, and gives the slopes by the first layer's outputs, where a new wave would act. */
  backward(tuple: ArrayLike<number>): number[] {
    this.scores(tuple);
    backward(this.network, tuple, this.activity, this.slopes, this.gradient);
    return this.slopes[1];
  }

  /** Takes a step on the loss and the penalty together. */
  update(pace: number, penalty: number): void {
    this.penalise(penalty);
    for (const each of this.parameters) each.update(pace);
  }

  /** Gives a function that puts the weights back to what they are now. */
  mark(): () => void {
    const saved = this.parameters.map(({ values }) => values.slice());
    return () => {
      this.parameters.length = saved.length;
      this.parameters.forEach((each, at) => each.restartFrom(saved[at]));
    };
  }

  /** Call it after the number of features has changed. */
  protected resize(): void {
    [this.activity, this.slopes] = [newActivity(this.network), newActivity(this.network)];
  }

  protected drawn(count: number, draw: () => number, rate: number): Parameters {
    const values = zeros(count).map(draw);
    return this.track(
      values,
      values.map(() => rate),
    );
  }

  protected track(values: number[], rates: number[]): Parameters {
    const parameters = new Parameters(values, rates);
    this.parameters.push(parameters);
    return parameters;
  }
}
