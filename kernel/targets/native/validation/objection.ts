// What a user sees if a pass has gone wrong.
import { HncpError } from '../../../diagnostics/diagnostics.ts';

export type Pass = 'register allocation' | 'linearization' | 'frame layout';

export function objection(pass: Pass, functionName: string, reason: string): HncpError {
  return new HncpError({
    message: `the ${pass} of '${functionName}' failed its check, so nothing was written: ${reason}`,
    hint: "this is a fault in HNCP, not in your program; please report it, and use '--to c' meanwhile",
  });
}

/** Whether two instructions or headings agree in all but the named fields. Forms agree only with themselves. */
export function agree(one: object, other: object, except: readonly string[]): boolean {
  const [first, second] = [one, other] as Record<string, unknown>[];
  for (const field in first) {
    if (first[field] !== second[field] && !except.includes(field)) return false;
  }
  return true;
}

export function sameList<Item>(one: readonly Item[], other: readonly Item[]): boolean {
  return one.length === other.length && one.every((item, at) => item === other[at]);
}
