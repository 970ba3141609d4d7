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

/** `left, right` */
export interface Sequence {
  readonly kind: 'sequence';
  readonly span: Span;
  readonly left: Expression;
  readonly right: Expression;
}

export type Inner =
  | Core.Assignment<Inner>
  | Core.Swap<Inner>
  | Core.Print<Inner>
  | Core.Putchar<Inner>
  | Core.Assertion<Inner>
  | Increment
  | Sequence;

export type Expression = Core.Expression<Inner>;
export type Place = Core.Place<Inner>;
export type Declaration = Core.Declaration<Inner>;
export type Statement = Core.Statement<Inner>;
export type Node = Core.Node<Inner>;

/** Its routines' own bodies are still empty. */
export interface Sketch extends Core.Core {
  readonly bodies: ReadonlyMap<Core.Routine, readonly Statement[]>;
}
