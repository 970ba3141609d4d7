// Linear: LTL's instructions in a list, with labels and jumps in place of the graph.
import type { Heading, Instruction } from './code.ts';
import type { Location } from './ltl.ts';
import type { MachInstruction } from './mach.ts';

export type LinearInstruction =
  | Instruction<Location>
  | Extract<MachInstruction, { kind: 'label' | 'jump' | 'branch' }>
  /** They are LTL's exits. */
  | {
      readonly kind: 'return' | 'stop';
      readonly line: number;
      readonly operands: readonly Location[];
    };

export interface LinearFunction extends Heading {
  readonly code: readonly LinearInstruction[];
}
