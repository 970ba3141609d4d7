// Where tables and examples lie in the memory that generated code reads.
//
// Decisions that observe the same values share a table, with a column each and a row for each tuple. A row
// is made when a run first asks for it. It notes the last run that read it, and each run logs the numbers
// of the rows that it reads, once each.
import type { Layout } from '../layout.ts';
import { boxSize } from '../model/tuples.ts';
import type { Range } from './policy.ts';

export interface TableShape {
  readonly decisions: readonly number[];
  /** Tuples within these are looked up directly. Any other costs a call and a hash. */
  readonly ranges: readonly Range[];
}

/** A row's cells. Its outcomes follow from `outcomes` on. */
export const ROW = { lastRun: 0, number: 1, outcomes: 2 };

/** An example has this for every four globals. The mask has a bit for each that is an output. */
export const QUAD = { start: 0, expected: 4, mask: 8, cells: 9 };

export function quadsIn({ globalCells }: Layout): number {
  return Math.max(1, Math.ceil(globalCells / 4));
}

/** The room after the tables, for local arrays. A run that needs more is left to JavaScript. */
export const ARRAY_CELLS = 2 ** 20;

/** Annealing is of no use on more rows, and the log must hold those that every example reads. */
export const MOST_ROWS = 2 ** 14;
export const MOST_LOGGED = 2 ** 20;

/** The most tuples that a table's directory holds. */
const MOST_DIRECT = 2 ** 16;

export class TableMap {
  /** For each decision. */
  readonly places: { readonly table: number; readonly column: number }[] = [];
  /** For each table, the first of the cells that hold each tuple's row, or 0 until that is made. */
  readonly directories: (number | undefined)[];
  readonly log: number;
  readonly rows: number;
  readonly end: number;

  constructor(
    readonly shapes: readonly TableShape[],
    first: number,
  ) {
    let next = first;
    this.directories = shapes.map(({ decisions, ranges }, table) => {
      decisions.forEach((decision, column) => (this.places[decision] = { table, column }));
      const size = boxSize(ranges);
      return size > 0 && size <= MOST_DIRECT ? (next += size) - size : undefined;
    });
    const widest = Math.max(...shapes.map(({ decisions }) => decisions.length));
    this.log = next;
    this.rows = this.log + MOST_LOGGED + MOST_ROWS;
    this.end = this.rows + MOST_ROWS * (ROW.outcomes + widest);
  }
}
