// What the commands that run jobs have in common.
import { availableParallelism } from 'node:os';
import { max, sum } from 'd3-array';
import type { Options } from 'yargs';
import type { Workspace } from '../../kernel/internal.ts';
import { expectedSeconds } from '../experiments/costs.ts';
import { EXECUTOR_NAMES, type RunOptions } from '../jobs/run-jobs.ts';

export const EXECUTOR = {
  choices: EXECUTOR_NAMES,
  requiresArg: true,
  default: EXECUTOR_NAMES[0],
  describe: "Run the jobs on this machine's cores, or as a Slurm job array",
} as const satisfies Options;

/** For starting, and for drawing the pictures. */
const OVERHEAD_SECONDS = 3;

/** About how long a run takes on this machine. Jobs share the cores, and measuring comes after them. */
export function secondsOfRun(jobs: readonly number[], measuring: number): number {
  const working = Math.max(max(jobs) ?? 0, sum(jobs) / availableParallelism());
  return Math.round(OVERHEAD_SECONDS + working + measuring);
}

export function watchedBy(
  workspace: Workspace,
): Required<Pick<RunOptions, 'expectedSeconds' | 'progress'>> {
  return {
    expectedSeconds,
    progress(progress) {
      workspace.progress(progress);
      // To `%reproduce`, which is no terminal.
      if (process.connected) process.send?.(progress);
    },
  };
}
