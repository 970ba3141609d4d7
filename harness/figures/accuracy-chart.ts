// Accuracy against test length or training examples. Where each method has one curve, a task's methods share
// a plot. Otherwise each has its own panel, and each task its own row of panels.
import { extent, groups, min, sort, ticks, tickStep } from 'd3-array';
import type { TopLevelSpec } from 'vega-lite';
import type { LayerSpec, UnitSpec } from 'vega-lite/types_unstable/spec/index.js';
import { exactly, median } from '../measures/bounds.ts';
import { COLOURS, coloursOf, INK, SCHEMA, STYLE } from './style.ts';

export interface Curve {
  readonly task: string;
  readonly method: string;
  /** What tells it from the method's other curves. */
  readonly training: string;
  /** Each has an accuracy for each seed. */
  readonly points: readonly { readonly at: number; readonly accuracies: readonly number[] }[];
}

/** A published accuracy, which each of its task's panels shows. */
export interface Mark {
  readonly name: string;
  readonly task: string;
  readonly at: number;
  readonly accuracy: number;
}

const AXES = { length: 'Test length', examples: 'Training examples' };
type Field = keyof typeof AXES;

const LINE_COLOURS = [4, 1, 2, 3, 5, 0].map((index) => COLOURS[index]);
const SHAPES = ['circle', 'square', 'triangle-up', 'cross', 'triangle-down', 'triangle-right'];
const MARK_SHAPES = [
  'diamond',
  'triangle-down',
  'triangle-left',
  'cross',
  'triangle-right',
  'square',
];

/** What all plots of a chart share. */
interface Frame {
  readonly field: Field;
  /** What the legend tells apart, besides the published numbers. */
  readonly key: 'method' | 'training';
  readonly domain: string[];
  readonly colours: string[];
  readonly shapes: string[];
  /** Where the axis of accuracy starts. */
  readonly floor: number;
  /** The place on the other axis that a dashed line marks. */
  readonly marked?: number;
}

const distinct = <Item>(items: readonly Item[]): Item[] => [...new Set(items)];

function inTurn(names: readonly string[], choices: readonly string[]): string[] {
  return names.map((_, at) => choices[at % choices.length]);
}

/** Accuracies that all lie in the upper half could not be told apart on an axis from 0. */
function floorOf(accuracies: readonly number[]): number {
  const least = min(accuracies) ?? 0;
  if (least <= 0.5 || least === 1) return 0;
  const step = tickStep(least, 1, 4);
  return Math.floor(least / step) * step;
}

/** At most so many labels fit on an axis. */
const MOST_LABELS = 8;

/** The places that get a label: the marked one or the last, and from there outwards all that have room. */
function labelled(places: readonly number[], marked = Math.max(...places)): number[] {
  const apart = (one: number, other: number): number => Math.abs(Math.log(one / other));
  const room = apart(Math.max(...places), Math.min(...places)) / MOST_LABELS;
  const kept: number[] = [];
  for (const place of sort(new Set(places), (each) => apart(each, marked))) {
    if (kept.every((other) => apart(place, other) >= room)) kept.push(place);
  }
  return sort(kept);
}

function frameOf(field: Field, curves: readonly Curve[], marks: readonly Mark[]): Frame {
  const methods = distinct(curves.map(({ method }) => method));
  const pairs = distinct(curves.map(({ task, method }) => JSON.stringify([task, method])));
  const isShared = pairs.length === curves.length && methods.length <= COLOURS.length;
  const trainings = distinct(curves.map(({ training }) => training));
  const own = isShared
    ? methods
    : trainings.sort(new Intl.Collator('en', { numeric: true }).compare);
  const published = distinct(marks.map(({ name }) => name));
  return {
    field,
    key: isShared ? 'method' : 'training',
    domain: [...own, ...published],
    colours: [
      ...(isShared ? coloursOf(own) : inTurn(own, LINE_COLOURS)),
      ...published.map(() => INK),
    ],
    shapes: [...inTurn(own, SHAPES), ...inTurn(published, MARK_SHAPES)],
    floor: floorOf([
      ...curves.flatMap(({ points }) => points.flatMap(({ accuracies }) => accuracies)),
      ...marks.map(({ accuracy }) => accuracy),
    ]),
  };
}

function valuesOf(field: Field, curves: readonly Curve[]): object[] {
  return curves.flatMap(({ method, training, points }) =>
    points.map(({ at, accuracies }) => {
      const [low, high] = extent(accuracies);
      const accuracy = median(accuracies.map(exactly)).low;
      return { method, training, [field]: at, accuracy, low, high };
    }),
  );
}

