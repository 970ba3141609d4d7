// The checked tree, from which Core is made. Its expressions may have effects, as C's do. It is described
// here, beside Core, so that one set of tools can walk and print both.
import type { Span } from '../diagnostics/source.ts';
import type * as Core from './core.ts';

export interface Increment {
  readonly kind: 'increment';
  readonly span: Span;
  readonly place: Place;
  readonly by: 1 | -1;
  readonly prefix: boolean;
}

/** `p++` moves the pointer, and its value is the way back: -1, or 0 for `++p`. So `*p++` is `p[p++]`. */
export interface Advance {
  readonly kind: 'advance';
  readonly span: Span;
  readonly variable: Core.Variable;
  readonly by: 1 | -1;
  readonly prefix: boolean;
}

/** `left, right` */
export interface Sequence {
  readonly kind: 'sequence';
  readonly span: Span;
  readonly left: Expression;
  readonly right: Expression;
}

export type Inner =
  | Core.Assignment<Inner>
  | Core.Pointing<Inner>
  | Core.Evaluation<Inner>
  | Advance
  | Core.Swap<Inner>
  | Core.Print<Inner>
  | Core.Putchar<Inner>
  | Core.Assertion<Inner>
  | Increment
  | Sequence;

export type Expression = Core.Expression<Inner>;
export type Call = Core.Call<Inner>;
/** Its variable is read after its row and its offset, which may move it. So is a place's. */
export type Pointer = Core.Pointer<Inner>;
export type Operand = Core.Operand<Inner>;
export type Place = Core.Place<Inner>;
export type Declaration = Core.Declaration<Inner>;
export type Statement = Core.Statement<Inner>;
export type Node = Core.Node<Inner>;

/** Its routines' own bodies are still empty. */
export interface Sketch extends Core.Core {
  readonly bodies: ReadonlyMap<Core.Routine, readonly Statement[]>;
}
