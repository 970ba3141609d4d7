// Where a new wave should start. Gradient descent finds a frequency only from nearby, so many are
// tried first, and the one along which the loss falls most steeply is taken.
import { phaseOf, type WaveEncoder } from '../../dvm/model/encoders.ts';
import { zeros } from '../../dvm/model/network.ts';
import type { Random } from '../random.ts';

/** The loss's slopes by the first layer's outputs, at one observed tuple. */
export interface Residual {
  readonly tuple: readonly number[];
  readonly slopes: readonly number[];
}

export interface Wave {
  readonly frequencies: number[];
  /** About how much one step of Newton's method on its weights would lower the loss. */
  readonly gain: number;
}

const CANDIDATES = 256;
const [FINALISTS, REFINEMENTS] = [4, 24];
export const WAVES_TRIED = CANDIDATES + FINALISTS * REFINEMENTS;

/** On integers, what repeats has a whole period, and tends to weigh its values by small numbers. */
function drawFrequencies({ scales }: WaveEncoder, random: Random): number[] {
  const kind = random.below(4);
  if (kind === 0) return scales.map(() => random.around(Math.PI));
  if (kind === 1) return scales.map((scale) => random.around(Math.min(Math.PI, 3 * scale)));
  const period = 2 + random.below(Math.min(31, 1 + 2 / Math.min(...scales)));
  const multiple = (): number => (kind === 2 ? random.below(3) - 1 : random.below(period));
  return scales.map(() => (2 * Math.PI * multiple()) / period);
}

export function steepestWave(
  encoder: WaveEncoder,
  residuals: readonly Residual[],
  random: Random,
): Wave {
  const width = residuals[0].slopes.length;
  const [cosines, sines] = [zeros(width), zeros(width)];
  // For a softmax, the curvature is about the sum of the slopes' sizes.
  let curvature = 1e-12;
  for (const { slopes } of residuals) {
    for (const slope of slopes) curvature += Math.abs(slope) / width;
  }

  function judge(frequencies: number[]): Wave {
    cosines.fill(0);
    sines.fill(0);
    for (let row = 0; row < residuals.length; row++) {
      const { tuple, slopes } = residuals[row];
      const phase = phaseOf(frequencies, encoder.centres, tuple);
      const cosine = Math.cos(phase);
      const sine = Math.sin(phase);
      for (let unit = 0; unit < width; unit++) {
        cosines[unit] += slopes[unit] * cosine;
        sines[unit] += slopes[unit] * sine;
      }
    }
    let steepness = 0;
    for (let unit = 0; unit < width; unit++) steepness += cosines[unit] ** 2 + sines[unit] ** 2;
    return { frequencies, gain: steepness / curvature };
  }

  function refine(start: Wave): Wave {
    let best = start;
    for (let turn = 0; turn < REFINEMENTS; turn++) {
      const reach = 0.9 ** turn;
      const near = judge(
        best.frequencies.map((value, at) => value + random.around(reach * encoder.scales[at])),
      );
      if (near.gain > best.gain) best = near;
    }
    return best;
  }

  const byGain = (first: Wave, second: Wave): number => second.gain - first.gain;
  const candidates = Array.from({ length: CANDIDATES }, () =>
    judge(drawFrequencies(encoder, random)),
  );
  return candidates.sort(byGain).slice(0, FINALISTS).map(refine).sort(byGain)[0];
}
