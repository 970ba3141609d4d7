// Looks into values without running a cell's getters or proxies, which could change state or hang.
import { types } from 'node:util';

/** Node has getters for globals such as `process`. This module is loaded before any cell runs. */
const harmless = new WeakSet<object>(
  Object.values(Object.getOwnPropertyDescriptors(globalThis)).flatMap(
    ({ get }: { get?: object }) => get ?? [],
  ),
);

/** Lets a getter or a proxy of the notebook's own be looked through. */
export function markHarmless<Thing extends object>(thing: Thing): Thing {
  harmless.add(thing);
  return thing;
}

/** The value and what it inherits from, as far as the first proxy that a cell made. */
export function ancestryOf(value: unknown): object[] {
  if (value === undefined || value === null) return [];
  const object = Object(value) as object;
  if (types.isProxy(object) && !harmless.has(object)) return [];
  return [object, ...ancestryOf(Object.getPrototypeOf(object))];
}

/** `owner[name]`, or nothing if only a cell's code could tell. */
export function peek(owner: unknown, name: string): unknown {
  const holder = ancestryOf(owner).find((each) => Object.hasOwn(each, name));
  const property: { value?: unknown; get?: () => unknown } | undefined =
    holder && Object.getOwnPropertyDescriptor(holder, name);
  return property?.get && harmless.has(property.get) ? property.get.call(owner) : property?.value;
}