function plotOf(frame: Frame, curves: readonly Curve[], marks: readonly Mark[]): LayerSpec<string> {
  const { field, key, domain, colours, shapes, floor, marked } = frame;
  const tested = [...curves.flatMap(({ points }) => points), ...marks].map(({ at }) => at);
  // Vega-Lite 5 joins the legends of colour and shape only if both scales are given one domain.
  const series = { field: key, type: 'nominal' as const, title: null };
  const y = {
    type: 'quantitative' as const,
    title: 'Outputs wholly right',
    scale: { domain: [floor, 1], padding: 5, nice: false, zero: false },
    axis: { format: '.2~%', values: floor > 0 ? ticks(floor, 1, 4) : [0, 0.25, 0.5, 0.75, 1] },
  };
  const accuracy = { y: { field: 'accuracy', ...y } };
  const points = (size: number, strokeWidth: number): UnitSpec<string> => ({
    mark: { type: 'point', size, strokeWidth, opacity: 1 },
    encoding: { ...accuracy, shape: { ...series, scale: { domain, range: shapes } } },
  });
  const published = {
    data: {
      values: marks.map((mark) => ({
        [key]: mark.name,
        [field]: mark.at,
        accuracy: mark.accuracy,
      })),
    },
    layer: [
      { mark: { type: 'line' as const, strokeWidth: 0.6, strokeDash: [2, 2] }, encoding: accuracy },
      points(32, 0.8),
    ],
  };
  const marking: UnitSpec<string> = {
    transform: [
      { aggregate: [{ op: 'count', as: 'count' }] },
      { calculate: `${marked}`, as: field },
    ],
    mark: { type: 'rule', strokeDash: [4, 3] },
    encoding: { color: { value: INK } },
  };
  return {
    ...(key === 'method' || marks.length > 0
      ? { width: 300, height: 190 }
      : { width: 190, height: 120 }),
    encoding: {
      x: {
        field,
        type: 'quantitative',
        title: AXES[field],
        scale: { type: 'log', base: 2, nice: false, padding: 6 },
        axis: {
          values: labelled(tested, marked),
          format: ',d',
          labelOverlap: 'greedy',
          labelSeparation: 5,
        },
      },
      color: { ...series, scale: { domain, range: colours }, legend: { symbolOpacity: 1 } },
    },
    layer: [
      ...(marked ? [marking] : []),
      ...(marks.length > 0 ? [published] : []),
      {
        mark: { type: 'area', opacity: 0.18 },
        encoding: { y: { field: 'low', ...y }, y2: { field: 'high' } },
      },
      { mark: { type: 'line', strokeWidth: 1.5 }, encoding: accuracy },
      points(40, 1.4),
    ],
  };
}

function viewOf(
  frame: Frame,
  task: string,
  curves: readonly Curve[],
  marks: readonly Mark[],
  isAlone: boolean,
): object {
  const data = { values: valuesOf(frame.field, curves) };
  const plot = plotOf(frame, curves, marks);
  const title = { text: task, fontSize: 12, offset: 4 };
  if (frame.key === 'method') {
    const isAlike = curves.every(({ training }) => training === curves[0].training);
    const subtitle = isAlike
      ? curves[0].training
      : curves.map(({ method, training }) => `${method}: ${training.toLowerCase()}`);
    return { data, ...plot, title: { ...title, subtitle } };
  }
  const methods = distinct(curves.map(({ method }) => method));
  return {
    data,
    facet: { field: 'method', sort: methods, title: null },
    columns: methods.length === 4 ? 2 : Math.min(3, methods.length),
    resolve: { axis: { x: 'independent' } },
    spec: plot,
    ...(!isAlone && { title }),
  };
}

export function accuracyChart(
  title: string,
  field: Field,
  curves: readonly Curve[],
  published: readonly Mark[] = [],
  marked?: number,
): TopLevelSpec {
  const marks = published.filter((mark) => curves.some(({ task }) => task === mark.task));
  const frame = { ...frameOf(field, curves, marks), marked };
  const views = groups(curves, ({ task }) => task).map(([task, own]) =>
    viewOf(
      frame,
      task,
      own,
      marks.filter((mark) => mark.task === task),
      own.length === curves.length,
    ),
  );
  const subtitle = [
    'A line is the median of the seeds (of two middle ones, the lower), and its band their range.',
    ...(marked ? [`The dashed line marks length ${marked}.`] : []),
    ...(marks.length > 0 ? ['The black marks are published accuracies.'] : []),
    ...(frame.floor > 0 ? ['The axis of accuracy does not start at 0.'] : []),
  ];
  return {
    $schema: SCHEMA,
    ...(frame.key === 'method' ? { concat: views, columns: 2 } : { vconcat: views }),
    title: { text: title, subtitle },
    config: { ...STYLE, legend: { ...STYLE.legend, columns: 3 } },
  } as TopLevelSpec;
}
