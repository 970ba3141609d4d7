// The recipe of `--learner network`, and of the default learner's descent. Each network starts as
// simple as it can be, and gains a wave only when descent stalls without one.
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { rangesOf } from '../tuples.ts';
import type { Growth, Recipe } from './descent.ts';
import { Student } from './student.ts';
import { WaveNetwork } from './wave-network.ts';
import { type Residual, steepestWave, type Wave, WAVES_TRIED } from './waves.ts';

/** The group lasso's weight. */
const PENALTY = 0.15;

/** Settling is the longer, the more tuples are unseen, and has all its steps at this share of them. */
const SETTLING = { steps: 120, unseenShare: 0.2, work: 3e8 };

const MOST_WAVES = 48;

/** A new wave is chosen on this many tuples at most: those with the most to correct. */
const MOST_RESIDUALS = 256;

/**
 * How far from 0 the last layer's weights are drawn, and how many random waves each network has. The
 * first start is nearly blank. Later ones are random enough to break a hidden state's symmetry.
 */
function startOf(attempt: number): { spread: number; waves: number } {
  if (attempt === 0) return { spread: 0.05, waves: 0 };
  return { spread: [1, 2, 0.3][attempt % 3], waves: attempt % 2 === 1 ? 0 : 2 + (attempt % 8) };
}

export const WAVE_RECIPE: Recipe = {
  settling: (_, unseenShare) => ({
    steps: SETTLING.steps * Math.min(1, unseenShare / SETTLING.unseenShare),
    work: SETTLING.work,
  }),
  begin(problem, random, attempt) {
    const { spread, waves } = startOf(attempt);
    const student = new Student(problem, random, PENALTY, (hole, scoreCount) => {
      const { layers, observed } = problem.executable.ir.holes[hole];
      const ranges = rangesOf(problem.probed[hole].tuples, observed.length);
      const network = new WaveNetwork(layers, ranges, scoreCount, random, spread);
      for (let wave = 0; wave < waves && observed.length > 0; wave++) {
        network.addWave(
          observed.map(() => random.around(Math.PI)),
          () => random.around(spread),
        );
      }
      return network;
    });
    return { student, growth: new WaveGrowth(problem, student.networks, random) };
  },
};

/** Looking for a wave costs as much as many steps, so each look in vain doubles the wait for the next. */
class WaveGrowth implements Growth {
  private wait = 0;
  private delay = 1;

  constructor(
    private readonly problem: Problem,
    private readonly networks: readonly WaveNetwork[],
    private readonly random: Random,
  ) {}

  /** Adds the best wave if it promises clearly more than the last window's `progress`. */
  consider(residuals: Residual[][], progress: number, loss: number): void {
    if (this.wait-- > 0) return;
    const wave = this.bestWave(residuals);
    const network = wave && this.networks[wave.hole];
    if (
      network &&
      network.network.waves.length < MOST_WAVES &&
      wave.gain > 2 * progress + 0.02 * loss
    ) {
      network.addWave(wave.frequencies);
    } else {
      this.wait = this.delay;
      this.delay *= 2;
    }
  }

  /** The wave that would help most, among all holes. */
  private bestWave(residuals: Residual[][]): (Wave & { hole: number }) | undefined {
    const size = ({ slopes }: Residual): number =>
      slopes.reduce((total, slope) => total + Math.abs(slope), 0);
    const waves = this.networks.flatMap(({ network }, hole) => {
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
}
