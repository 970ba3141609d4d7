// Names for what an export adds to a sketch, which must hide nothing of the sketch's own.
import type { Sketch } from './core.ts';
import { everyNode, variablesDeclaredIn } from './queries.ts';
import { remembered } from './remembered.ts';

/** Every name that the sketch gives to something. */
export function namesIn(sketch: Sketch): Set<string> {
  const named = [
    ...sketch.macros,
    ...sketch.globals,
    ...sketch.routines.flatMap((routine) => [routine, ...routine.parameters]),
    ...variablesDeclaredIn(everyNode(sketch)),
  ];
  return new Set(named.map(({ name }) => name));
}

/** The first of `stem`, `stem2`, `stem3`… that is free, apart from the first `skipped`. */
export function firstFree(stem: string, isTaken: (name: string) => boolean, skipped = 0): string {
  for (let number = skipped + 1; ; number++) {
    const name = number === 1 ? stem : `${stem}${/\d$/.test(stem) ? '_' : ''}${number}`;
    if (!isTaken(name)) return name;
  }
}

/** One stem always gives the same name. */
export function namerFor(sketch: Sketch): (stem: string) => string {
  let taken: Set<string> | undefined;
  const isTaken = (name: string): boolean => (taken ??= namesIn(sketch)).has(name);
  const names = new Map<string, string>();
  return (stem) => remembered(names, stem, () => firstFree(stem, isTaken));
}
