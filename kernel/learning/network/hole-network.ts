// One hole's network while it is being trained. It starts with plain numbers only, and can gain waves.
import type { Layer } from '../../language/layers.ts';
import type { Random } from '../random.ts';
import type { Range } from '../tuples.ts';
import { Parameters } from './adam.ts';
import {
  type Activity,
  backward,
  forward,
  type Linear,
  type Network,
  newActivity,
  zeros,
} from './network.ts';

/** Learning rates. The last layer only weighs features, so it can move fastest. */
const RATES = { last: 0.5, hidden: 0.1, wave: 0.1 };

/** The encoder's width, where the sketch's first layer is an activation and so needs one. */
const ENCODER_WIDTH = 16;

/**
 * The sketch's layers between the encoder and the scores. A linear layer that feeds another, no wider
 * one restricts nothing and adds nothing, so the two are trained as one.
 */
function planLayers(written: readonly Layer[], scoreCount: number): Layer[] {
  const all: Layer[] = [...written, { kind: 'linear', width: scoreCount }];
  if (all[0].kind !== 'linear') all.unshift({ kind: 'linear', width: ENCODER_WIDTH });
  return all.reduceRight((later: Layer[], layer) => {
    const [next] = later;
    const isIdle = layer.kind === 'linear' && next?.kind === 'linear' && layer.width >= next.width;
    return isIdle ? later : [layer, ...later];
  }, []);
}

export class HoleNetwork {
  readonly network: Network;
  private readonly gradient: Network;
  private readonly parameters: Parameters[] = [];
  private activity: Activity;
  private slopes: Activity;

  /** `spread` is how far from 0 the last layer's weights start. */
  constructor(
    written: readonly Layer[],
    ranges: readonly Range[],
    scoreCount: number,
    random: Random,
    spread: number,
  ) {
    const centres = ranges.map(({ low, high }) => (low + high) / 2);
    const scales = ranges.map(({ low, high }) => 2 / Math.max(1, high - low));
    this.network = { centres, scales, waves: [], layers: [] };
    this.gradient = { centres, scales, waves: [], layers: [] };
    let inputs = ranges.length;
    const layers = planLayers(written, scoreCount);
    for (const layer of layers) {
      const isLast = layer === layers.at(-1);
      if (layer.kind !== 'linear') {
        for (const each of [this.network, this.gradient]) each.layers.push(layer);
        continue;
      }
      const reach = isLast ? spread : 1 / Math.sqrt(inputs + 1);
      const [bias, ...weights] = Array.from({ length: inputs + 1 }, () => {
        const values = zeros(layer.width).map(() => random.around(reach));
        return this.track(
          values,
          values.map(() => (isLast ? RATES.last : RATES.hidden)),
        );
      });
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
    [this.activity, this.slopes] = [newActivity(this.network), newActivity(this.network)];
  }

  /** Multiplications in one pass, roughly. */
  get size(): number {
    return this.activity.reduce(
      (total, row, depth) => total + row.length * (this.activity[depth + 1]?.length ?? 0),
      0,
    );
  }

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

  /**
   * Takes a step on the loss plus `penalty` · Σ ‖a feature's weights‖. That group lasso silences the
   * features that the examples can do without, and they are what would spoil unseen tuples.
   */
  update(pace: number, penalty: number): void {
    const sums = (this.gradient.layers[0] as Linear).weights;
    (this.network.layers[0] as Linear).weights.forEach((weights, feature) => {
      const norm = Math.sqrt(weights.reduce((total, weight) => total + weight * weight, 1e-18));
      weights.forEach((weight, unit) => (sums[feature][unit] += (penalty * weight) / norm));
    });
    for (const each of this.parameters) each.update(pace);
  }

  /** A wave starts with no say, unless `weight` draws it one. */
  addWave(frequencies: number[], weight: () => number = () => 0): void {
    const { network, gradient } = this;
    const first = network.layers[0] as Linear;
    const rate = network.layers.length === 1 ? RATES.last : RATES.hidden;
    const wave = this.track(
      frequencies,
      network.scales.map((scale) => RATES.wave * scale),
    );
    network.waves.push(wave.values);
    gradient.waves.push(wave.gradient);
    for (const weights of [0, 1].map(() =>
      this.track(
        zeros(first.bias.length).map(weight),
        first.bias.map(() => rate),
      ),
    )) {
      first.weights.push(weights.values);
      (gradient.layers[0] as Linear).weights.push(weights.gradient);
    }
    [this.activity, this.slopes] = [newActivity(network), newActivity(network)];
  }

  private track(values: number[], rates: number[]): Parameters {
    const parameters = new Parameters(values, rates);
    this.parameters.push(parameters);
    return parameters;
  }
}
