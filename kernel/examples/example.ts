// What an example is, whichever kind of file it came from.
import type { Span } from '../diagnostics/source.ts';

/** A variable's value: one cell, a list, or a list of rows of equal length. Real numbers may lie four lists deep. */
export type Shaped<Cell> = Cell | Cell[] | Cell[][];

/** What a string means depends on its variable's type: it is a text, a file's name, or a number such as "0x1d0f". */
export type Written = number | string | boolean;

export interface Example<Cell = Written> {
  /** Globals and macros, by name. */
  readonly input: Readonly<Record<string, Shaped<Cell>>>;
  /** Globals at the end of the run, by name. `null` matches anything. */
  readonly output: Readonly<Record<string, Shaped<Cell | null>>>;
  /** Where the example is written, if it came from a text. */
  readonly span?: Span;
  /** The line that names its variables, if it came from a table. */
  readonly header?: Span;
  /** The columns or keys that stood beside its input and output, such as `id`. */
  readonly ignored?: readonly string[];
}

/** What a caller of the library may give for a variable: lists to any depth, of which the innermost may be typed arrays. */
export type Nested<Cell> = Cell | (ArrayBufferView & ArrayLike<number>) | readonly Nested<Cell>[];

/** An example as a caller may make it in memory, with pictures in it. Checking it gives an `Example`. */
export interface GivenExample extends Omit<Example, 'input' | 'output'> {
  readonly input: Readonly<Record<string, Nested<Written>>>;
  readonly output: Readonly<Record<string, Nested<Written | null>>>;
}
