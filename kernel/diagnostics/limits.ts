import { fail } from './diagnostics.ts';
import type { Span } from './source.ts';

/** How large and how deep a program may be. docs/language.md lists these for users. */
export const LIMITS = {
  /** Characters in one source text. */
  sourceLength: 2 ** 23,
  /** Tokens in one source text, and again those that its macros expand to. */
  tokens: 2 ** 20,
  /** Depth of the syntax tree. Each link of an operator chain is a level; an `else if` is not. */
  nesting: 500,
  /** Instructions and labels that a sketch compiles to. */
  instructions: 2 ** 21,
  /** Bytes in all the strings of a sketch. Each becomes a cell's first value, or a statement. */
  text: 2 ** 18,
  /** Parameters of one function. */
  parameters: 1000,
  /** Local variables of one function, which must fit on Node's stack together. */
  locals: 20_000,
  /** Values that wait on S and R within one call. */
  waitingValues: 4096,
  /** Integers in all global arrays, and again in the local arrays of all calls in progress. */
  cells: 2 ** 26,
  /** Numbers in all globals of `float`. */
  reals: 2 ** 28,
  /** Scalars in all calls in progress. */
  slots: 2 ** 25,
  /** Calls in progress. */
  callDepth: 250_000,
  /** Decisions in all holes: one for each variable of a `manipulate`, and one for any other hole. */
  decisions: 1000,
  /** Actions or values that a hole chooses among. */
  outcomes: 1024,
  /** Operators and operands in all holes, once each action and each ordering is written out. */
  holeParts: 2 ** 19,
  /** Values that one hole observes. */
  observed: 64,
  /** Numbers in all the floats and arrays of them that one hole observes. */
  observedReals: 2 ** 24,
  /** Entries in the table of one decision in training: the different tuples that its hole observes. */
  tableEntries: 2 ** 20,
  /** Probabilities that gradient descent keeps: those entries times their outcomes, for all holes. */
  probabilities: 2 ** 25,
  /** Units or channels in one layer, and the size of a `conv` or a `pool`. */
  /** Bytes in a file of real numbers that an example names, once it is unpacked. */
  dataFileBytes: 2 ** 30,
  /** Pixels in a PNG or JPEG file. */
  pixels: 2 ** 24,
  /** Units in one layer. */
  layerWidth: 1024,
  /** Of a layer over real numbers. Its outputs are for one picture. */
  layerWeights: 2 ** 23,
  layerOutputs: 2 ** 25,
} as const;

export function tooDeep(span: Span): never {
  const hint = 'split it up; each operator in a chain counts as a level';
  return fail(span, `this is nested more than ${LIMITS.nesting} deep`, hint);
}
