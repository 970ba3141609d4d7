// Chooses what a module offers and under which names, and says why anything is left out.
import { typesWithin } from './boundary.ts';
import { alwaysReaches, calleesOf, type Constructor, type Definition, isClosure } from './core.ts';
import { type DataTypes, signatureOf } from './data-types.ts';
import type { Replacements } from './library.ts';
import type { Global } from './lower.ts';
import type { Annotation, MiniMl } from './miniml.ts';
import { decoded } from './names.ts';
import { groupsFrom } from './optimise.ts';

export interface Offered {
  readonly coqName: string;
  readonly global: Global;
}

export interface Omission {
  readonly coqName: string;
  readonly reason: string;
}

/** The library's constructors that the JSON has given a capital. */
const CAPITALISED = /^(Inl|Inr|Inleft|Inright|ExistT2?|Exist2)\d*$/;

export function coqNameOf(tag: Constructor, { origins }: MiniMl): string {
  const origin = origins?.find(({ kind, name }) => kind === 'constructor' && name === tag.name);
  if (origin || !CAPITALISED.test(tag.name)) return origin?.coqName ?? decoded(tag.name);
  return tag.name[0].toLowerCase() + tag.name.slice(1);
}

export function annotationOf(coqName: string, { annotations }: MiniMl): Annotation | undefined {
  return annotations?.defined.find((each) => each.coqName === coqName);
}

/** A function that calls itself whatever happens is a cofixpoint, which the JSON does not mark. */
function callsItselfAlways(definition: Definition): boolean {
  return alwaysReaches(
    definition.body,
    (term) => term.kind === 'call' && term.callee === definition && !isClosure(term),
  );
}

/** All but what serves only replaced functions. The user's take the names that the library's hold. */
function offeredWithoutOrigins(
  globals: readonly Global[],
  { served, replaced }: Replacements,
): Offered[] {
  const roots = globals.filter((each) => replaced.has(each) || !served.has(each));
  const needed = new Set(groupsFrom(roots).flat());
  const byName = new Map(globals.map((each) => [each.name, each]));
  const isLibrary = (global: Global): boolean => replaced.has(global) || !needed.has(global);

  /** After the library's `add`, Coq calls its namesakes `add0`, `add1`… without a gap. */
  function usersNamesakeOf({ name, type }: Global): Global | undefined {
    const namesakes: Global[] = [];
    while (byName.has(name + namesakes.length)) {
      namesakes.push(byName.get(name + namesakes.length)!);
    }
    const own = namesakes.filter((each) => !isLibrary(each));
    return own.findLast((each) => JSON.stringify(each.type) === JSON.stringify(type)) ?? own.at(-1);
  }

  return globals.flatMap((each) => {
    const global = (isLibrary(each) && usersNamesakeOf(each)) || each;
    return needed.has(global) ? [{ coqName: decoded(each.name), global }] : [];
  });
}

export function select(
  program: MiniMl,
  types: DataTypes,
  globals: readonly Global[],
  library: Replacements,
): { offered: Offered[]; omissions: Omission[] } {
  const coqNames = new Map(
    program.origins
      ?.filter(({ kind }) => kind === 'definition')
      .map(({ name, coqName }) => [name, coqName]),
  );
  const candidates = program.origins
    ? globals.flatMap((global) =>
        coqNames.has(global.name) ? [{ coqName: coqNames.get(global.name)!, global }] : [],
      )
    : offeredWithoutOrigins(globals, library);

  const obstacles = new Map<Definition, { readonly owner: Definition; readonly what: string }>();
  for (const group of groupsFrom(globals)) {
    const isEndless = (each: Definition): boolean =>
      callsItselfAlways(each) ||
      (group.length > 1 && each.parameters.length === 0 && !isClosure(each.body));
    const [found] = group.flatMap((owner) => {
      const what = (owner as Global).obstacle ?? (isEndless(owner) ? 'a cofixpoint' : undefined);
      return what
        ? [{ owner, what }]
        : calleesOf(owner).flatMap((callee) => obstacles.get(callee) ?? []);
    });
    if (found) for (const member of group) obstacles.set(member, found);
  }

  function reasonAgainst(global: Global): string | undefined {
    const { owner, what } = obstacles.get(global) ?? {};
    if (owner === global) return `${what} is not supported`;
    if (owner) {
      return `it needs '${coqNames.get(owner.name) ?? decoded(owner.name)}', where ${what} is not supported`;
    }
    for (const type of typesWithin(global.type, types)) {
      if (type.kind === 'unknown') {
        return 'its type is abstract or depends on a value, so Python values cannot be converted to it';
      }
      if (type.kind === 'named' && types.byName.get(type.name)!.isCoinductive) {
        return `the coinductive type '${type.name}' is not supported`;
      }
    }
    return undefined;
  }

  const judged = candidates
    .filter(({ global }) => signatureOf(global.type).at(-1)!.kind !== 'erased')
    .map((each) => ({ ...each, reason: reasonAgainst(each.global) }));
  return {
    offered: judged.filter(({ reason }) => !reason),
    omissions: judged.flatMap(({ coqName, reason }) => (reason ? [{ coqName, reason }] : [])),
  };
}
