// Outputs, cell by cell. A text counts as one cell, which is never specified.
import type { Example, Globals, Shaped } from '../../../kernel/index.ts';

type Output = Example['output'];

export function cellsOf(output: Output): (number | null)[] {
  return Object.values(output)
    .flat(2)
    .map((cell) => (typeof cell === 'number' ? cell : null));
}

/** `change` also gets the cell's place in `cellsOf`. A global with no number left in it is left out. */
export function changed(
  globals: Globals,
  change: (value: number, place: number) => number | null,
): Output {
  let place = 0;
  const walk = (value: Globals[string]): Shaped<number | null> => {
    if (Array.isArray(value)) return value.map(walk) as Shaped<number | null>;
    place++;
    return typeof value === 'string' ? null : change(value, place - 1);
  };
  const entries = Object.entries(globals).map(([name, value]) => [name, walk(value)] as const);
  return Object.fromEntries(
    entries.filter(([, value]) => [value].flat(2).some((cell) => cell !== null)),
  );
}

export function specifiedCount(output: Output): number {
  return cellsOf(output).filter((cell) => cell !== null).length;
}
