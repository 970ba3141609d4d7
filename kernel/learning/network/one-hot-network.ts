// A network in training that sees its values as one-hot vectors, as the paper's do:
//
//     one-hot values → a shared embedding → linear, tanh → the sketch's layers → linear → scores
//
// A value gets its unit when some run first observes it.
import type { Layer } from '../../core/layers.ts';
import { grouped, HncpError } from '../../diagnostics/diagnostics.ts';
import type { OneHotEncoder } from '../../dvm/model/encoders.ts';
import type { DecisionSite } from '../../dvm/steps.ts';
import type { Random } from '../random.ts';
import { HoleNetwork } from './hole-network.ts';

/** The width of one hole's one-hot vectors. */
const MOST_UNITS = 4096;

/** A value's row starts within `reach` of 0. */
const EMBEDDING = { width: 8, reach: 0.5 };

const ENCODER_WIDTH = 48;

const RATE = 0.05;

/** The work of one layer of activations, in multiplications. */
const ACTIVATION_WORK = 200;

export class OneHotNetwork extends HoleNetwork<OneHotEncoder> {
  constructor(
    private readonly hole: DecisionSite['hole'],
    scoreCount: number,
    private readonly random: Random,
  ) {
    const layers: Layer[] = [
      { kind: 'linear', width: ENCODER_WIDTH },
      { kind: 'tanh' },
      ...hole.layers,
      { kind: 'linear', width: scoreCount },
    ];
    const featureCount = hole.observed.length * EMBEDDING.width;
    // Weights of variance 1 / inputs pass a signal on at the strength that it has.
    super({ values: [], embeddings: [] }, featureCount, layers, (inputs) => ({
      draw: () => random.around(Math.sqrt(3 / (inputs + 1))),
      rate: RATE,
    }));
  }

  /** Rows this long go at twice the speed of short ones. Each unit is searched and updated. */
  get size(): number {
    const { layers, values } = this.network;
    return layers.reduce(
      (total, layer) =>
        total +
        (layer.kind === 'linear'
          ? ((layer.weights.length + 1) * layer.bias.length) / 2
          : ACTIVATION_WORK),
      values.length,
    );
  }

  override meet(tuple: readonly number[]): void {
    const { network, gradient, random } = this;
    for (const value of tuple) {
      if (network.values.includes(value)) continue;
      if (network.values.length === MOST_UNITS) {
        throw new HncpError({
          span: this.hole.span,
          message: `this hole observes more than ${grouped(MOST_UNITS)} different values in training, which is the most that its one-hot vectors hold`,
          hint: 'observe something with fewer values, or use another learner',
          code: 'tooManyOneHotValues',
        });
      }
      const row = this.drawn(EMBEDDING.width, () => random.around(EMBEDDING.reach), RATE);
      network.values.push(value);
      network.embeddings.push(row.values);
      gradient.embeddings.push(row.gradient);
    }
  }

  /**
   * The measure is half the sum of squares. Through several layers that favours maps of low rank, so
   * the embedding comes to hold what the values have in common, which is what unseen tuples need.
   */
  protected penalise(penalty: number): void {
    for (const { values, gradient } of this.parameters) {
      for (let at = 0; at < values.length; at++) gradient[at] += penalty * values[at];
    }
  }
}
