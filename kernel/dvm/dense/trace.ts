// The dense engine's memories after each instruction, as in the paper's appendix B.
import { checkProgramAndOptions } from '../../diagnostics/arguments.ts';
import type { Diagnostic } from '../../diagnostics/diagnostics.ts';
import { positionOf } from '../../diagnostics/source.ts';
import type { Program } from '../program.ts';
import { prepareRun, type RunOptions } from '../run.ts';
import { type Code, codeOf } from './code.ts';
import { RUN_LIMITS, runSharply, type Snapshot } from './sharp-run.ts';

export interface ListedInstruction {
  /** A routine's first instruction has the routine's name among them. */
  readonly labels: string[];
  readonly text: string;
  /** In the program's source. */
  readonly line: number;
}

export interface Trace {
  /** The program counter and the return addresses on R count these from 0. */
  readonly listing: ListedInstruction[];
  /** `counter` is the instruction that ran, and S, R and H are what it left. */
  readonly steps: Snapshot[];
  /** The integers that a one-hot row can hold. */
  readonly values: { readonly low: number; readonly high: number };
  /** What ended the run, unless a HALT did. */
  readonly fault?: Diagnostic;
  readonly notices: Diagnostic[];
}

const TRACE_LIMITS = { ...RUN_LIMITS, purpose: 'trace', instructions: 10_000 };

function listingOf({ executable, units, routines }: Code): ListedInstruction[] {
  return units.map(({ routine, labels, instructions: [{ opcode, operands, span }] }, place) => {
    const names = routines[routine].entry === place ? [executable.ir.routines[routine].name] : [];
    const text = [opcode, ...operands.flat()].join(' ');
    return { labels: [...names, ...labels], text, line: positionOf(span).line };
  });
}

/** A run that faults is traced up to its fault. What the program prints goes only to `write`. */
export async function trace(program: Program, options: RunOptions = {}): Promise<Trace> {
  checkProgramAndOptions(program, options);
  const code = codeOf(program.executable, 'instruction');
  const { instance, policy, notices } = prepareRun(program, options);
  const steps: Snapshot[] = [];
  const { dimensions, problem } = await runSharply(code, instance, policy, {
    ...options,
    limits: TRACE_LIMITS,
    watch: (snapshot) => steps.push(snapshot),
  });
  const { low, size } = dimensions.values;
  const values = { low, high: low + size - 1 };
  return { listing: listingOf(code), steps, values, fault: problem, notices: notices() };
}
