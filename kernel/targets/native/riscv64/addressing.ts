// RISC-V reaches memory by a register and an offset of twelve bits. Anything further goes by the scratch
// register, and data is found from the program counter.
import type { Register } from '../architecture.ts';
import { CELL_SIZES, element, FRAME } from '../languages/terms.ts';
import { ANY, between, constantThat, type Pattern, SYMBOL } from '../tiling/patterns.ts';
import type { Access, AddressingRule } from '../tiling/rules.ts';
import { SCRATCH } from './conventions.ts';

export const isImmediate = (value: number): boolean => -2048 <= value && value < 2048;

/** An index whose offset is an immediate, among cells of this size. */
export const near = (size: number): Pattern => constantThat((index) => isImmediate(size * index));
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

function elementsOf(size: number): AddressingRule[] {
  return [
    {
      name: 'global',
      pattern: element(SYMBOL, WITHIN_MEMORY, size),
      access: (_, [index], { symbol }) => inData(`${symbol}+${size * index}`),
    },
    {
      name: 'stack',
      pattern: element(FRAME, WITHIN_MEMORY, size),
      access: (_, [index], { frame }) => inStack(frame.arrays + size * index),
    },
    {
      name: 'offset',
      pattern: element(ANY, near(size), size),
      access: ([base], [index]) => ({ before: [], place: `${size * index}(${base})` }),
    },
  ];
}

export const ADDRESSINGS: readonly AddressingRule[] = [
  { name: 'global', pattern: SYMBOL, access: (_, __, { symbol }) => inData(symbol) },
  { name: 'stack', pattern: FRAME, access: (_, __, { frame }) => inStack(frame.arrays) },
  ...CELL_SIZES.flatMap(elementsOf),
  { name: 'offset', pattern: ANY, access: ([base]) => ({ before: [], place: `0(${base})` }) },
];
