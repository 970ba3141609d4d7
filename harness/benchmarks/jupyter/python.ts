import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The Python that can import Jupyter's own packages. */
export function jupyterPython(): string {
  const jupyter = spawnSync('sh', ['-c', 'command -v jupyter'], { encoding: 'utf8' }).stdout.trim();
  const beside = jupyter && join(dirname(realpathSync(jupyter)), 'python3');
  return existsSync(beside) ? beside : 'python3';
}
