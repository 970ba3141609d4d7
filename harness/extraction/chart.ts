// Peak memory and time against the size of the lists. A run that was stopped is a cross on its cap.
import { groups, median } from 'd3-array';
import type { TopLevelSpec } from 'vega-lite';
import { COLOURS, SCHEMA, STYLE } from '../figures/style.ts';
import { CONTENDERS, sizeOf, type Trial } from './trial.ts';

const PANELS = [
  { field: 'memory', title: 'Peak memory of the process, MiB', values: [8, 16, 32, 64, 128, 256] },
  { field: 'time', title: 'Processor time, seconds', values: [1e-4, 0.001, 0.01, 0.1, 1, 10] },
];
const SHAPES = ['triangle-up', 'diamond', 'square', 'circle'];
const CROSS = 'M-1,-1L1,1M-1,1L1,-1';

function only(outcome: string): { filter: { field: string; equal: string } }[] {
  return [{ filter: { field: 'outcome', equal: outcome } }];
}

/** For each program and input, the median of the seeds, or the caps that some seed exceeded. */
function pointsOf(trials: readonly Trial[]): object[] {
  const all = trials.flatMap(({ method, caps, runs }) =>
    runs.map((run) => ({ method, caps, run })),
  );
  return groups(all, ({ method, run }) => `${method} ${run.input}`).map(([, seeds]) => {
    const [{ method, caps, run }] = seeds;
    const place = { method, input: run.input, items: sizeOf(run) };
    const runs = seeds.map((each) => each.run);
    const stopped = runs.filter((each) => 'exceeded' in each).map(({ exceeded }) => exceeded);
    const finished = runs.filter((each) => 'peak' in each);
    if (stopped.length === 0) {
      const memory = median(finished, ({ peak }) => peak / 1024);
      return {
        ...place,
        outcome: 'finished',
        memory,
        time: median(finished, (each) => each.seconds),
      };
    }
    const cap = stopped[0] === 'memory' ? { memory: caps.mebibytes } : { time: caps.seconds };
    return { ...place, outcome: 'exceeded', ...cap };
  });
}

export function costChart(title: string, trials: readonly Trial[]): TopLevelSpec {
  const [{ caps }] = trials;
  const method = { field: 'method', title: null, legend: { symbolOpacity: 1 } };
  const domain = [...CONTENDERS];
  const logarithmic = { type: 'log', nice: false, padding: 10 } as const;
  return {
    $schema: SCHEMA,
    title: {
      text: title,
      subtitle: [
        'A point is the median of the seeds. Memory includes the interpreter and the lists.',
        `A run that exceeded ${caps.mebibytes} MiB or ${caps.seconds} s was stopped, and is a cross on that cap.`,
      ],
    },
    data: { values: pointsOf(trials) },
    hconcat: PANELS.map(({ field, title, values }) => ({
      width: 280,
      height: 220,
      transform: [{ filter: { field, valid: true } }],
      encoding: {
        x: {
          field: 'items',
          type: 'quantitative',
          title: 'Items in both lists together',
          scale: logarithmic,
          axis: { values: [300, 1000, 3000, 10_000, 30_000] },
        },
        y: {
          field,
          type: 'quantitative',
          title,
          scale: logarithmic,
          axis: { format: '~g', values },
        },
        color: { ...method, scale: { domain, range: [5, 1, 4, 2].map((at) => COLOURS[at]) } },
      },
      layer: [
        { transform: only('finished'), mark: { type: 'line', strokeWidth: 1.5 } },
        {
          transform: only('finished'),
          mark: { type: 'point', size: 36, strokeWidth: 1.2, opacity: 1 },
          encoding: { shape: { ...method, scale: { domain, range: SHAPES } } },
        },
        {
          transform: only('exceeded'),
          mark: { type: 'point', shape: CROSS, size: 56, opacity: 1 },
        },
        {
          transform: [
            ...only('exceeded'),
            { aggregate: [{ op: 'max', field: 'items', as: 'items' }], groupby: ['method', field] },
          ],
          mark: { type: 'text', text: 'exceeded', align: 'right', dx: 4, dy: 13, fontSize: 10 },
        },
      ],
    })),
    config: STYLE,
  };
}
