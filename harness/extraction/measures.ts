// Each reduces a trial to one number.
import { greatest, mean } from 'd3-array';
import type { Claim } from '../claims/claim.ts';
import { asNumber, asShare, exactly, type Format } from '../measures/bounds.ts';
import { fitExponent, fitLine, type Point } from '../measures/fits.ts';
import { beside, finishedIn, sizeOf, type Trial } from './trial.ts';

type Measure = Claim<Trial>['measure'];

/** A curve of three parameters passes through any three points. */
const FEWEST_POINTS = 4;

/** A trial of which `of` can say nothing has no reading. */
function measure(
  name: string,
  format: Format,
  of: (trial: Trial, trials: readonly Trial[]) => number | undefined,
): Measure {
  return {
    name,
    format,
    read: (trials) =>
      trials.flatMap((trial) => {
        const value = of(trial, trials);
        const { method, seed } = trial;
        return value === undefined ? [] : { method, seed, value: exactly(value) };
      }),
  };
}

function memoryFit(name: string, fit: (points: Point[]) => number): Measure {
  return measure(name, asNumber, (trial) => {
    const points = finishedIn(trial).map((run): Point => [sizeOf(run), run.peak - run.idle]);
    return points.length < FEWEST_POINTS ? undefined : fit(points);
  });
}

export const GROWTH = memoryFit("memory's exponent", fitExponent);

export const BYTES_AN_ITEM = memoryFit('bytes an item', (points) =>
  Math.round(1024 * fitLine(points).slope),
);

export const SLOWDOWN = measure(
  'time on its largest input, divided by that of hand-written,',
  asNumber,
  (trial, trials) => {
    const pair = greatest(beside(trial, 'hand-written', trials), ([own]) => sizeOf(own));
    return pair && Number((pair[0].seconds / pair[1].seconds).toPrecision(2));
  },
);

export const AGREEMENT = measure(
  "the share of its outputs that are hand-written's",
  asShare,
  (trial, trials) =>
    mean(beside(trial, 'hand-written', trials), ([own, other]) =>
      Number(own.outputHash === other.outputHash),
    ),
);

export const EXPOSURES = measure(
  'the number of inputs on which faulty differs from it',
  asNumber,
  (trial, trials) =>
    beside(trial, 'faulty', trials).filter(([own, other]) => own.outputHash !== other.outputHash)
      .length,
);

export const COMPLAINTS = measure(
  "the number of flake8's complaints",
  asNumber,
  ({ complaints }) => complaints,
);
