// `hncp run` on programs that compute for about a second, beside the same program under gcc.
import type { Benchmark } from './benchmark.ts';
import { prepareProgram, PROGRAM_NAMES, race } from './programs.ts';
import { hncp, inScratchFolder } from './timing.ts';

export const RUNNING_BENCHMARKS: readonly Benchmark[] = PROGRAM_NAMES.map((name) => ({
  name: `run-${name}`,
  peerName: 'gcc -O2 -fwrapv',
  unit: 'ms',
  target: 3,
  goal: 1.5,
  measure: () =>
    inScratchFolder((folder) => {
      const program = prepareProgram(name, folder);
      return race(name, () => hncp(folder, 'run', ...program.sketch), program.underGcc('-O2'));
    }),
}));
