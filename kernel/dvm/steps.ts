// What the exact and soft engines run: each block's micro-operations, with the shuffling of S and R
// already done. A value that would lie on a stack has a slot in its routine's frame.
import type { DecisionFacts, DecisionShape, Hole } from '../core/holes.ts';
import type { BinaryOperator, UnaryOperator } from '../core/operators.ts';
import type { Span } from '../diagnostics/source.ts';
import type { Effect } from './instructions.ts';
import type { IrProgram, IrRoutine } from './ir/ir.ts';
import type { Filling } from './model/model.ts';
import type { Storage, Stored } from './storage.ts';

/** A scalar that can be written: a slot of the current frame, or a global cell of H. */
export interface Scalar {
  readonly space: 'frame' | 'global';
  readonly index: number;
}

/** A `constant` is its own index, and a `size` is an entry of the layout's `sizes`. */
export type Operand = Scalar | { readonly space: 'constant' | 'size'; readonly index: number };

export type Step =
  | { kind: 'move'; target: Scalar; operand: Operand }
  | { kind: 'unary'; target: Scalar; operator: UnaryOperator; operand: Operand }
  | {
      kind: 'binary';
      target: Scalar;
      operator: BinaryOperator;
      left: Operand;
      right: Operand;
      span: Span;
    }
  | { kind: 'check'; index: Operand; length: Operand; array: Stored; span: Span }
  /** Gives the address of the first cell of a variable that is referred to. It is never 0. */
  | { kind: 'locate'; target: Scalar; array: Stored }
  /** If the array is a reference, the offset is such an address plus an index. */
  | { kind: 'load'; target: Scalar; array: Stored; offset: Operand }
  | { kind: 'store'; array: Stored; offset: Operand; operand: Operand }
  | { kind: 'clear'; array: Stored }
  | { kind: 'effect'; effect: Effect; operand: Operand; span: Span; refusal?: string };

/** How a block ends. `next` holds the numbers of blocks. */
export type Exit = { next: number[]; operands: Operand[]; span: Span } & (
  | { kind: 'jump' }
  /** To `next[0]` if the operand is true, and to `next[1]` if it is 0. */
  | { kind: 'branch' }
  | { kind: 'call'; routine: number; target: Scalar }
  | { kind: 'return' }
  | { kind: 'halt' }
  /** Puts a value into `target` if there is one, and otherwise picks one of `next`. */
  | { kind: 'decide'; decision: number; target?: Scalar }
);

export interface StepBlock {
  readonly steps: Step[];
  readonly exit: Exit;
}

export interface StepRoutine {
  readonly source: IrRoutine;
  /** A block that cannot be reached is left out. */
  readonly blocks: (StepBlock | undefined)[];
  /** Slots in a frame. The parameters come first, then the other named scalars. */
  readonly slotCount: number;
  readonly namedSlotCount: number;
  readonly parameterSlotCount: number;
}

/** One thing that a hole decides. */
export interface DecisionSite {
  readonly hole: Hole;
  readonly holeIndex: number;
  readonly shape: DecisionShape;
  readonly facts: DecisionFacts;
}

/** A program that has been checked and is ready for the engines, at any size. */
export interface Executable {
  readonly ir: IrProgram;
  readonly storage: Storage;
  readonly routines: StepRoutine[];
  readonly decisions: DecisionSite[];
  /** Decisions that the exact and soft engines make by themselves. Their numbers follow the others'. */
  readonly fixed?: readonly FixedDecision[];
}

export interface FixedDecision {
  /** Its number in the sketch's Core. */
  readonly place: number;
  readonly site: DecisionSite;
  /** A hole that observes real numbers has none. */
  readonly filling?: Filling;
  /** As a policy would answer. */
  readonly choose: (observed: Int32Array) => number;
  /** The same, with NaN where there is no answer. */
  readonly answer: (tuple: readonly number[]) => number;
}
