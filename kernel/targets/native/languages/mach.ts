// Mach: a list of instructions on the machine's registers, with a frame that is laid out to the byte.
import type { Condition, Register } from '../architecture.ts';
import type { Heading, Instruction, Label } from './code.ts';

/** Offsets are in bytes from the stack pointer, which does not move within a function's body. */
export interface Frame {
  /** How far the prologue lowers the stack pointer. It may be 0. */
  readonly size: number;
  /** The registers that the prologue saves and each return restores, with the return address if it is in one. */
  readonly saved: readonly { readonly register: Register; readonly offset: number }[];
  /** Where the term `frame` points. */
  readonly arrays: number;
}

export type MachInstruction =
  /** A call's operands and result are where the conventions put them, and are listed only for analyses. */
  | Instruction<Register>
  | ({ readonly line: number } & (
      | { readonly kind: 'label' | 'jump'; readonly label: Label }
      /** It jumps if the condition holds. */
      | {
          readonly kind: 'branch';
          readonly condition: Condition;
          readonly operands: readonly Register[];
          readonly label: Label;
        }
      /** A whole register, from or to a slot of eight bytes. Incoming arguments lie beyond the frame. */
      | {
          readonly kind: 'get-stack' | 'set-stack';
          readonly register: Register;
          readonly offset: number;
        }
      | { readonly kind: 'return' }
    ));

export interface MachFunction extends Heading {
  readonly frame: Frame;
  readonly code: readonly MachInstruction[];
}
