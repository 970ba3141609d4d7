// The baseline of x86-64 under Linux, in position-independent code.
import type { Architecture } from '../architecture.ts';
import { selectorFrom } from '../tiling/rules.ts';
import { ADDRESSINGS } from './addressing.ts';
import { CONDITIONS } from './conditions.ts';
import { byte, CONVENTIONS, half, quarter } from './conventions.ts';
import { OPERATIONS } from './operations.ts';
import { PRINTER } from './printer.ts';

/** By a cell's bytes: an instruction's suffix, and the part of a register that has that size. */
const SIZES: Record<number, [string, typeof half]> = {
  1: ['b', byte],
  2: ['w', quarter],
  4: ['l', half],
};

export const X86_64: Architecture = {
  selector: selectorFrom({
    operations: OPERATIONS,
    addressings: ADDRESSINGS,
    conditions: CONDITIONS,
    load(result, place, { bytes, low }) {
      const extension = bytes === 4 ? '' : `${low < 0 ? 's' : 'z'}${SIZES[bytes][0]}`;
      return `mov${extension}l ${place}, ${half(result)}`;
    },
    store(value, place, { bytes }) {
      const [suffix, part] = SIZES[bytes];
      return `mov${suffix} ${part(value)}, ${place}`;
    },
    choosesCheaply: true,
  }),
  conventions: CONVENTIONS,
  printer: PRINTER,
};
