// Each feature through each interface. A small input is set beside a bare start of Node, which is a
// yardstick for the machine, and one ten times as large beside ten of the small.
import type { Benchmark } from './benchmark.ts';
import { type Feature, FEATURES, writeInputs } from './features.ts';
import { measureKernel } from './jupyter/kernel.ts';
import { bareNode, hncp, inScratchFolder, medianOf } from './timing.ts';

const RUNS = 3;
const LARGE = 10;

type Timer = (feature: Feature, folder: string, scale: number) => number | Promise<number>;

const INTERFACES: Record<string, Timer> = {
  library(feature, folder, scale) {
    const inputs = writeInputs(folder, scale);
    return medianOf(RUNS, () => feature.call(inputs));
  },
  command({ words }, folder, scale) {
    writeInputs(folder, scale);
    return medianOf(RUNS, () => hncp(folder, ...words.split(' ')));
  },
  cell({ words }, folder, scale) {
    writeInputs(folder, scale);
    return measureKernel(folder, 'cell', `%${words}`).ours;
  },
};

export const INTERFACE_BENCHMARKS: readonly Benchmark[] = FEATURES.flatMap((feature) =>
  Object.entries(INTERFACES).flatMap(([name, timer]): Benchmark[] => {
    const time = (scale: number): Promise<number> =>
      inScratchFolder((folder) => timer(feature, folder, scale));
    let small: Promise<number> | undefined;
    const timeSmall = (): Promise<number> => (small ??= time(1));
    return [
      {
        name: `${name}-${feature.name}-small`,
        peerName: 'node -e 0',
        unit: 'ms',
        measure: async () => ({ ours: await timeSmall(), peer: await medianOf(5, bareNode) }),
      },
      {
        name: `${name}-${feature.name}-large`,
        peerName: 'ten small',
        unit: 'ms',
        target: 1.5,
        measure: async () => ({ peer: LARGE * (await timeSmall()), ours: await time(LARGE) }),
      },
    ];
  }),
);
