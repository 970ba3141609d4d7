// Short commands as whole processes, beside a Node that starts and does nothing.
import { join } from 'node:path';
import { writeText } from '../../kernel/internal.ts';
import { sort } from '../tasks/sort.ts';
import { folderOf } from '../tasks/task.ts';
import type { Benchmark } from './benchmark.ts';
import { bareNode, hncp, inScratchFolder, inTurns } from './timing.ts';

const RUNS = 21;
const BARE_NODE = { peerName: 'node -e 0', unit: 'ms' };

export const START_UP_BENCHMARKS: readonly Benchmark[] = [
  {
    name: 'run-trivial',
    ...BARE_NODE,
    target: 3,
    goal: 2,
    measure: () =>
      inScratchFolder((folder) => {
        writeText(join(folder, 'trivial.hncp'), 'int main() { print(1); return 0; }');
        return inTurns(RUNS, () => hncp(folder, 'run', 'trivial.hncp'), bareNode);
      }),
  },
  {
    name: 'train-command',
    ...BARE_NODE,
    target: 10,
    measure: () =>
      inScratchFolder((folder) => {
        const flags = ['--data', 'train.jsonl', '--out', join(folder, 'model.json')];
        return inTurns(
          RUNS,
          () => hncp(folderOf(sort), 'train', 'sketch.hncp', ...flags),
          bareNode,
        );
      }),
  },
];
