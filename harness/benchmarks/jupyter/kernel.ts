// The kernel beside ipykernel, both driven by Jupyter's own client. measure.py does the measuring.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { HncpError, PACKAGE_FOLDER } from '../../../kernel/index.ts';
import { HNCP_SCRIPT } from '../../hncp-script.ts';
import type { Benchmark, Measurement } from '../benchmark.ts';
import { jupyterPython } from './python.ts';

const SCRIPT = join(PACKAGE_FOLDER, 'harness', 'benchmarks', 'jupyter', 'measure.py');

function measured(what: string): Measurement {
  const prefix = mkdtempSync(join(tmpdir(), 'hncp-bench-'));
  try {
    execFileSync(process.execPath, [HNCP_SCRIPT, 'install', '--prefix', prefix]);
    const { status, stdout, stderr, error } = spawnSync(jupyterPython(), [SCRIPT, what, prefix], {
      encoding: 'utf8',
    });
    if (status === 0) return JSON.parse(stdout) as Measurement;
    throw new HncpError({
      message: `cannot measure the kernel: ${error?.message ?? stderr.trim().split('\n').at(-1)}`,
      hint: 'this needs jupyter on the PATH, with ipykernel: pip install jupyterlab',
    });
  } finally {
    rmSync(prefix, { recursive: true, force: true });
  }
}

const HALF_OF_IPYKERNEL = { peerName: 'ipykernel', unit: 'ms', target: 0.5 };

export const KERNEL_BENCHMARKS: readonly Benchmark[] = [
  { name: 'kernel-start', ...HALF_OF_IPYKERNEL, measure: () => measured('start') },
  { name: 'kernel-start-eager', ...HALF_OF_IPYKERNEL, measure: () => measured('eager_start') },
  { name: 'kernel-round-trip', ...HALF_OF_IPYKERNEL, measure: () => measured('round_trip') },
  {
    name: 'kernel-memory',
    peerName: '10,000 cells earlier',
    unit: 'MB',
    target: 1.1,
    measure: () => measured('memory'),
  },
];
