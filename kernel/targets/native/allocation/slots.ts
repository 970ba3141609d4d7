// Two sweeps over spans, which need no interference graph and so serve a function of any size.
import type { Pseudo } from '../languages/rtl.ts';
import type { Span } from './survey.ts';

/**
 * What to spill so that at most `limit` spans overlap anywhere. Those that are used least for their length
 * go first.
 */
export function crowdedOut(spans: readonly Span[], limit: number): Pseudo[] {
  const density = ({ cost, first, last }: Span): number => cost / (last - first + 1);
  const spilled: Pseudo[] = [];
  let open: Span[] = [];
  for (const span of spans.toSorted((one, other) => one.first - other.first)) {
    if (open.push(span) <= limit) continue;
    open = open.filter(({ last }) => last > span.first);
    if (open.length <= limit) continue;
    const sparsest = open.reduce((one, other) => (density(other) < density(one) ? other : one));
    open.splice(open.indexOf(sparsest), 1);
    spilled.push(sparsest.pseudo);
  }
  return spilled;
}

/** The index of each one's slot. A slot is used again once its span has ended. */
export function sharedSlots(spans: readonly Span[]): Map<Pseudo, number> {
  const slots = new Map<Pseudo, number>();
  const ending = spans.toSorted((one, other) => other.last - one.last);
  const free: number[] = [];
  let count = 0;
  for (const { pseudo, first } of spans.toSorted((one, other) => one.first - other.first)) {
    while (ending.at(-1)!.last < first) free.push(slots.get(ending.pop()!.pseudo)!);
    slots.set(pseudo, free.pop() ?? count++);
  }
  return slots;
}
