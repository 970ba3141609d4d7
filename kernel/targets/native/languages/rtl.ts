// RTL: a graph of three-address code, with as many registers as it likes.
import type { Block, Heading } from './code.ts';

/** From 0 up to its function's `registers`. Each is written before it is read, perhaps in many places. */
export type Pseudo = number;

export interface RtlFunction extends Heading {
  readonly parameters: readonly Pseudo[];
  readonly registers: number;
  /** It starts at the first, to which nothing jumps. */
  readonly blocks: readonly Block<Pseudo>[];
}
