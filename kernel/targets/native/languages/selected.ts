// Selected code: RTL in which an operand may still be a whole tree of the processor's instructions.
import type { Addressing, Operation } from '../architecture.ts';
import type { Block } from './code.ts';
import type { Pseudo, RtlFunction } from './rtl.ts';

export type Computation = { readonly operands: readonly Tree[] } & (
  | { readonly kind: 'operation'; readonly operation: Operation }
  | { readonly kind: 'load'; readonly addressing: Addressing }
);

export type Tree = Pseudo | Computation;

export interface SelectedFunction extends Omit<RtlFunction, 'blocks'> {
  /** Each result is a `Pseudo`. */
  readonly blocks: readonly Block<Tree>[];
}
