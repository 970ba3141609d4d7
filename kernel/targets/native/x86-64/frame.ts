// Entering and leaving a frame on x86-64, with the directives by which a debugger unwinds it. There is no
// frame pointer.
import type { Frame } from '../languages/mach.ts';
import { whole } from './conventions.ts';

const RETURN_ADDRESS_BYTES = 8;

export function prologue({ size, saved }: Frame): string[] {
  if (size === 0) return [];
  const depth = size + RETURN_ADDRESS_BYTES;
  return [
    `subq $${size}, %rsp`,
    `.cfi_def_cfa_offset ${depth}`,
    ...saved.flatMap(({ register, offset }) => [
      `movq ${whole(register)}, ${offset}(%rsp)`,
      `.cfi_offset ${whole(register)}, ${offset - depth}`,
    ]),
  ];
}

export function epilogue({ size, saved }: Frame): string[] {
  if (size === 0) return ['ret'];
  return [
    ...saved.map(({ register, offset }) => `movq ${offset}(%rsp), ${whole(register)}`),
    `addq $${size}, %rsp`,
    `.cfi_def_cfa_offset ${RETURN_ADDRESS_BYTES}`,
    'ret',
  ];
}
