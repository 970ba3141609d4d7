// LTL: RTL's graph, with the machine's registers and abstract stack slots in place of pseudo-registers.
import type { Conventions, Register } from '../architecture.ts';
import type { Block, Heading } from './code.ts';

/** A function's `outgoing` slots are its callee's `incoming` ones, and do not outlast the call. */
export type Area = 'local' | 'incoming' | 'outgoing';

export interface Slot {
  readonly area: Area;
  readonly index: number;
}

/** A register, or a slot spelt as `local[3]`, so that equal locations are equal strings. */
export type Location = string;

export const SLOT_BYTES = 8;

export function slot(area: Area, index: number): Location {
  return `${area}[${index}]`;
}

export function isSlot(location: Location): boolean {
  return location.endsWith(']');
}

export function slotOf(location: Location): Slot {
  const [area, index] = location.slice(0, -1).split('[');
  return { area: area as Area, index: Number(index) };
}

/** Where the conventions put an argument, as the caller or the callee sees it. */
export function argumentLocation(
  { arguments: registers }: Conventions,
  position: number,
  area: 'incoming' | 'outgoing',
): Location {
  return registers[position] ?? slot(area, position - registers.length);
}

/** Every register that LTL may name. */
export function usableRegisters(conventions: Conventions): Register[] {
  return [...new Set([...conventions.allocatable, ...conventions.arguments, conventions.result])];
}

/**
 * Only a call and one side of a move may name a slot. Calls and returns have their operands and results where
 * the conventions put them. Callee-saved registers are free to use: the frame will save them.
 */
export interface LtlFunction extends Heading {
  readonly blocks: readonly Block<Location>[];
}
