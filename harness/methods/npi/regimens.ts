// What the experiments train the NPI on, and how, in both profiles. All of it was chosen on seeds
// from 1000 up.
import type { Sample } from '../../tasks/task.ts';
import type { NpiSettings } from './settings.ts';

export interface Regimen {
  readonly training: Sample;
  readonly settings: NpiSettings;
}

export interface Regimens {
  /** The examples that HNCP gets. */
  readonly short: Regimen;
  /** The lengths that suit it. */
  readonly long: Regimen;
  /** The numbers of examples that Figure 9 tries, in place of that of `long`. */
  readonly ladder: readonly number[];
}

/** Longest first, so that even the smallest training set has the longest length. */
const LENGTHS = [8, 7, 6, 5, 4, 3, 2];

// Testing a sort costs as the square of the units, and more of them sort no better.
const SORT: NpiSettings = {
  encoder: 64,
  units: 16,
  decay: 3e-4,
  cellPenalty: 0.05,
  steps: 400,
  rate: 0.03,
  rounds: 3,
  batch: 64,
  loopEvery: 3,
};

const ADD: NpiSettings = {
  encoder: 128,
  units: 32,
  decay: 3e-5,
  cellPenalty: 0.03,
  steps: 750,
  rate: 0.02,
  rounds: 3,
  batch: 160,
  loopEvery: 5,
};

// At length 2 a smaller network fits the traces, and what it lacks is the columns never shown.
const SHORT_ADD: NpiSettings = {
  ...ADD,
  encoder: 96,
  decay: 1e-4,
  steps: 600,
  rate: 0.03,
  batch: 96,
};

export const NPI_REGIMENS: Readonly<Record<'sort' | 'add', Regimens>> = {
  sort: {
    short: { training: { examples: 272, lengths: [2] }, settings: SORT },
    long: { training: { examples: 128, lengths: LENGTHS }, settings: SORT },
    ladder: [2, 8, 32, 128],
  },
  add: {
    short: { training: { examples: 320, lengths: [2] }, settings: SHORT_ADD },
    long: { training: { examples: 1024, lengths: LENGTHS }, settings: ADD },
    ladder: [16, 64, 256, 1024],
  },
};
