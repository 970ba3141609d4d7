// The baseline of x86-64 under Linux, in position-independent code.
import type { Architecture } from '../architecture.ts';
import { selectorFrom } from '../tiling/rules.ts';
import { ADDRESSINGS } from './addressing.ts';
import { CONDITIONS } from './conditions.ts';
import { CONVENTIONS, half } from './conventions.ts';
import { OPERATIONS } from './operations.ts';
import { PRINTER } from './printer.ts';

export const X86_64: Architecture = {
  selector: selectorFrom({
    operations: OPERATIONS,
    addressings: ADDRESSINGS,
    conditions: CONDITIONS,
    load: (result, place) => `movl ${place}, ${half(result)}`,
    store: (value, place) => `movl ${half(value)}, ${place}`,
    choosesCheaply: true,
  }),
  conventions: CONVENTIONS,
  printer: PRINTER,
};
