// The experiment of Yamamoto and Munakata's paper on proof-driven development: what a proved list
// difference costs once it is extracted to Python.
import { groups } from 'd3-array';
import type { Claim } from '../claims/claim.ts';
import { costChart } from '../extraction/chart.ts';
import { EXTRACTION_CLAIMS } from '../extraction/claims.ts';
import { TELLING_PAIR } from '../extraction/inputs.ts';
import { INSTRUMENT } from '../extraction/instrument.ts';
import { AGREEMENT, BYTES_AN_ITEM, GROWTH, SLOWDOWN } from '../extraction/measures.ts';
import { beside, finishedIn, type ProgramName, type Trial } from '../extraction/trial.ts';
import { printSpread } from '../measures/bounds.ts';
import type { Experiment, Row } from './experiment.ts';

const title = 'A proved list difference, extracted to Python';

function rowsOf(trial: Trial, trials: readonly Trial[]): Row[] {
  const references = new Map(beside(trial, 'hand-written', trials));
  return trial.runs.map((run) => {
    const done = 'peak' in run ? run : undefined;
    return {
      method: trial.method,
      seed: trial.seed,
      input: run.input,
      left: run.left,
      right: run.right,
      outcome: done ? 'finished' : 'exceeded',
      cap: 'exceeded' in run ? run.exceeded : '',
      peak_kib: done?.peak ?? '',
      interpreter_kib: done?.idle ?? '',
      seconds: done?.seconds ?? '',
      same_output: done ? done.outputHash === references.get(done)?.outputHash : '',
    };
  });
}

function describeProgram(own: readonly Trial[], trials: readonly Trial[]): string {
  const [{ method }] = own;
  const spread = (measure: Claim<Trial>['measure']): string => {
    const readings = measure.read(trials).filter((reading) => reading.method === method);
    const values = readings.map(({ value }) => value);
    return values.length > 0 ? printSpread(values, measure.format) : 'unknown';
  };
  return [
    `${method}: finished ${own.flatMap(finishedIn).length} of ${own.flatMap(({ runs }) => runs).length} runs`,
    `${spread(AGREEMENT)} of them with hand-written's output`,
    `memory's exponent ${spread(GROWTH)}`,
    `bytes an item ${spread(BYTES_AN_ITEM)}`,
    `time ${spread(SLOWDOWN)} times hand-written's on the largest input that it finished`,
  ].join('; ');
}

function describeBug(trials: readonly Trial[]): string {
  const outputOf = (program: ProgramName): string[] =>
    trials
      .find(({ method }) => method === program)
      ?.onTellingPair.map(([side, item]) => `(${side}, ${item})`) ?? [];
  const [proved, faulty] = [outputOf('hncp-extract'), outputOf('faulty')];
  const dropped = proved.filter((pair) => !faulty.includes(pair)).join(' ') || 'nothing';
  const lists = TELLING_PAIR.map((list) => JSON.stringify(list)).join(' and ');
  return `on ${lists} the proved program gives ${proved.join(' ')}, and faulty drops ${dropped}`;
}

export const figureExtraction: Experiment<Trial> = {
  kind: 'figure',
  label: 'extraction',
  title,
  authors: 'Yamamoto and Munakata',
  jobs: () => [],
  instrument: INSTRUMENT,
  present(trials) {
    const contenders = trials.filter(({ method }) => method !== 'faulty');
    const byProgram = groups(contenders, ({ method }) => method);
    return {
      rows: trials.flatMap((trial) => rowsOf(trial, trials)),
      spec: costChart(title, contenders),
      lines: [...byProgram.map(([, own]) => describeProgram(own, trials)), describeBug(trials)],
    };
  },
  claims: EXTRACTION_CLAIMS,
};
