// The `hncp` command as a whole process, beside a Node that starts and does nothing.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { HNCP_SCRIPT } from '../hncp-script.ts';
import { folderOf } from '../tasks/task.ts';
import { sort } from '../tasks/sort.ts';
import type { Benchmark, Measurement } from './benchmark.ts';

const RUNS = 15;

function millisecondsOf(words: string[]): number {
  const started = performance.now();
  execFileSync(process.execPath, words, { cwd: folderOf(sort) });
  return performance.now() - started;
}

function median(values: number[]): number {
  return values.sort((first, second) => first - second)[values.length >> 1];
}

/** The two take turns, so that both meet the same load. */
function besideBareNode(words: string[]): Measurement {
  const pairs = Array.from({ length: RUNS }, () =>
    [
      [HNCP_SCRIPT, ...words],
      ['-e', '0'],
    ].map(millisecondsOf),
  );
  return { ours: median(pairs.map(([ours]) => ours)), peer: median(pairs.map(([, peer]) => peer)) };
}

export const TRAIN_COMMAND: Benchmark = {
  name: 'train-command',
  peerName: 'node -e 0',
  unit: 'ms',
  target: 10,
  measure() {
    const folder = mkdtempSync(join(tmpdir(), 'hncp-bench-'));
    try {
      return besideBareNode([
        'train',
        'sketch.hncp',
        '--data',
        'train.jsonl',
        '--out',
        join(folder, 'model.json'),
      ]);
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
};
