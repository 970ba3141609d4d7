// A folder of results has parts: the jobs with all that is made from them, and each measured
// experiment. `harness reproduce` replaces the parts that it runs, and keeps the others as they are.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { HncpError } from '../../kernel/index.ts';
import type { Experiment } from '../experiments/experiment.ts';
import { EXPERIMENTS } from '../experiments/experiments.ts';
import { PROVENANCE_FILE, readRun, sourceFile, type StoredRun } from './stored.ts';

/** What stays in `folder` once the `fresh` experiments are written to it, if anything. */
export function keptIn(folder: string, fresh: readonly Experiment[]): StoredRun | undefined {
  const has = (path: string): boolean => existsSync(join(folder, path));
  const replaced = fresh.map(sourceFile);
  const others = EXPERIMENTS.filter((each) => !replaced.includes(sourceFile(each)));
  const present = others.filter((each) => has(sourceFile(each)));
  if (present.length === 0 || !has(PROVENANCE_FILE)) return undefined;
  try {
    return readRun(folder, present);
  } catch (error) {
    if (!(error instanceof HncpError)) throw error;
    const hint = 'this run would keep those results; remove them, or give another --out';
    throw new HncpError({ ...error.diagnostic, hint });
  }
}
