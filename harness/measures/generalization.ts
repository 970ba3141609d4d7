// The paper's measure of generalization (section 3.1):
//
//   Gen = the longest length that passes / the longest length seen in training
//
// A length counts only if every shorter one that was tested passes too, so Gen is 0 when the
// shortest fails. When none fails, the limit lies beyond the tests and Gen is a lower bound.
import { PASSING_ACCURACY } from '../jobs/job.ts';
import { asNumber, atLeast, type Bounds, exactly, ratio } from './bounds.ts';
import { type Measure, readingOf } from './measure.ts';
import type { Run } from './runs.ts';

/** The longest length that passes. */
export function reachOf({ tests }: Run): Bounds {
  const failed = tests.filter(({ accuracy }) => accuracy < PASSING_ACCURACY);
  const firstFailure = Math.min(...failed.map(({ length }) => length));
  const passed = tests.map(({ length }) => length).filter((length) => length < firstFailure);
  return (failed.length > 0 ? exactly : atLeast)(Math.max(0, ...passed));
}

export function genOf(run: Run): Bounds {
  return ratio(reachOf(run), exactly(run.trainingLength));
}

export function genColumns({ low, high }: Bounds): { gen: number; gen_is_lower_bound: boolean } {
  return { gen: low, gen_is_lower_bound: low < high };
}

export const GEN: Measure = {
  name: 'Gen',
  format: asNumber,
  read: (runs) => runs.map((run) => readingOf(run, genOf(run))),
};
