// About how long a job takes on one core with the wasm backend. It orders the jobs, starts the
// estimate of the time left, and is what `harness list` adds up.
import type { Job } from '../jobs/job.ts';
import { seriesOf } from '../measures/runs.ts';

/** Seconds, by the longest beginning of "method task length layout" that is here. */
const SECONDS: Readonly<Record<string, number>> = {
  hncp: 0.4,
  'hncp-paper sort': 0.6,
  'hncp-paper add': 3,
  npi: 14,
  'npi sort 2': 5,
  'npi sort 8': 20,
  seq2seq: 4,
  'seq2seq sort 8': 25,
  'seq2seq add 8 encoder-decoder': 400,
};

/** For a job that halves its training set again and again. */
const HALVING_SECONDS = 6;

export function expectedSeconds(job: Job): number {
  if (job.trainings.length > 1) return HALVING_SECONDS;
  const { method, task, trainingLength, layout } = seriesOf(job);
  const words = [method, task, trainingLength, layout];
  return words.map((_, last) => SECONDS[words.slice(0, last + 1).join(' ')]).findLast(Boolean) ?? 1;
}
