// Whether an outside program is there to be started.
import { spawnSync } from 'node:child_process';

export function isInstalled(program: string): boolean {
  return !spawnSync(program, ['--version'], { timeout: 60_000 }).error;
}
