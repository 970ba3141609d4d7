// Core: the one language that the engines and the targets start from. `hncp compile --emit core` prints it.
//
// Only statements assign and print. An expression may call a routine, but never where the order would
// matter: the operands of one statement may be evaluated in any order, and a place that is both read
// and written may be found twice. At most that changes which of two faults stops the run.
//
// Every index is checked against its own dimension, and every divisor against 0.
//
// The checked tree is made of the same nodes, but lets effects stand inside expressions. `Inner` is for
// those extra kinds of expression, which checked.ts lists. Core has none.
import type { Diagnostic } from '../diagnostics/diagnostics.ts';
import type { Span } from '../diagnostics/source.ts';
import type { Hole } from './holes.ts';
import type { BinaryOperator, LogicalOperator, UnaryOperator } from './operators.ts';

export interface Variable {
  readonly name: string;
  readonly span: Span;
  /** A static variable lasts like a global, but examples cannot name it. */
  readonly storage: 'global' | 'static' | 'local';
  /** None, one or two constant expressions. */
  readonly dimensions: readonly Expression[];
  readonly readOnly: boolean;
  /** The sketch does not have it, so its name is only a suggestion. */
  readonly isTemporary?: boolean;
}

/** A `#define` whose value is a constant expression, so that examples may give it another. */
export interface Macro {
  readonly name: string;
  readonly span: Span;
  /** Left out if the program never uses the macro as a constant. */
  readonly value?: Expression;
  /** Why it has to keep its own value. */
  readonly fixedBy?: Diagnostic;
}

/** A scalar or an array's element. As an item of `print`, also an array or one of its rows. */
export interface Place<Inner = never> {
  readonly kind: 'place';
  readonly span: Span;
  readonly variable: Variable;
  readonly indexes: readonly Expression<Inner>[];
}

export interface Call<Inner = never> {
  readonly kind: 'call';
  readonly span: Span;
  readonly callee: Routine;
  readonly operands: readonly Expression<Inner>[];
}

export type Expression<Inner = never> =
  | Inner
  | Place<Inner>
  | Call<Inner>
  | ({ readonly span: Span } & (
      | { kind: 'number'; value: number; character?: string }
      | { kind: 'macro'; name: string }
      | { kind: 'length'; variable: Variable; dimension: number }
      | { kind: 'unary'; operator: UnaryOperator; operand: Expression<Inner> }
      | {
          kind: 'binary';
          operator: BinaryOperator;
          left: Expression<Inner>;
          right: Expression<Inner>;
        }
      | {
          kind: 'logical';
          operator: LogicalOperator;
          left: Expression<Inner>;
          right: Expression<Inner>;
        }
      | {
          kind: 'conditional';
          test: Expression<Inner>;
          ifTrue: Expression<Inner>;
          ifFalse: Expression<Inner>;
        }
    ));

/** `place = value`, or with an operator `place += value`. */
export interface Assignment<Inner = never> {
  readonly kind: 'assign';
  readonly span: Span;
  readonly place: Place<Inner>;
  readonly operator?: BinaryOperator;
  readonly value: Expression<Inner>;
}

export interface Swap<Inner = never> {
  readonly kind: 'swap';
  readonly span: Span;
  readonly left: Place<Inner>;
  readonly right: Place<Inner>;
}

/** Evaluates all its items before it writes any. */
export interface Print<Inner = never> {
  readonly kind: 'print';
  readonly span: Span;
  readonly operands: readonly Expression<Inner>[];
}

export interface Putchar<Inner = never> {
  readonly kind: 'putchar';
  readonly span: Span;
  readonly operand: Expression<Inner>;
}

export interface Assertion<Inner = never> {
  readonly kind: 'assert';
  readonly span: Span;
  readonly operand: Expression<Inner>;
  /** Why a filled hole has no answer. Each `%d` in `format` stands for one of `values`. */
  readonly refusal?: { readonly format: string; readonly values: readonly Expression[] };
}

/** For what its calls do, or because it may fault. */
export interface Evaluation<Inner = never> {
  readonly kind: 'evaluate';
  readonly span: Span;
  readonly operand: Expression<Inner>;
}

/** A statement that holds no others, and after which the run goes on to the next. */
export type Effect<Inner = never> =
  | Assignment<Inner>
  | Swap<Inner>
  | Print<Inner>
  | Putchar<Inner>
  | Assertion<Inner>
  | Evaluation<Inner>;

/**
 * Sets a local variable to zero, and then some of its cells to values. For a global or a static one the
 * values are constants, and an input that sets the variable takes their place.
 */
export interface Declaration<Inner = never> {
  readonly kind: 'declare';
  readonly span: Span;
  readonly variable: Variable;
  readonly cells: readonly { indexes: number[]; value: Expression<Inner> }[];
}

export interface Block<Inner = never> {
  readonly kind: 'block';
  readonly span: Span;
  readonly body: Statement<Inner>[];
  /** It gives this global its first value, and so is skipped if the input sets it. */
  readonly initialises?: Variable;
  /** It is what the hole with this index stands for. */
  readonly hole?: number;
}

/** `case value:`, or `default:` when it has no value. It labels the statement after it. */
export interface Case {
  readonly kind: 'case';
  readonly span: Span;
  readonly value?: Expression;
}

export type Statement<Inner = never> =
  | Effect<Inner>
  | Declaration<Inner>
  | Block<Inner>
  | Case
  | ({ readonly span: Span } & (
      | { kind: 'remark'; lines: readonly string[] }
      /** The first `if` and each `else if` are arms, so a long chain is not a deep tree. */
      | {
          kind: 'if';
          arms: { test: Expression<Inner>; body: Statement<Inner> }[];
          otherwise?: Statement<Inner>;
        }
      | { kind: 'while' | 'do'; test: Expression<Inner>; body: Statement<Inner> }
      | {
          kind: 'for';
          start: Statement<Inner>[];
          test?: Expression<Inner>;
          step: (Assignment<Inner> | Evaluation<Inner>)[];
          body: Statement<Inner>;
        }
      | { kind: 'switch'; subject: Expression<Inner>; cases: Case[]; body: Statement<Inner> }
      | { kind: 'break' | 'continue' }
      | { kind: 'return'; value?: Expression<Inner> }
    ));

export type Node<Inner = never> = Expression<Inner> | Statement<Inner>;
export type If = Statement & { kind: 'if' };
export type Loop = Statement & { kind: 'while' | 'do' | 'for' };
export type Switch = Statement & { kind: 'switch' };

/** A function. One that returns a value does so on every path. */
export interface Routine {
  readonly name: string;
  readonly span: Span;
  readonly parameters: Variable[];
  readonly returnsValue: boolean;
  readonly body: Statement[];
  /**
   * It has no body, and stands for the decision with this number, counted through all holes. A call
   * gives it what its hole observes, and gets a value or the number of an action.
   */
  readonly decision?: number;
}

export interface Core {
  /** Each comes after those that its value uses. */
  readonly macros: Macro[];
  /** With the static variables. Each comes after those that its size uses. */
  readonly globals: Variable[];
  /** Those that have bodies. */
  readonly routines: Routine[];
  /** In the order of the text. */
  readonly holes: Hole[];
  /** The whole run: constant initialisers, the top-level statements in order, then `main`. */
  readonly start: Routine;
}
