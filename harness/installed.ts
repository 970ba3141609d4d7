// Whether an outside program is there to be started.
import { spawnSync } from 'node:child_process';
import { findCoq } from '../kernel/internal.ts';

/** `Coq` stands for whichever of its programs there is. */
export function isInstalled(program: string): boolean {
  if (program === 'Coq') return findCoq() !== undefined;
  return !spawnSync(program, ['--version'], { timeout: 60_000 }).error;
}
