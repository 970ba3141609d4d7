// A measure reduces runs to one number for each series and seed. Charts and claims both read these.
import { greatest as greatestBy, least as leastBy } from 'd3-array';
import {
  type Bounds,
  type Format,
  greatest,
  knownEnd,
  least,
  median,
  printSpread,
} from './bounds.ts';
import { bySeries, nameOf, type Run, type Series, trainedAt } from './runs.ts';

export interface Reading extends Series, Partial<Pick<Run, 'lengths'>> {
  readonly seed: number;
  readonly value: Bounds;
  /** The test length, if it is of one test. */
  readonly at?: number;
}

export interface Measure<From = Run, To = Reading> {
  /** As the subject of a sentence. */
  readonly name: string;
  readonly format: Format;
  /** Whether less is better. */
  readonly isCost?: boolean;
  read(samples: readonly From[]): To[];
}

export function bestOf({ isCost }: Pick<Measure, 'isCost'>, values: Bounds[]): Bounds {
  return (isCost ? least : greatest)(values);
}

/** The item whose median is the best. */
export function strongest<Item>(
  { isCost }: Pick<Measure, 'isCost'>,
  items: readonly Item[],
  valuesOf: (item: Item) => Bounds[],
): Item | undefined {
  return (isCost ? leastBy : greatestBy)(items, (item) => knownEnd(median(valuesOf(item))));
}

export function readingOf(run: Run, value: Bounds): Reading {
  const { method, layout, task, trainingLength, lengths, seed } = run;
  return { method, layout, task, trainingLength, lengths, seed, value };
}

/** A line for each series: the median, the range over seeds, and how many of its runs converged. */
export function describeSeries(measure: Measure, runs: readonly Run[]): string[] {
  return bySeries(runs).map((series) => {
    const [first] = series;
    const values = measure.read(series).map(({ value }) => value);
    const converged = series.filter((run) => run.converged).length;
    return [
      `${nameOf(first)} on ${first.task}, trained at ${trainedAt(first)}:`,
      `${measure.name} is ${printSpread(values, measure.format)};`,
      `${converged} of ${series.length} trainings converged`,
    ].join(' ');
  });
}
