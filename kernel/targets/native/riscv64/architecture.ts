// RV64GC under Linux, in position-independent code.
import type { Architecture } from '../architecture.ts';
import { selectorFrom } from '../tiling/rules.ts';
import { ADDRESSINGS } from './addressing.ts';
import { CONDITIONS } from './conditions.ts';
import { CONVENTIONS } from './conventions.ts';
import { OPERATIONS } from './operations.ts';
import { PRINTER } from './printer.ts';

/** By a cell's bytes. */
const SUFFIXES: Record<number, string> = { 1: 'b', 2: 'h', 4: 'w' };

export const RISCV64: Architecture = {
  selector: selectorFrom({
    operations: OPERATIONS,
    addressings: ADDRESSINGS,
    conditions: CONDITIONS,
    // All 32 bits are extended by their sign, even if they are unsigned.
    load: (result, place, { bytes, low }) =>
      `l${SUFFIXES[bytes]}${bytes < 4 && low === 0 ? 'u' : ''} ${result}, ${place}`,
    store: (value, place, { bytes }) => `s${SUFFIXES[bytes]} ${value}, ${place}`,
    choosesCheaply: false,
  }),
  conventions: CONVENTIONS,
  printer: PRINTER,
};
