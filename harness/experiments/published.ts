// Published numbers in a chart that has a row for each series.
import { isOf, type Published } from '../claims/claim.ts';
import type { SpreadRow } from '../figures/spread-chart.ts';
import { asNumber, exactly } from '../measures/bounds.ts';
import type { Run, Series } from '../measures/runs.ts';

/** The number that is marked on this series' row, if any. */
export function markOn(series: Series, numbers: readonly Published[]): number | undefined {
  return numbers.find(({ task, beside }) => task === series.task && beside && isOf(beside, series))
    ?.value;
}

/** The numbers for these runs' tasks that stand beside none of them. */
export function unmatched(runs: readonly Run[], numbers: readonly Published[]): Published[] {
  return numbers.filter(({ task, beside }) => {
    const own = runs.filter((run) => run.task === task);
    return own.length > 0 && !(beside && own.some((run) => isOf(beside, run)));
  });
}

export function publishedRows(runs: readonly Run[], numbers: readonly Published[]): SpreadRow[] {
  return unmatched(runs, numbers).map(({ name, task, value }) => ({
    label: `${name} (published)`,
    text: [asNumber(value)],
    readings: [
      { method: name, layout: '', task, trainingLength: 0, seed: 0, value: exactly(value) },
    ],
  }));
}
