// Table 2: six systems by seven qualities. Two qualities of three systems can be measured here. Every
// other cell is the paper's own, and is marked so.
import { tableChart, type TableField } from '../figures/table-chart.ts';
import { median, printBounds } from '../measures/bounds.ts';
import { bestGen, SAMPLES_NEEDED } from '../measures/examples-needed.ts';
import { GEN } from '../measures/generalization.ts';
import type { Reading } from '../measures/measure.ts';
import { bySeed, bySeries, type Run } from '../measures/runs.ts';
import { type Experiment, type Figure, presented, type Row } from './experiment.ts';

const QUALITIES = {
  Gel: 'Best Gen × trained length',
  Ctl: 'Control flow',
  Lan: 'Language',
  Sam: 'Samples for that Gen',
  Exe: 'Executable',
  Lrn: 'Learns anew',
  Rep: 'Form',
};

/** In the order of `QUALITIES`, under our names for the methods that we run. */
const PAPER: Record<string, readonly string[]> = {
  npi: ['Good', 'Yes', 'DSL', 'Medium', 'Yes', 'No', 'Net'],
  seq2seq: ['Poor', 'No', 'No', 'High', 'Yes', 'Yes', 'Net'],
  BAYOU: ['', 'Yes', 'Java', 'High', 'No', 'No', 'Code'],
  DeepCoder: ['', 'No', 'DSL', 'High', 'No', 'Yes', 'Code'],
  NTM: ['Average', 'No', 'No', 'High', 'Yes', 'Yes', 'Net'],
  'hncp-paper': ['Excellent', 'Yes', 'C', 'Low', 'Yes', 'Yes', 'Net'],
  hncp: [],
};

/** Each seed's best over the ladder of Figure 9. */
function bestGens(runs: readonly Run[]): Reading[] {
  return bySeries(runs)
    .flatMap(bySeed)
    .map((ladder) => ({ ...GEN.read(ladder)[0], value: bestGen(ladder) }));
}

interface Entry {
  readonly method: string;
  readonly quality: keyof typeof QUALITIES;
  readonly paper: string;
  /** Empty if the cell is quoted. */
  readonly readings: Reading[];
}

function entriesOf(runs: readonly Run[]): Entry[] {
  return Object.entries(PAPER).flatMap(([method, cells]) => {
    const own = runs.filter((run) => run.method === method);
    const measured: Record<string, Reading[]> = {
      Gel: bestGens(own),
      Sam: SAMPLES_NEEDED.read(own),
    };
    return (Object.keys(QUALITIES) as Entry['quality'][])
      .map((quality, index) => ({
        method,
        quality,
        paper: cells[index] ?? '',
        readings: measured[quality] ?? [],
      }))
      .filter(({ paper, readings }) => paper || readings.length > 0);
  });
}

function rowsOf({ method, quality, paper, readings }: Entry): Row[] {
  const row = {
    method,
    quality,
    source: 'quoted',
    paper,
    layout: '',
    task: '',
    seed: '',
    low: '',
    high: '',
  };
  const known = (end: number): number | string => (Number.isFinite(end) ? end : '');
  const measured = readings.map(({ layout, task, seed, value: { low, high } }) => ({
    ...row,
    source: 'measured',
    layout,
    task,
    seed,
    low: known(low),
    high: known(high),
  }));
  return measured.length > 0 ? measured : [row];
}

function cellOf({ method, quality, paper, readings }: Entry): TableField {
  const medians = bySeries(readings).map((all) => {
    const [{ task, layout, trainingLength }] = all;
    const value = printBounds(median(all.map(({ value }) => value)));
    const times = quality === 'Gel' ? ` × ${trainingLength}` : '';
    return `${task.toUpperCase()}${layout === 'aligned' ? ', aligned' : ''} ${value}${times}`;
  });
  const isMeasured = medians.length > 0;
  const quoted = isMeasured ? (paper ? [`paper: ${paper}`] : []) : [paper];
  const column = `${quality}\n${QUALITIES[quality]}`;
  return { row: method, column, lines: [...medians, ...quoted], isMeasured };
}

export function table2(figure: Figure): Experiment<Run> {
  const experiment = presented(figure, (runs) => {
    const entries = entriesOf(runs);
    const cells = entries.map(cellOf);
    const columns = Object.entries(QUALITIES).map((words) => words.join('\n'));
    return {
      rows: entries.flatMap(rowsOf),
      spec: tableChart(figure.title, columns, cells),
      lines: cells
        .filter(({ isMeasured }) => isMeasured)
        .map(({ row, column, lines }) => `${row}, ${column.split('\n')[1]}: ${lines.join(', ')}`),
    };
  });
  return { ...experiment, kind: 'table' };
}
