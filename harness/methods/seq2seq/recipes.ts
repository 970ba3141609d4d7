// What the experiments give seq2seq: its examples and its settings. All were chosen on seeds from
// 1000 up, which no experiment uses.
import type { Sample } from '../../tasks/task.ts';
import type { Seq2seqSettings } from './seq2seq.ts';

export interface Recipe {
  readonly task: 'sort' | 'add';
  readonly sample: Sample;
  readonly settings: Seq2seqSettings;
}

export interface Recipes {
  /** On the examples of length 2 that HNCP learns from. */
  readonly short: Recipe;
  /** On lengths 2 to 8, if the profile has the time. */
  readonly long?: Recipe;
}

export type Variant = 'sort' | 'addEncoderDecoder' | 'addAligned';

const LONG = [2, 3, 4, 5, 6, 7, 8];

const SORT_SHORT: Recipe = {
  task: 'sort',
  sample: { examples: 272, lengths: [2] },
  settings: {
    layout: 'encoder-decoder',
    encoding: 'both',
    units: 64,
    batch: 64,
    steps: 400,
    rate: 0.02,
    tolerance: 0.001,
  },
};

const SORT_LONG: Recipe = {
  task: 'sort',
  sample: { examples: 4096, lengths: LONG },
  settings: { ...SORT_SHORT.settings, steps: 1500, rate: 0.03 },
};

const ADD_SHORT: Recipe = {
  task: 'add',
  sample: { examples: 320, lengths: [2] },
  settings: {
    layout: 'encoder-decoder',
    encoding: 'number',
    units: 24,
    batch: 64,
    steps: 1500,
    rate: 0.06,
    tolerance: 0.01,
  },
};

const ADD_LONG: Recipe = {
  task: 'add',
  sample: { examples: 262_144, lengths: LONG },
  settings: {
    layout: 'encoder-decoder',
    encoding: 'both',
    units: 128,
    batch: 128,
    steps: 6000,
    rate: 0.02,
    tolerance: 0.0005,
  },
};

const ALIGNED_SHORT: Recipe = {
  ...ADD_SHORT,
  settings: { ...ADD_SHORT.settings, layout: 'aligned', units: 16, tolerance: 0.03 },
};

const ALIGNED_LONG: Recipe = {
  task: 'add',
  sample: { examples: 4096, lengths: LONG },
  settings: {
    layout: 'aligned',
    encoding: 'one-hot',
    units: 32,
    batch: 64,
    steps: 1500,
    rate: 0.04,
    tolerance: 0.002,
  },
};

const FULL = {
  sort: { short: SORT_SHORT, long: SORT_LONG },
  addEncoderDecoder: { short: ADD_SHORT, long: ADD_LONG },
  addAligned: { short: ALIGNED_SHORT, long: ALIGNED_LONG },
};

export const SEQ2SEQ_RECIPES: Record<'quick' | 'full', Record<Variant, Recipes>> = {
  // Long sums through an encoder take minutes to learn.
  quick: { ...FULL, addEncoderDecoder: { short: ADD_SHORT } },
  full: FULL,
};

/** For Figure 9: numbers of examples to put in the long recipe, from too few up to its own. */
export const SEQ2SEQ_LADDERS = {
  sort: [64, 256, 1024, 4096],
  addAligned: [64, 256, 1024, 4096],
} as const;
