// Entering and leaving a RISC-V frame of any size, with the directives by which a debugger unwinds it.
import type { Register } from '../architecture.ts';
import type { Frame } from '../languages/mach.ts';
import { displaced, inStack } from './addressing.ts';

export function transfer(mnemonic: 'ld' | 'sd', register: Register, offset: number): string[] {
  const { before, place } = inStack(offset);
  return [...before, `${mnemonic} ${register}, ${place}`];
}

export function prologue({ size, saved }: Frame): string[] {
  if (size === 0) return [];
  return [
    ...displaced('sp', 'sp', -size),
    `.cfi_def_cfa_offset ${size}`,
    ...saved.flatMap(({ register, offset }) => [
      ...transfer('sd', register, offset),
      `.cfi_offset ${register}, ${offset - size}`,
    ]),
  ];
}

export function epilogue({ size, saved }: Frame): string[] {
  if (size === 0) return ['ret'];
  return [
    ...saved.flatMap(({ register, offset }) => transfer('ld', register, offset)),
    ...displaced('sp', 'sp', size),
    '.cfi_def_cfa_offset 0',
    'ret',
  ];
}
