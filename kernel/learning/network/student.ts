// All the holes' networks, and one step of gradient descent on them.
import type { Linear } from '../../dvm/model/linear.ts';
import type { NetworkFilling } from '../../dvm/model/model.ts';
import { copyOf, narrowedTo } from '../../dvm/model/network.ts';
import { Differentiator } from '../../dvm/soft/circuit.ts';
import type { Problem } from '../problem.ts';
import type { Batch } from './batches.ts';
import type { HoleNetwork } from './hole-network.ts';
import { type Head, NetworkTable } from './network-table.ts';
import type { Residual } from './waves.ts';

/** An output less likely than this pulls less. One that no choice can give does not pull at all. */
const LIKELIHOOD_FLOOR = 1e-30;

export class Student<Kind extends HoleNetwork = HoleNetwork> {
  /** One for each hole. */
  readonly networks: readonly Kind[];
  readonly table: NetworkTable;
  private readonly differentiator = new Differentiator();
  /** How many examples its batches are drawn from. */
  exampleCount: number;

  /** `penalty` is weighed against the loss of all examples together. */
  constructor(
    private readonly problem: Problem,
    public penalty: number,
    networkFor: (hole: number, scoreCount: number) => Kind,
  ) {
    this.exampleCount = problem.examples.length;
    const { decisions, ir } = problem.executable;
    const scoreCounts = ir.holes.map(() => 0);
    const heads = decisions.map(({ holeIndex }, decision): Head => {
      const head = { first: scoreCounts[holeIndex], count: problem.outcomes[decision].length };
      scoreCounts[holeIndex] += head.count;
      return head;
    });
    this.networks = scoreCounts.map((count, hole) => networkFor(hole, count));
    this.table = new NetworkTable(problem, this.networks, heads);
  }

  /** Gives the batch's loss, and adds to each network's gradient. `residuals` collects one list a hole. */
  differentiate({ circuit, rows }: Batch, residuals?: Residual[][]): number {
    const { table } = this;
    for (const row of rows) table.refresh(row);
    const loss = this.differentiator.lossAndGradient(
      circuit,
      table.probabilities,
      table.gradient,
      LIKELIHOOD_FLOOR,
    );
    for (const row of rows) {
      const slopes = table.backward(row);
      residuals?.[row.hole].push({ tuple: row.tuple, slopes: slopes.slice() });
    }
    return loss;
  }

  /** The batch's loss alone. Nothing is learned from it. */
  lossOf({ circuit, rows }: Batch): number {
    const { table } = this;
    for (const row of rows) table.refresh(row);
    const { probabilities, gradient } = table;
    const loss = this.differentiator.lossAndGradient(
      circuit,
      probabilities,
      gradient,
      LIKELIHOOD_FLOOR,
    );
    gradient.fill(0);
    this.problem.spend(4000 + 3 * circuit.gates.length + gradient.length / 4);
    return loss;
  }

  /** Gives the batch's loss, and the number of output cells in it. */
  step(batch: Batch, pace: number, residuals?: Residual[][]): { loss: number; cells: number } {
    const { table, problem } = this;
    const { circuit, examples } = batch;
    const loss = this.differentiate(batch, residuals);
    const penalty = (this.penalty * examples.length) / this.exampleCount;
    for (const network of this.networks) {
      network.update(pace, penalty);
      problem.spend(1000 + 60 * network.size);
    }
    table.expire();
    problem.spend(4000 + 3 * circuit.gates.length);
    return { loss, cells: circuit.likelihoods.length };
  }

  /** Gives a function that takes the student back to where it is now. */
  mark(): () => this {
    const [rewinds, penalty] = [this.networks.map((network) => network.mark()), this.penalty];
    return () => {
      for (const rewind of rewinds) rewind();
      this.penalty = penalty;
      this.table.expire();
      return this;
    };
  }

  /** A copy of each decision's part of its network. `reached` has the tuples of each. */
  fillings(reached: readonly number[][][]): NetworkFilling[] {
    return this.problem.executable.decisions.map(({ holeIndex }, decision) => {
      const tuples = reached[decision];
      const network = narrowedTo(copyOf(this.networks[holeIndex].network), tuples);
      const { first, count } = this.table.heads[decision];
      const { bias, weights } = network.layers.pop() as Linear;
      const own = (scores: number[]): number[] => scores.slice(first, first + count);
      network.layers.push({ kind: 'linear', bias: own(bias), weights: weights.map(own) });
      return { kind: 'network', network, outcomes: this.problem.outcomes[decision], tuples };
    });
  }
}
