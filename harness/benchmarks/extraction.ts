// The proved list difference, as `hncp extract` translates it, beside the hand-written one. Both
// return a list.
import { median } from 'd3-array';
import { HncpError } from '../../kernel/index.ts';
import { inFolder } from '../difftest/outside/process.ts';
import { drawLists } from '../extraction/inputs.ts';
import { programFiles } from '../extraction/programs.ts';
import { lackOfPython, runToEnd } from '../extraction/python.ts';
import type { Costs, ProgramName } from '../extraction/trial.ts';
import { digest } from '../jobs/digest.ts';
import type { Benchmark, Measurement } from './benchmark.ts';

/** In both lists together. */
const ITEMS = 1_000_000;
const RUNS = 5;

/** Of the call alone: neither the interpreter nor the input lists are counted, in time or in memory. */
const COSTS = [
  { name: 'time', unit: 'ms', target: 3, of: ({ seconds }: Costs) => 1000 * seconds },
  {
    name: 'memory',
    unit: 'MiB',
    target: 2,
    of: ({ peak, loaded }: Costs) => (peak - loaded) / 1024,
  },
];

/** Ours on all the items, and the peer on `items` with its cost scaled up. The two take turns. */
async function compare(
  peer: ProgramName,
  items: number,
  costOf: (costs: Costs) => number,
): Promise<Measurement> {
  const lack = lackOfPython();
  if (lack) throw new HncpError(lack);
  const [all, some] = [ITEMS, items].map((count) => drawLists(count / 2, count / 2, 1));
  return inFolder(programFiles(), async (folder) => {
    const pairs: Measurement[] = [];
    while (pairs.length < RUNS) {
      const own = await runToEnd(folder, 'hncp-extract', all);
      const other = await runToEnd(folder, peer, some);
      if (items === ITEMS && digest(own.output) !== digest(other.output)) {
        throw new HncpError({ message: `the extracted difference does not give ${peer}'s output` });
      }
      pairs.push({ ours: costOf(own.costs), peer: (costOf(other.costs) * ITEMS) / items });
    }
    return { ours: median(pairs, (pair) => pair.ours)!, peer: median(pairs, (pair) => pair.peer)! };
  });
}

export const EXTRACTION_BENCHMARKS = COSTS.flatMap(({ name, unit, target, of }): Benchmark[] => [
  {
    name: `extract-${name}`,
    peerName: 'hand-written',
    unit,
    target,
    measure: () => compare('hand-written', ITEMS, of),
  },
  // Linear growth gives 1, and quadratic 10.
  {
    name: `extract-${name}-growth`,
    peerName: '10 times a tenth of the items',
    unit,
    target: 1.5,
    measure: () => compare('hncp-extract', ITEMS / 10, of),
  },
]);
