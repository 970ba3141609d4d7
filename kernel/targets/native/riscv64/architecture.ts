// RV64GC under Linux, in position-independent code.
import type { Architecture } from '../architecture.ts';
import { selectorFrom } from '../tiling/rules.ts';
import { ADDRESSINGS } from './addressing.ts';
import { CONDITIONS } from './conditions.ts';
import { CONVENTIONS } from './conventions.ts';
import { OPERATIONS } from './operations.ts';
import { PRINTER } from './printer.ts';

export const RISCV64: Architecture = {
  selector: selectorFrom({
    operations: OPERATIONS,
    addressings: ADDRESSINGS,
    conditions: CONDITIONS,
    load: (result, place) => `lw ${result}, ${place}`,
    store: (value, place) => `sw ${value}, ${place}`,
    choosesCheaply: false,
  }),
  conventions: CONVENTIONS,
  printer: PRINTER,
};
