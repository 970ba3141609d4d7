// Where a curve of accuracy has fallen for good, as a multiple of the training length. It reads the whole
// curve, since the accuracy at any one length on the way down says little.
import { asNumber, asShare, atLeast, type Bounds, exactly } from './bounds.ts';
import { type Measure, readingOf } from './measure.ts';
import type { Run } from './runs.ts';

const FALLEN = 0.1;

function collapseOf({ tests, trainingLength }: Run): Bounds {
  const first = tests.findLastIndex(({ accuracy }) => accuracy >= FALLEN) + 1;
  if (first === tests.length) return atLeast(tests[first - 1].length / trainingLength);
  return exactly(tests[first].length / trainingLength);
}

export const COLLAPSE: Measure = {
  name: `the multiple of the training length from which accuracy stays below ${asShare(FALLEN)}`,
  format: asNumber,
  read: (runs) => runs.map((run) => readingOf(run, collapseOf(run))),
};
