import type { Experiment } from './experiment.ts';
import { figure8 } from './figure-8.ts';
import { figure9 } from './figure-9.ts';
import { figureB1 } from './figure-b1.ts';
import { figureExtraction } from './figure-extraction.ts';
import { figureLearners } from './figure-learners.ts';
import { figure10, figure11 } from './figures-10-and-11.ts';
import { table2 } from './table-2.ts';

/** What `harness reproduce` can run, in the order of the report. */
export const EXPERIMENTS: readonly Experiment[] = [
  figure8,
  figure9,
  figure10,
  figure11,
  table2,
  figureB1,
  figureLearners,
  figureExtraction,
];
