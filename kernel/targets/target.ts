// What a target is given, and what it gives.
import type { Core } from '../core/core.ts';
import type { Source } from '../diagnostics/source.ts';
import type { BuiltInput } from '../dvm/built-input.ts';
import type { SizeRule } from '../dvm/size-rules.ts';
import type { Typed } from '../dvm/values.ts';
import type { Example } from '../examples/example.ts';
import type { Commented } from './comments.ts';
import type { FillOptions } from './fill/fill.ts';

export interface ExportRequest {
  readonly source: Source;
  /** It has no holes, and no switch jumps over a declaration in it. */
  readonly core: Core;
  readonly commentsOn: Commented['commentsOn'];
  /** Lines for a comment at the top: where the program came from, and what to know about it. */
  readonly heading: readonly string[];
  /** With the names that it was given, and known to fit the sketch. A string in it is a text. */
  readonly input: Example<Typed>['input'];
  /** The sizes and values that `input` makes for. It may throw where there is no input. */
  readonly bind: () => BuiltInput;
  /** For a target that takes its input when it runs: what a global's length says of its size. */
  readonly sizeRule: (array: string, dimension: number) => SizeRule;
  readonly printsGlobals: boolean;
  readonly checked: boolean;
}

export interface Target extends FillOptions {
  /** It has no place for the sketch's comments, so they are not looked for. */
  readonly dropsComments?: boolean;
  /** It cannot take a sketch that has a `float`. */
  readonly refusesReals?: boolean;
  /** Its globals of `float` get their values from the input that is built in, or else from the user's own code. */
  readonly buildsRealsIn?: boolean;
  /** The lines of the exported file. */
  readonly print: (request: ExportRequest) => string[];
}
