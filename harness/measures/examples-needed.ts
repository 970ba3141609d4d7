// How many examples a method needs to generalize as well as it can (section 3.2). Each seed trains on
// a ladder of sizes. The series' best Gen is the median of the seeds' best, and a seed needs the
// smallest size at which it gets there, as it does at every larger one.
import { range, sort, sum } from 'd3-array';
import {
  asNumber,
  atLeast,
  atMost,
  type Bounds,
  exactly,
  greatest,
  median,
  ratio,
} from './bounds.ts';
import { reachOf } from './generalization.ts';
import { type Measure, type Reading, readingOf } from './measure.ts';
import { bySeed, bySeries, type Run } from './runs.ts';

export type Count = (run: Run) => number;

/** The steps in NPI's trace of one example of length m, as the paper reckons them. */
const TRACE_STEPS: Record<string, (m: number) => number> = {
  sort: (m) => (m * (m - 1)) / 2,
  add: (m) => 10 * m,
};

export const plainCount: Count = ({ examples }) => examples;

function stepsOf(run: Run): ((m: number) => number) | undefined {
  const { method, task = '' } = run.uses ?? run;
  return method === 'npi' && Object.hasOwn(TRACE_STEPS, task) ? TRACE_STEPS[task] : undefined;
}

export const countsSteps = (run: Run): boolean => stepsOf(run) !== undefined;

/** The paper counts the steps of NPI's traces, and the other methods' examples. */
export const paperCount: Count = (run) => {
  const { examples, lengths } = run;
  const steps = stepsOf(run);
  return steps ? sum(range(examples), (index) => steps(lengths[index % lengths.length])) : examples;
};

/** The longest length up to which the typical seed is right, at its best size. */
export function bestReach(series: readonly Run[]): Bounds {
  return median(bySeed(series).map((ladder) => greatest(ladder.map(reachOf))));
}

export function bestGen(series: readonly Run[]): Bounds {
  return ratio(bestReach(series), exactly(series[0].trainingLength));
}

/** The ladder's ends say only that the need lies at them or beyond. */
export function needOf(
  ladder: readonly Run[],
  suffices: (run: Run) => boolean,
  count: Count,
): Bounds {
  const rungs = sort(ladder, plainCount);
  const first = rungs.findLastIndex((run) => !suffices(run)) + 1;
  if (first === rungs.length) return atLeast(count(rungs[first - 1]));
  return (first === 0 ? atMost : exactly)(count(rungs[first]));
}

/** Whether the largest size of its ladder sufficed. */
export const hasSucceeded = ({ value }: Reading): boolean => value.high < Infinity;

function needed(name: string, count: Count): Measure {
  return {
    name,
    format: asNumber,
    isCost: true,
    read: (runs) =>
      bySeries(runs).flatMap((series) => {
        const best = bestReach(series).low;
        const suffices = (run: Run): boolean => best > 0 && reachOf(run).low >= best;
        return bySeed(series).map((ladder) =>
          readingOf(ladder[0], needOf(ladder, suffices, count)),
        );
      }),
  };
}

export const EXAMPLES_NEEDED = needed('examples needed', plainCount);
export const SAMPLES_NEEDED = needed('samples needed', paperCount);
