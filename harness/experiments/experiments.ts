import type { Experiment } from './experiment.ts';
import { figure8 } from './figure-8.ts';

/** What `harness reproduce` can run. */
export const EXPERIMENTS: readonly Experiment[] = [figure8];
