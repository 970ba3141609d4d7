// A network in training that starts with plain numbers only, and can gain waves.
import type { Layer } from '../../core/layers.ts';
import type { WaveEncoder } from '../../dvm/model/encoders.ts';
import type { Linear } from '../../dvm/model/linear.ts';
import type { Range } from '../../dvm/model/tuples.ts';
import type { Random } from '../random.ts';
import { HoleNetwork } from './hole-network.ts';

/** Learning rates. The last layer only weighs features, so it can move fastest. */
const RATES = { last: 0.5, hidden: 0.1, wave: 0.1 };

export interface Start {
  /** The encoder's, where the sketch's first layer is an activation and so needs one. */
  readonly width: number;
  /** How far from 0 the last layer's weights are drawn. */
  readonly spread: number;
  /** How many random ones there are. */
  readonly waves: number;
}

/**
 * The sketch's layers between the encoder and the scores. A linear layer that feeds another, no wider
 * one restricts nothing and adds nothing, so the two are trained as one.
 */
function planLayers(written: readonly Layer[], width: number, scoreCount: number): Layer[] {
  const all: Layer[] = [...written, { kind: 'linear', width: scoreCount }];
  if (all[0].kind !== 'linear') all.unshift({ kind: 'linear', width });
  return all.reduceRight((later: Layer[], layer) => {
    const [next] = later;
    const isIdle = layer.kind === 'linear' && next?.kind === 'linear' && layer.width >= next.width;
    return isIdle ? later : [layer, ...later];
  }, []);
}

export class WaveNetwork extends HoleNetwork<WaveEncoder> {
  constructor(
    written: readonly Layer[],
    ranges: readonly Range[],
    scoreCount: number,
    random: Random,
    { width, spread, waves }: Start,
  ) {
    const centres = ranges.map(({ low, high }) => (low + high) / 2);
    const scales = ranges.map(({ low, high }) => 2 / Math.max(1, high - low));
    const layers = planLayers(written, width, scoreCount);
    super({ centres, scales, waves: [] }, ranges.length, layers, (inputs, isLast) => ({
      draw: () => random.around(isLast ? spread : 1 / Math.sqrt(inputs + 1)),
      rate: isLast ? RATES.last : RATES.hidden,
    }));
    for (let wave = 0; wave < waves && ranges.length > 0; wave++) {
      this.addWave(
        ranges.map(() => random.around(Math.PI)),
        () => random.around(spread),
      );
    }
  }

  get size(): number {
    const { activity } = this;
    let total = 0;
    for (let depth = 1; depth < activity.length; depth++) {
      total += activity[depth - 1].length * activity[depth].length;
    }
    return total;
  }

  /** A new wave's weights are 0, unless `weight` draws them. */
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
    for (const weights of [0, 1].map(() => this.drawn(first.bias.length, weight, rate))) {
      first.weights.push(weights.values);
      (gradient.layers[0] as Linear).weights.push(weights.gradient);
    }
    this.resize();
  }

  /** Going back also takes out the waves that came later. */
  override mark(): () => void {
    const [rewind, waves] = [super.mark(), this.network.waves.length];
    return () => {
      rewind();
      for (const each of [this.network, this.gradient]) {
        each.waves.length = waves;
        (each.layers[0] as Linear).weights.length = each.centres.length + 2 * waves;
      }
      this.resize();
    };
  }

  /**
   * The measure is Σ ‖a feature's weights‖. That group lasso silences the features that the examples
   * can do without, and they are what would spoil unseen tuples.
   */
  protected penalise(penalty: number): void {
    const sums = (this.gradient.layers[0] as Linear).weights;
    (this.network.layers[0] as Linear).weights.forEach((weights, feature) => {
      const norm = Math.sqrt(weights.reduce((total, weight) => total + weight * weight, 1e-18));
      weights.forEach((weight, unit) => (sums[feature][unit] += (penalty * weight) / norm));
    });
  }
}
