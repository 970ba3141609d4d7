// The paper's measure of generalization (section 3.1):
//
//   Gen = the longest length that passes / the longest length seen in training
//
// A length counts only if every shorter one that was tested passes too, so Gen is 0 when the
// shortest fails. When none fails, the limit lies beyond the tests and Gen is a lower bound.
import type { Measure } from './experiment.ts';
import { isPeerOf, type JobResult } from './job.ts';

export const PASSING_ACCURACY = 0.95;

export interface Gen {
  readonly gen: number;
  readonly isLowerBound: boolean;
}

/** How one method did on one task. */
export interface GenSummary {
  readonly method: string;
  readonly task: string;
  /** Of two middle seeds it is the lower, so that it is always some seed's own result. */
  readonly median: Gen;
  readonly seeds: readonly (Gen & { readonly seed: number })[];
}

export function genOf({ training, tests }: JobResult): Gen {
  const failed = tests.filter(({ accuracy }) => accuracy < PASSING_ACCURACY);
  const firstFailure = Math.min(...failed.map(({ length }) => length));
  const passed = tests.map(({ length }) => length).filter((length) => length < firstFailure);
  return { gen: Math.max(0, ...passed) / training.length, isLowerBound: failed.length === 0 };
}

export function printGen({ gen, isLowerBound }: Gen): string {
  return isLowerBound ? `≥ ${gen}` : `${gen}`;
}

export function summariseGen(results: readonly JobResult[]): GenSummary[] {
  const firsts = results.filter((result) => result === results.find(isPeerOf(result)));
  return firsts.map(({ method, task }) => {
    const peers = results.filter(isPeerOf({ method, task }));
    const ascending = peers.map(genOf).sort((left, right) => left.gen - right.gen);
    return {
      method,
      task,
      median: ascending[Math.floor((ascending.length - 1) / 2)],
      seeds: peers.map((result) => ({ seed: result.seed, ...genOf(result) })),
    };
  });
}

export const generalization: Measure = {
  rows(result) {
    const { method, task, seed, training, tests } = result;
    const { gen, isLowerBound } = genOf(result);
    return tests.map(({ length, accuracy }) => ({
      method,
      task,
      seed,
      training_length: training.length,
      training_accuracy: training.accuracy,
      length,
      accuracy,
      gen,
      gen_is_lower_bound: isLowerBound,
    }));
  },
  summarise(results) {
    const summary = summariseGen(results);
    const lines = summary.map(
      ({ method, task, median, seeds }) =>
        `${method} on ${task}: median Gen ${printGen(median)} (by seed: ${seeds.map(printGen).join(', ')})`,
    );
    if (results.some((result) => genOf(result).isLowerBound)) {
      lines.push('≥ marks a lower bound: no tested length failed');
    }
    return { summary, lines };
  },
};
