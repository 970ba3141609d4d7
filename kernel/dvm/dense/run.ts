// Running a program once on the dense engine.
import { checkProgramAndOptions } from '../../diagnostics/arguments.ts';
import type { Program } from '../program.ts';
import { prepareRun, type Run, type RunOptions } from '../run.ts';
import { codeOf } from './code.ts';
import { runSharply } from './sharp-run.ts';
import type { Limits } from './survey.ts';

export interface DenseRunOptions extends RunOptions {
  /** Runs every block at every step, even those whose weight is 0. The result is the same. */
  readonly literal?: boolean;
  /** What it refuses, in place of the usual limits. */
  readonly limits?: Limits;
}

/** As `run`, except that it refuses a program that is too large or too long for matrices. */
export async function runDense(program: Program, options: DenseRunOptions = {}): Promise<Run> {
  checkProgramAndOptions(program, options);
  const code = codeOf(program.executable, 'block');
  const { instance, policy, write, conclude } = prepareRun(program, options);
  return conclude(await runSharply(code, instance, policy, { ...options, write }));
}
