// The recipe of `--learner network`, and of the default learner's descent. Each network starts as
// simple as it can be, and gains a wave only when descent stalls without one.
import { rangesOf } from '../../dvm/model/tuples.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import type { Growth, Recipe } from './descent.ts';
import { Student } from './student.ts';
import { type Start, WaveNetwork } from './wave-network.ts';
import { type Residual, steepestWave, type Wave, WAVES_TRIED } from './waves.ts';

/** The group lasso's weight. */
const PENALTY = 0.15;

/** Settling takes more steps the more tuples are unseen, and reaches its most at this share of them. */
const SETTLING = { steps: 120, unseenShare: 0.2, work: 3e8 };

const MOST_WAVES = 48;

/** A new wave is chosen on this many tuples at most: those with the most to correct. */
const MOST_RESIDUALS = 256;

/** The first start is nearly blank. Later ones are random enough to break a hidden state's symmetry. */
function startOf(attempt: number): Start {
  const width = 16;
  if (attempt === 0) return { width, spread: 0.05, waves: 0 };
  const waves = attempt % 2 === 1 ? 0 : 2 + (attempt % 8);
  return { width, spread: [1, 2, 0.3][attempt % 3], waves };
}

/** A threshold or two needs no more, and is learnt in as few steps. */
const SMALL_START: Start = { width: 4, spread: 1, waves: 0 };

function studentFrom(start: Start, problem: Problem, random: Random): Student<WaveNetwork> {
  return new Student(problem, PENALTY, (hole, scoreCount) => {
    const { layers, observed } = problem.executable.ir.holes[hole];
    const ranges = rangesOf(problem.probed[hole].tuples, observed.length);
    return new WaveNetwork(layers, ranges, scoreCount, random, start);
  });
}

export const WAVE_RECIPE: Recipe = {
  holdsBack: true,
  settling: (_, unseenShare) => ({
    steps: SETTLING.steps * Math.min(1, unseenShare / SETTLING.unseenShare),
    work: SETTLING.work,
  }),
  beginSmall: (problem, random) => studentFrom(SMALL_START, problem, random),
  begin(problem, random, attempt) {
    const student = studentFrom(startOf(attempt), problem, random);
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
