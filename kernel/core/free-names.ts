// Names for what is added to a sketch, which must hide nothing of the sketch's own.
import type { Core, Variable } from './core.ts';
import { everyNode, variablesDeclaredIn } from './queries.ts';
import { remembered } from './remembered.ts';

/** Every name that the sketch gives to something. */
export function namesIn(core: Core): Set<string> {
  const named = [
    ...core.macros,
    ...core.globals,
    ...core.routines.flatMap((routine) => [routine, ...routine.parameters]),
    ...variablesDeclaredIn(everyNode(core)),
  ];
  return new Set(named.filter((thing) => !('isTemporary' in thing)).map(({ name }) => name));
}

/** The first of `stem`, `stem2`, `stem3`… that is free, apart from the first `skipped`. */
export function firstFree(stem: string, isTaken: (name: string) => boolean, skipped = 0): string {
  for (let number = skipped + 1; ; number++) {
    const name = number === 1 ? stem : `${stem}${/\d$/.test(stem) ? '_' : ''}${number}`;
    if (!isTaken(name)) return name;
  }
}

/** `firstFree`, but it searches only once for each stem. */
export function stemsAvoiding(taken: ReadonlySet<string>): (stem: string) => string {
  const stems = new Map<string, string>();
  return (stem) => remembered(stems, stem, () => firstFree(stem, (name) => taken.has(name)));
}

export type Namer = (variable: Variable) => string;

/** Makes namers, each of which gives every temporary a name that no other has, and nothing of the sketch's. */
export function namersAvoiding(taken: ReadonlySet<string>): () => Namer {
  const stemFor = stemsAvoiding(taken);
  return () => {
    const [names, counts] = [new Map<Variable, string>(), new Map<string, number>()];
    const given = new Set<string>();
    const choose = (stem: string): string => {
      const count = counts.get(stem) ?? 0;
      const name = firstFree(stem, (other) => taken.has(other) || given.has(other), count);
      counts.set(stem, count + 1);
      given.add(name);
      return name;
    };
    return (variable) =>
      variable.isTemporary
        ? remembered(names, variable, () => choose(stemFor(variable.name)))
        : variable.name;
  };
}
