// Figure 8: how far beyond its training length a learned program stays right.
import { genChart } from '../figures/gen-chart.ts';
import { hncp } from '../methods/hncp.ts';
import { add } from '../tasks/add.ts';
import { sort } from '../tasks/sort.ts';
import type { Experiment } from './experiment.ts';
import { generalization, genOf } from './generalization.ts';

export const figure8: Experiment = {
  figure: '8',
  title: 'Generalization beyond the training length',
  methods: [hncp],
  tasks: [sort, add],
  seeds: { quick: 3, full: 10 },
  lengths: [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128],
  measure: generalization,
  chart: genChart,
  // All else that the paper says of this figure, ADD included, is about seq2seq and NPI or
  // compares with them.
  claims: [
    {
      statement: 'HNCP sorts lists 32 times as long as those it was trained on',
      section: '3.1',
      method: hncp.name,
      task: sort.name,
      test: 'Gen is at least 32',
      holds: (result) => genOf(result).gen >= 32,
    },
  ],
};
