// What RTL, LTL, Linear and Mach have in common: three-address instructions. They differ in the places that
// hold values, and in how control is laid out.
import type { IntegerType } from '../../../core/types.ts';
import type { Addressing, Condition, Operation } from '../architecture.ts';

/** `line` is the sketch's, or 0 in the run-time support. Only `result` is written. */
export type Instruction<Place> = {
  readonly line: number;
  readonly operands: readonly Place[];
} & (
  | { readonly kind: 'move'; readonly result: Place }
  | { readonly kind: 'operation'; readonly operation: Operation; readonly result: Place }
  | { readonly kind: 'load'; readonly addressing: Addressing; readonly result: Place }
  /** The value is the last operand, after those of the addressing. */
  | { readonly kind: 'store'; readonly addressing: Addressing; readonly result?: never }
  /** Of one of the program's functions, or else of the C library's. */
  | { readonly kind: 'call'; readonly callee: string; readonly result?: Place }
);

/** A block's position in its function. */
export type Label = number;

export type Exit<Place> = { readonly line: number; readonly operands: readonly Place[] } & (
  | { readonly kind: 'jump'; readonly target: Label }
  | {
      readonly kind: 'branch';
      readonly condition: Condition;
      readonly ifTrue: Label;
      readonly ifFalse: Label;
    }
  /** With its operand, if it has one. */
  | { readonly kind: 'return' }
  /** It follows a call that does not come back, so the way here is seldom taken. */
  | { readonly kind: 'stop' }
);

export interface Block<Place> {
  readonly instructions: readonly Instruction<Place>[];
  readonly exit: Exit<Place>;
}

export interface Heading {
  readonly name: string;
  readonly line: number;
  /** Whether C can call it. A weak one gives way to C's own of that name, as `main` does. */
  readonly linkage: 'local' | 'global' | 'weak';
  /** The size of its local arrays, which the term `frame` points to. */
  readonly arrayBytes: number;
  /** A call of itself may be given a pointer into them. */
  readonly mayLendArrays?: boolean;
}

/** The values, as 32 bits, of some cells that follow one another. */
export interface Run {
  readonly start: number;
  readonly values: readonly number[];
}

export type Datum = { readonly name: string; readonly linkage: 'local' | 'global' } &
  /** `runs` are in ascending order, and the cells outside them are 0. */
  (
    | {
        readonly kind: 'integers';
        readonly type: IntegerType;
        readonly length: number;
        readonly runs: readonly Run[];
        readonly isReadOnly: boolean;
      }
    /** Read-only, and ended by a zero byte. */
    | { readonly kind: 'text'; readonly text: string }
  );

/** A whole program, in any of the languages. It starts at `main`. */
export interface Unit<Func extends Heading> {
  readonly data: readonly Datum[];
  readonly functions: readonly Func[];
}
