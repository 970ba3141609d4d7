// The registers of x86-64 under the System V ABI. An integer is the lower half of its register, and the
// upper half may hold anything, as it may in an argument from C.
import type { Conventions, Register } from '../architecture.ts';

const CALLEE_SAVED = ['rbx', 'rbp', 'r12', 'r13', 'r14', 'r15'];

/** It holds nothing from one Mach instruction to the next. */
export const SCRATCH = 'r11';

export const CONVENTIONS: Conventions = {
  // Shifts need rcx and divisions rdx, so those come late.
  allocatable: ['rax', 'rsi', 'rdi', 'r8', 'r9', 'r10', 'rdx', 'rcx', ...CALLEE_SAVED],
  calleeSaved: CALLEE_SAVED,
  arguments: ['rdi', 'rsi', 'rdx', 'rcx', 'r8', 'r9'],
  result: 'rax',
  alignment: 16,
};

const isNumbered = (register: Register): boolean => /\d/.test(register);

/** All 64 bits. */
export function whole(register: Register): string {
  return `%${register}`;
}

/** The lower 32. */
export function half(register: Register): string {
  return isNumbered(register) ? `%${register}d` : `%e${register.slice(1)}`;
}

/** The lowest 16. */
export function quarter(register: Register): string {
  return isNumbered(register) ? `%${register}w` : `%${register.slice(1)}`;
}

/** The lowest 8. */
export function byte(register: Register): string {
  return isNumbered(register) ? `%${register}b` : `%${register.slice(1).replace('x', '')}l`;
}
