// Which stored jobs to run again, and how close the new results must come.
import { extent, groups, zip } from 'd3-array';
import { Random } from '../../kernel/index.ts';
import { expectedSeconds } from '../experiments/costs.ts';
import { identityOf } from '../jobs/cache.ts';
import { describeJob, type Job, type JobResult } from '../jobs/job.ts';
import { methodOf } from '../jobs/perform.ts';
import type { Failed, Finished } from '../jobs/run-jobs.ts';
import { asShare } from '../measures/bounds.ts';
import type { StoredJob } from './stored.ts';

/** The seconds of one core that a sample may take, and the most that one job of it may. */
const SAMPLE_SECONDS = { all: 240, each: 80 };

/** For a baseline's accuracies. */
const TOLERANCE = 0.1;

/** The methods take turns, so that the many cheap jobs of one do not crowd out another. */
export function sampleOf(jobs: readonly Job[], seed: number): Job[] {
  const affordable = jobs.filter((job) => expectedSeconds(job) <= SAMPLE_SECONDS.each);
  const methods = groups(new Random(seed).shuffled(affordable), ({ method }) => method);
  let left = SAMPLE_SECONDS.all;
  return methods
    .flatMap(([, own]) => own.map((job, turn) => ({ job, turn })))
    .sort((first, second) => first.turn - second.turn)
    .flatMap(({ job }) => {
      if (expectedSeconds(job) > left) return [];
      left -= expectedSeconds(job);
      return job;
    });
}

function accuraciesOf(result: JobResult): number[] {
  return result.flatMap(({ trainingAccuracy, accuracies }) => [trainingAccuracy, ...accuracies]);
}

function isNear(accuracy: number, others: readonly number[]): boolean {
  const [low = Infinity, high = -Infinity] = extent(others);
  return Math.max(low - accuracy, accuracy - high) <= TOLERANCE + 1e-9;
}

/**
 * Another backend rounds differently, and training magnifies that until it is as large as the
 * difference between seeds. So the two may lie further apart, if both are like the other seeds.
 */
function strays(
  { job, result }: Finished,
  before: StoredJob,
  stored: readonly StoredJob[],
): string[] {
  const isPeer = (other: StoredJob): boolean =>
    other !== before && identityOf({ ...other.job, seed: job.seed }) === identityOf(job);
  const peers = stored.filter(isPeer).map((peer) => accuraciesOf(peer.result));
  const places = [
    'its training set',
    ...job.tests.map(({ lengths }) => `length ${lengths.join()}`),
  ];
  return zip(accuraciesOf(result), accuraciesOf(before.result)).flatMap(([now, then], index) => {
    const others = peers.map((accuracies) => accuracies[index]);
    if (isNear(now, [then]) || (isNear(now, others) && isNear(then, others))) return [];
    return `is ${asShare(now)} right on ${places[index % places.length]}, and ${asShare(then)} is stored`;
  });
}

function changes({ result }: Finished, before: JobResult): string[] {
  const [now, then] = [result, before].map((each) => each.map((one) => JSON.stringify(one)));
  const index = (now.length > then.length ? now : then).findIndex((_, at) => now[at] !== then[at]);
  if (index < 0) return [];
  return [`gives ${now.at(index) ?? 'nothing'}, and ${then.at(index) ?? 'nothing'} is stored`];
}

/** One sentence for each way in which a job that was run again differs from the stored one. */
export function disagreementsOf(again: Finished | Failed, stored: readonly StoredJob[]): string[] {
  const name = describeJob(again.job);
  if ('failure' in again) return [`${name} failed: ${again.failure}`];
  const before = stored.find(({ job }) => identityOf(job) === identityOf(again.job))!;
  if (again.dataHash !== before.dataHash) return [`${name} now draws other examples`];
  const found = methodOf(again.job).usesTensorFlow
    ? strays(again, before, stored)
    : changes(again, before.result);
  return found.map((difference) => `${name} ${difference}`);
}
