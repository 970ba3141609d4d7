// The holes as the paper's neural blocks: the observed one-hot rows, a non-linear encoder, the sketch's
// layers, and a softmax over each decision's outcomes. The decisions of one hole share all but the last.
import type { Tensor, Variable } from '@tensorflow/tfjs';
import type { Layer } from '../../core/layers.ts';
import type { Algebra } from '../../dvm/dense/algebra.ts';
import type { SoftHoles } from '../../dvm/dense/gradient.ts';
import type { Executable } from '../../dvm/steps.ts';
import type { Random } from '../random.ts';

const ENCODER: readonly Layer[] = [{ kind: 'linear', width: 32 }, { kind: 'tanh' }];

interface Stage {
  readonly apply: (rows: Tensor) => Tensor;
  /** The width of its output. */
  readonly width: number;
}

export class DenseNetworks implements SoftHoles {
  readonly weights: Variable[] = [];
  /** For each decision, from the observed rows side by side to a score for each outcome. */
  private readonly scorers: Stage[];

  constructor(
    private readonly algebra: Algebra,
    { ir, decisions }: Executable,
    private readonly outcomes: readonly (readonly number[])[],
    private readonly random: Random,
  ) {
    const bodies = ir.holes.map(({ observed, layers }) => {
      // A hole that observes nothing is shown a constant.
      const width = Math.max(1, observed.length) * algebra.values.size;
      return this.extend({ apply: (rows) => rows, width }, [...ENCODER, ...layers]);
    });
    this.scorers = decisions.map(({ holeIndex }, decision) =>
      this.extend(bodies[holeIndex], [{ kind: 'linear', width: outcomes[decision].length }]),
    );
  }

  decide(decision: number, observed: Tensor[]): Tensor {
    const { tf } = this.algebra;
    const probabilities = tf.softmax(this.score(decision, observed));
    return tf.matMul(probabilities, this.algebra.oneHot(this.outcomes[decision]));
  }

  /** The likeliest outcome for these integers. */
  choose(decision: number, tuple: readonly number[]): number {
    const { algebra } = this;
    return algebra.tf.tidy(() => {
      const observed = tuple.map((value) => algebra.oneHot([value]));
      return this.outcomes[decision][algebra.decode(this.score(decision, observed), 0)[0]];
    });
  }

  private score(decision: number, observed: Tensor[]): Tensor {
    const { algebra } = this;
    const rows = observed.length > 0 ? algebra.tf.concat(observed, 1) : algebra.oneHot([0]);
    return this.scorers[decision].apply(rows);
  }

  private extend(first: Stage, layers: readonly Layer[]): Stage {
    const { tf } = this.algebra;
    return layers.reduce(({ apply, width }: Stage, layer): Stage => {
      if (layer.kind !== 'linear') return { apply: (rows) => tf[layer.kind](apply(rows)), width };
      // Glorot's uniform initialisation.
      const matrix = this.newWeights([width, layer.width], Math.sqrt(6 / (width + layer.width)));
      const bias = this.newWeights([1, layer.width], 0);
      return { apply: (rows) => tf.add(tf.matMul(apply(rows), matrix), bias), width: layer.width };
    }, first);
  }

  private newWeights(shape: [number, number], reach: number): Variable {
    const { tf } = this.algebra;
    const cells = Float32Array.from({ length: shape[0] * shape[1] }, () =>
      this.random.around(reach),
    );
    const variable = tf.tidy(() => tf.variable(tf.tensor2d(cells, shape)));
    this.weights.push(variable);
    return variable;
  }
}
