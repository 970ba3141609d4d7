// How fast `harness testgen` writes programs, as a whole process and with its files.
import { join } from 'node:path';
import { PACKAGE_FOLDER } from '../../kernel/index.ts';
import { writeText } from '../../kernel/internal.ts';
import type { Benchmark } from './benchmark.ts';
import { execute, inScratchFolder, millisecondsOf } from './timing.ts';

const HARNESS_SCRIPT = join(PACKAGE_FOLDER, 'dist', 'harness', 'bin.js');

/** The paper's figure 2. */
const SPECIFICATION =
  '(program (func (input (int 2)) (output (double 1)) (const (for 2 (while 3)))))';
const PROGRAMS = 2000;

export const TESTGEN_BENCHMARKS = ['c', 'hncp'].map((language): Benchmark => ({
  name: `testgen-${language}`,
  peerName: '100 a second',
  unit: 'ms',
  target: 1,
  measure: () =>
    inScratchFolder(async (folder) => {
      writeText(join(folder, 'spec'), SPECIFICATION);
      const words = `testgen spec --language ${language} --count ${PROGRAMS}`.split(' ');
      const total = await millisecondsOf(() =>
        execute(folder, process.execPath, HARNESS_SCRIPT, ...words),
      );
      return { ours: total / PROGRAMS, peer: 1000 / 100 };
    }),
}));
