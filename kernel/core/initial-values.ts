// An array's initialiser as a target writes it: a list, or a list of rows, with zeros in the gaps.
import { literal } from './build.ts';
import type { Declaration, Expression } from './core.ts';

/** A list may have this many zeros for each value that the sketch gives, and this many to begin with. */
const MOST_ZEROS = 64;

/** Whether a list of its values is short enough. */
export function isListable({ cells }: Declaration): boolean {
  const ends = [0, 1].map((dimension) =>
    cells.reduce((end, { indexes }) => Math.max(end, (indexes[dimension] ?? 0) + 1), 1),
  );
  return ends[0] * ends[1] <= MOST_ZEROS * (cells.length + 1);
}

/** Zeros at the end of a list are left out. */
export function listedValues<Item>(
  { variable, cells, span }: Declaration,
  print: (value: Expression) => Item,
): Item[] | Item[][] {
  const isFlat = variable.dimensions.length === 1;
  const rows: (Expression | undefined)[][] = [];
  for (const { indexes, value } of cells) {
    (rows[isFlat ? 0 : indexes[0]] ??= [])[indexes.at(-1)!] = value;
  }
  const printRow = (row: (Expression | undefined)[] = []): Item[] =>
    Array.from(row, (value) => print(value ?? literal(0, span)));
  return isFlat ? printRow(rows[0]) : Array.from(rows, (row) => printRow(row));
}
