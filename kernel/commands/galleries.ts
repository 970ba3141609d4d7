// What a network over pictures has learned, told by examples: for each outcome, some of what it gives that outcome.
import { range, sum } from 'd3-array';
import { indented } from '../core/text/lines.ts';
import { counted, grouped, percent } from '../diagnostics/diagnostics.ts';
import type { BoundExample } from '../dvm/binding.ts';
import { ExactEngine } from '../dvm/exact/engine.ts';
import { type AnyFilling, type Model, valuesOf } from '../dvm/model/model.ts';
import { putToWork } from '../dvm/model/policy.ts';
import type { Perceiver } from '../dvm/perception/perception.ts';
import {
  describeOutcome,
  describeSight,
  isPicture,
  type Sight,
  type Sighting,
  sightingsIn,
} from '../dvm/perception/sightings.ts';
import type { DecisionSite, Executable } from '../dvm/steps.ts';
import { costOf } from '../learning/perception/design.ts';
import { Random } from '../learning/random.ts';

/** What a hole observed at one asking. */
export interface Exhibit {
  readonly values: readonly (Sight | number)[];
  readonly sureness: number;
}

export interface GalleryRow {
  readonly outcome: string;
  readonly count: number;
  readonly typical: readonly Exhibit[];
  readonly leastSure: readonly Exhibit[];
}

export interface Gallery {
  /** Which examples the counts are of. */
  readonly caption: string;
  readonly rows: readonly GalleryRow[];
  /** The outcomes that have no row. */
  readonly omitted: number;
}

/** Examples are drawn until there are so many questions, or they took so many multiplications: about two seconds. */
const ENOUGH = { questions: 2000, work: 2e9 };

/** The exhibits in a row are as many as have these numbers of values, but at least one. */
const MOST = { typical: 8, leastSure: 4, rows: 40 };

export function looksAtPictures({ hole }: DecisionSite, filling: AnyFilling): filling is Perceiver {
  return filling.kind === 'perceiver' && hole.shapes!.some(isPicture);
}

type Asking = Sighting & Pick<Sight, 'data'>;

function exhibitOf({ site: { hole }, data, observed, sureness }: Asking): Exhibit {
  const values = valuesOf(hole, observed).map((value, at) =>
    hole.types![at] === 'float' ? { data, address: value, shape: hole.shapes![at] } : value,
  );
  return { values, sureness };
}

function rowOf(site: DecisionSite, outcome: number, askings: readonly Asking[]): GalleryRow {
  const own = askings
    .filter((each) => each.outcome === outcome)
    .sort((first, second) => first.sureness - second.sureness);
  const fitting = (most: number): number => Math.ceil(most / site.hole.observed.length);
  const unsure = Math.min(fitting(MOST.leastSure), Math.floor(own.length / 2));
  // The surest of all would look alike, so these are spread over the surer half.
  const surer = own.slice(Math.floor(own.length / 2)).reverse();
  const shown = Math.min(fitting(MOST.typical), surer.length);
  return {
    outcome: describeOutcome(site, outcome),
    count: own.length,
    typical: range(shown).map((at) => exhibitOf(surer[Math.floor((at * surer.length) / shown)])),
    leastSure: own.slice(0, unsure).map(exhibitOf),
  };
}

/** For each decision, if it is a network's and looks at pictures. */
export function galleriesOf(
  executable: Executable,
  model: Model,
  examples: readonly BoundExample[],
  checkpoint?: () => void,
): (Gallery | undefined)[] {
  const { decisions } = executable;
  if (!decisions.some((site, at) => looksAtPictures(site, model.fillings[at]))) return [];
  const costs = model.fillings.map((each) => (each.kind === 'perceiver' ? costOf(each) : 0));
  const [engine, atWork] = [
    new ExactEngine(executable, { checkpoint }),
    putToWork(executable, model),
  ];
  const askings: Asking[] = [];
  let [drawn, work] = [0, 0];
  // Examples often come sorted by their outputs.
  for (const example of new Random(1).shuffled(examples)) {
    if (askings.length >= ENOUGH.questions || work >= ENOUGH.work) break;
    const sightings = sightingsIn(example, engine, atWork, checkpoint);
    for (const sighting of sightings) askings.push({ ...sighting, data: example.data! });
    work += sum(sightings, ({ site }) => costs[decisions.indexOf(site)]);
    drawn++;
  }
  const all = counted(examples.length, 'example');
  const source = drawn < examples.length ? `${grouped(drawn)} of the ${all}` : all;
  return decisions.map((site, at) => {
    const filling = model.fillings[at];
    if (!looksAtPictures(site, filling)) return undefined;
    const own = askings.filter((each) => each.site === site);
    const rows = filling.outcomes.map((outcome) => rowOf(site, outcome, own));
    const commonest = rows
      .toSorted((first, second) => second.count - first.count)
      .slice(0, MOST.rows);
    return {
      caption: `Its ${counted(own.length, 'answer')} about ${site.hole.observed.join(', ')} in ${source}`,
      rows: rows.filter((row) => commonest.includes(row)),
      omitted: rows.length - commonest.length,
    };
  });
}

export function describeValue(value: Sight | number): string {
  return typeof value === 'number' ? `${value}` : describeSight(value);
}

export function describeOmitted({ omitted }: Gallery): string[] {
  return omitted > 0 ? [`and ${counted(omitted, 'rarer outcome')}`] : [];
}

/** With the first exhibit of each kind. */
export function printGallery(gallery: Gallery): string[] {
  const printFirst = (kind: string, exhibits: readonly Exhibit[]): string[] =>
    exhibits
      .slice(0, 1)
      .map(
        ({ values, sureness }) =>
          `${kind} ${values.map(describeValue).join(', ')} (${percent(sureness)})`,
      );
  const rows = gallery.rows.map(({ outcome, count, typical, leastSure }) =>
    [
      `${outcome}: ${counted(count, 'time')}`,
      ...printFirst('surest of', typical),
      ...printFirst('least sure of', leastSure),
    ].join('; '),
  );
  return indented([`${gallery.caption}:`, ...indented([...rows, ...describeOmitted(gallery)])]);
}

export function galleryToJson({ rows }: Gallery): object[] {
  const toJson = ({ values, sureness }: Exhibit): object => ({
    observed: values.map(describeValue),
    probability: sureness,
  });
  return rows.map((row) => ({
    ...row,
    typical: row.typical.map(toJson),
    leastSure: row.leastSure.map(toJson),
  }));
}
