import type { Core } from '../core/core.ts';
import type { Source } from '../diagnostics/source.ts';
import type { Executable } from './steps.ts';

/** A sketch or an IR text, checked and compiled. `parse` makes one. */
export interface Program {
  readonly source: Source;
  /** A program that was read from IR has none. */
  readonly core?: Core;
  readonly executable: Executable;
}
