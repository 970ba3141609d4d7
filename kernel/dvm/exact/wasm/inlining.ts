// Which calls of a function are replaced by their callees. V8 does not inline WebAssembly.
import type { Facts } from './routines.ts';

/** In steps: a routine that is always worth inlining, and a function past which none is. */
const [SMALL, LARGEST] = [40, 1500];

/** A recursive routine takes in copies of itself up to this size, which saves most of its calls. */
export const MOST_UNROLLED = 400;

/** One run of a routine within a function, and the calls in it that have been inlined. */
export interface Activation {
  readonly number: number;
  /** One for each call of the routine, in order. */
  readonly inlined: (Activation | undefined)[];
}

/** Breadth first, so that all the calls of a recursion are unrolled equally far. */
export function inline(facts: readonly Facts[], number: number, mayUnroll: boolean): Activation {
  const root: Activation = { number, inlined: [] };
  const { cycle } = facts[number];
  let total = facts[number].size;
  for (const queue = [root]; queue.length > 0;) {
    const caller = queue.shift()!;
    for (const callee of facts[caller.number].callees) {
      const { size, callers, cycle: own } = facts[callee];
      const isWorthIt =
        own.length > 0
          ? mayUnroll && own === cycle && total + size <= MOST_UNROLLED
          : (size <= SMALL || callers === 1) && total + size <= LARGEST;
      const activation = isWorthIt ? { number: callee, inlined: [] } : undefined;
      caller.inlined.push(activation);
      if (!activation) continue;
      total += size;
      queue.push(activation);
    }
  }
  return root;
}
