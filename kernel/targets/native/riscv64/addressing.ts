// RISC-V reaches memory by a register and an offset of twelve bits. Anything further goes by the scratch
// register, and data is found from the program counter.
import type { Register } from '../architecture.ts';
import { element, FRAME, INTEGER_BYTES } from '../languages/terms.ts';
import { ANY, between, SYMBOL } from '../tiling/patterns.ts';
import type { Access, AddressingRule } from '../tiling/rules.ts';
import { SCRATCH } from './conventions.ts';

export const isImmediate = (value: number): boolean => -2048 <= value && value < 2048;

/** An index whose offset is an immediate. */
export const NEAR = between(-512, 511);
/** An index that some array may have. */
export const WITHIN_MEMORY = between(0, 2 ** 26);

/** `result = base + bytes`, for any number of bytes. */
export function displaced(result: Register, base: Register, bytes: number): string[] {
  return isImmediate(bytes)
    ? [`addi ${result}, ${base}, ${bytes}`]
    : [`li ${SCRATCH}, ${bytes}`, `add ${result}, ${base}, ${SCRATCH}`];
}

export function inStack(offset: number): Access {
  return isImmediate(offset)
    ? { before: [], place: `${offset}(sp)` }
    : { before: displaced(SCRATCH, 'sp', offset), place: `0(${SCRATCH})` };
}

function inData(address: string): Access {
  return {
    before: ['1:', `auipc ${SCRATCH}, %pcrel_hi(${address})`],
    place: `%pcrel_lo(1b)(${SCRATCH})`,
  };
}

export const ADDRESSINGS: readonly AddressingRule[] = [
  { name: 'global', pattern: SYMBOL, access: (_, __, { symbol }) => inData(symbol) },
  {
    name: 'global',
    pattern: element(SYMBOL, WITHIN_MEMORY),
    access: (_, [index], { symbol }) => inData(`${symbol}+${INTEGER_BYTES * index}`),
  },
  { name: 'stack', pattern: FRAME, access: (_, __, { frame }) => inStack(frame.arrays) },
  {
    name: 'stack',
    pattern: element(FRAME, WITHIN_MEMORY),
    access: (_, [index], { frame }) => inStack(frame.arrays + INTEGER_BYTES * index),
  },
  {
    name: 'offset',
    pattern: element(ANY, NEAR),
    access: ([base], [index]) => ({ before: [], place: `${INTEGER_BYTES * index}(${base})` }),
  },
  { name: 'offset', pattern: ANY, access: ([base]) => ({ before: [], place: `0(${base})` }) },
];
