// All the holes' networks, and one step of gradient descent on them.
import { Differentiator } from '../../dvm/soft/circuit.ts';
import type { NetworkFilling } from '../model.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { rangesOf } from '../tuples.ts';
import { Batches } from './batches.ts';
import { HoleNetwork } from './hole-network.ts';
import { type Head, NetworkTable } from './network-table.ts';
import type { Linear } from './network.ts';
import { type Residual, steepestWave, type Wave, WAVES_TRIED } from './waves.ts';

/** How a training starts. */
export interface Start {
  /** How far from 0 the last layer's weights are drawn. */
  readonly spread: number;
  /** How many random waves each network has. */
  readonly waves: number;
}

/** An output less likely than this pulls less. One that no choice can give does not pull at all. */
const LIKELIHOOD_FLOOR = 1e-30;

/** A new wave is chosen on this many tuples at most: those with the most to correct. */
const MOST_RESIDUALS = 256;

/** The group lasso's weight, against the loss of all examples together. */
const PENALTY = 0.15;

export class Student {
  penalty = PENALTY;
  readonly table: NetworkTable;
  private readonly batches: Batches;
  private readonly differentiator = new Differentiator();

  constructor(
    private readonly problem: Problem,
    private readonly random: Random,
    start: Start,
  ) {
    const { decisions, ir } = problem.executable;
    const scoreCounts = ir.holes.map(() => 0);
    const heads = decisions.map(({ holeIndex }, decision): Head => {
      const head = { first: scoreCounts[holeIndex], count: problem.outcomes[decision].length };
      scoreCounts[holeIndex] += head.count;
      return head;
    });
    const networks = ir.holes.map(({ layers, observed }, hole) => {
      const ranges = rangesOf(problem.probed[hole].tuples, observed.length);
      const network = new HoleNetwork(layers, ranges, scoreCounts[hole], random, start.spread);
      for (let wave = 0; wave < start.waves && observed.length > 0; wave++) {
        network.addWave(
          observed.map(() => random.around(Math.PI)),
          () => random.around(start.spread),
        );
      }
      return network;
    });
    this.table = new NetworkTable(problem, networks, heads);
    this.batches = new Batches(problem, this.table, random);
  }

  /** Gives the batch's loss, and the number of output cells in it. `residuals` collects one list a hole. */
  step(pace: number, residuals?: Residual[][]): { loss: number; cells: number } {
    const { table, problem } = this;
    const { circuit, rows, examples } = this.batches.next();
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
    const penalty = (this.penalty * examples.length) / problem.examples.length;
    for (const network of table.networks) {
      network.update(pace, penalty);
      problem.spend(1000 + 60 * network.size);
    }
    table.expire();
    problem.spend(4000 + 3 * circuit.gates.length);
    return { loss, cells: circuit.likelihoods.length };
  }

  /** The wave that would help most, among all holes. */
  bestWave(residuals: Residual[][]): (Wave & { hole: number }) | undefined {
    const size = ({ slopes }: Residual): number =>
      slopes.reduce((total, slope) => total + Math.abs(slope), 0);
    const waves = this.table.networks.flatMap(({ network }, hole) => {
      if (network.centres.length === 0 || residuals[hole].length === 0) return [];
      const sized = residuals[hole].map((residual) => ({ residual, size: size(residual) }));
      const largest = sized
        .sort((first, second) => second.size - first.size)
        .slice(0, MOST_RESIDUALS);
      this.problem.spend(
        WAVES_TRIED * largest.length * (40 + 3 * largest[0].residual.slopes.length),
      );
      return {
        ...steepestWave(
          network,
          largest.map(({ residual }) => residual),
          this.random,
        ),
        hole,
      };
    });
    return waves.sort((first, second) => second.gain - first.gain)[0];
  }

  /** A copy of each decision's part of its network. */
  networks(): Omit<NetworkFilling, 'tuples'>[] {
    return this.problem.executable.decisions.map(({ holeIndex }, decision) => {
      const network = structuredClone(this.table.networks[holeIndex].network);
      const { first, count } = this.table.heads[decision];
      const { bias, weights } = network.layers.pop() as Linear;
      const own = (scores: number[]): number[] => scores.slice(first, first + count);
      network.layers.push({ kind: 'linear', bias: own(bias), weights: weights.map(own) });
      return { kind: 'network', network, outcomes: this.problem.outcomes[decision] };
    });
  }
}
