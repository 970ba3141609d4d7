// A C program on which a tool is wrong → a small one on which it is wrong in the same manner.
import { printProgram } from '../../testgen/c/print-program.ts';
import type { CProgram } from '../../testgen/c/program.ts';
import { CUTS, pruned } from '../../testgen/c/smaller.ts';
import type { Fault } from './answers.ts';
import { type Tool, trial } from './trial.ts';

/** What it has by then is given as it is. */
const MOST_TRIALS = 300;

export interface Failure {
  readonly program: CProgram;
  readonly fault: Fault;
}

export async function shrink(tool: Tool, failure: Failure): Promise<Failure> {
  const tried = new Set([printProgram(failure.program)]);
  let best = failure;
  for (let before; before !== best;) {
    before = best;
    for (const cutsOf of CUTS) {
      let cuts = cutsOf(best.program);
      for (let at = 0; at < cuts.length && tried.size <= MOST_TRIALS; at++) {
        const program = pruned(cuts[at]);
        const text = printProgram(program);
        if (tried.has(text)) continue;
        tried.add(text);
        const { fault } = await trial(tool, program);
        if (fault?.kind === 'slow') return best;
        if (fault?.kind !== best.fault.kind) continue;
        best = { program, fault };
        cuts = cutsOf(program);
        at--;
      }
    }
  }
  return best;
}
