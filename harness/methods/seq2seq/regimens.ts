// What the experiments give seq2seq: its examples and its settings. All were chosen on seeds from
// 1000 up, which no experiment uses.
import { add } from '../../tasks/add.ts';
import { sort } from '../../tasks/sort.ts';
import type { Regimen } from '../regimen.ts';
import type { Seq2seqSettings } from './seq2seq.ts';

const LONG = [2, 3, 4, 5, 6, 7, 8];

const SORT_SHORT: Regimen<Seq2seqSettings> = {
  task: 'sort',
  training: sort.train,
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

const SORT_BRIEF: Regimen<Seq2seqSettings> = {
  task: 'sort',
  only: 'quick',
  training: { examples: 4096, lengths: LONG },
  ladder: [64, 256, 1024, 4096],
  settings: { ...SORT_SHORT.settings, steps: 1500, rate: 0.03 },
};

const SORT_LONG: Regimen<Seq2seqSettings> = {
  task: 'sort',
  only: 'full',
  training: { examples: 16_384, lengths: LONG },
  ladder: [256, 1024, 4096, 16_384],
  settings: { ...SORT_SHORT.settings, units: 48, steps: 2500, rate: 0.04, tolerance: 0.00005 },
};

const ADD_SHORT: Regimen<Seq2seqSettings> = {
  task: 'add',
  training: add.train,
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

const ADD_LONG: Regimen<Seq2seqSettings> = {
  task: 'add',
  training: { examples: 262_144, lengths: LONG },
  only: 'full',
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

const ALIGNED_SHORT: Regimen<Seq2seqSettings> = {
  ...ADD_SHORT,
  settings: { ...ADD_SHORT.settings, layout: 'aligned', units: 16, tolerance: 0.03 },
};

const ALIGNED_LONG: Regimen<Seq2seqSettings> = {
  task: 'add',
  training: { examples: 4096, lengths: LONG },
  ladder: [64, 256, 1024, 4096],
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

export const SEQ2SEQ_REGIMENS = [
  SORT_SHORT,
  SORT_BRIEF,
  SORT_LONG,
  ADD_SHORT,
  ADD_LONG,
  ALIGNED_SHORT,
  ALIGNED_LONG,
];
