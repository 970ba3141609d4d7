// Outputs, cell by cell.
import type { Example, Sequence, Shaped } from '../../../kernel/index.ts';
import { Binder } from '../../../kernel/internal.ts';
import type { Case } from '../case.ts';

export type Output = Example<number>['output'];

/** Globals with a number for each cell, also where they hold a text. */
export type Numbers = Example<number>['input'];

export type Choices = Omit<Sequence, 'globals'> & { readonly globals?: Numbers };

export function inNumbers({ program, input }: Case, sequence: Sequence): Choices {
  const { globals: output } = sequence;
  if (!output) return { ...sequence, globals: undefined };
  const binder = new Binder(program.executable);
  const [{ layout, expected }] = binder.bindAll([{ input, output }]);
  const cells = new Int32Array(layout.globalCells);
  expected.addresses.forEach((address, at) => (cells[address] = expected.values[at]));
  const entries = Object.keys(output).map((name) => [
    name,
    binder.readNumbers(layout, cells, name),
  ]);
  return { ...sequence, globals: Object.fromEntries(entries) as Numbers };
}

export function cellsOf(output: Output): (number | null)[] {
  return Object.values(output).flat(2);
}

/** `change` also gets the cell's place in `cellsOf`. A global with no number left in it is left out. */
export function changed(
  globals: Numbers,
  change: (value: number, place: number) => number | null,
): Output {
  let place = 0;
  const walk = (value: Shaped<number>): Shaped<number | null> =>
    Array.isArray(value) ? (value.map(walk) as Shaped<number | null>) : change(value, place++);
  const entries = Object.entries(globals).map(([name, value]) => [name, walk(value)] as const);
  return Object.fromEntries(
    entries.filter(([, value]) => [value].flat(2).some((cell) => cell !== null)),
  );
}

export function specifiedCount(output: Output): number {
  return cellsOf(output).filter((cell) => cell !== null).length;
}
