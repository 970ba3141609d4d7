// What an example is, whichever kind of file it came from.
import type { Span } from '../diagnostics/source.ts';

/** A variable's value: a number, a list, or a list of rows of equal length. */
export type Shaped<Cell> = Cell | Cell[] | Cell[][];

export interface Example {
  /** Globals and macros, by name. */
  readonly input: Readonly<Record<string, Shaped<number>>>;
  /** Globals at the end of the run, by name. `null` matches anything. */
  readonly output: Readonly<Record<string, Shaped<number | null>>>;
  /** Where the example is written, if it came from a text. */
  readonly span?: Span;
  /** The line that names its variables, if it came from a table. */
  readonly header?: Span;
  /** The columns or keys that stood beside its input and output, such as `id`. */
  readonly ignored?: readonly string[];
}
