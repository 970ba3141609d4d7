// RISC-V's registers under the LP64D ABI. An integer always fills its register with its sign, as that
// ABI has it, so comparisons and indexes can use all 64 bits.
import type { Conventions } from '../architecture.ts';

const numbered = (prefix: string, count: number): string[] =>
  Array.from({ length: count }, (_, at) => `${prefix}${at}`);

const ARGUMENTS = numbered('a', 8);
const CALLEE_SAVED = numbered('s', 12);

/** It holds nothing from one Mach instruction to the next. */
export const SCRATCH = 't6';

export const CONVENTIONS: Conventions = {
  allocatable: [...ARGUMENTS, ...numbered('t', 6), ...CALLEE_SAVED],
  calleeSaved: CALLEE_SAVED,
  arguments: ARGUMENTS,
  result: 'a0',
  returnAddress: 'ra',
  alignment: 16,
};
