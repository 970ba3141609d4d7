// The checked tree. Every name has become the thing it names, built-in functions and decoders have
// become what they do, and whatever the types allow here is a valid program.
import type { Diagnostic } from '../diagnostics/diagnostics.ts';
import type { Span } from '../diagnostics/source.ts';
import type { Layer } from './layers.ts';
import type { BinaryOperator, LogicalOperator, UnaryOperator } from './operators.ts';

export interface Variable {
  readonly name: string;
  readonly span: Span;
  /** A static variable lasts like a global, but examples cannot name it. */
  readonly storage: 'global' | 'static' | 'local';
  /** None, one or two constant expressions. */
  readonly dimensions: readonly Expression[];
  readonly readOnly: boolean;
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
export interface Place {
  readonly kind: 'place';
  readonly span: Span;
  readonly variable: Variable;
  readonly indexes: readonly Expression[];
}

export type Expression =
  | Place
  | ({ readonly span: Span } & (
      | { kind: 'number'; value: number; character?: string }
      | { kind: 'macro'; name: string }
      | { kind: 'length'; variable: Variable; dimension: number }
      | { kind: 'unary'; operator: UnaryOperator; operand: Expression }
      | { kind: 'binary'; operator: BinaryOperator; left: Expression; right: Expression }
      | { kind: 'logical'; operator: LogicalOperator; left: Expression; right: Expression }
      | { kind: 'conditional'; test: Expression; ifTrue: Expression; ifFalse: Expression }
      | { kind: 'assign'; operator?: BinaryOperator; place: Place; value: Expression }
      | { kind: 'increment'; by: 1 | -1; prefix: boolean; place: Place }
      | { kind: 'sequence'; left: Expression; right: Expression }
      | { kind: 'call'; callee: Routine; operands: Expression[] }
      | { kind: 'print'; operands: Expression[] }
      | { kind: 'putchar' | 'assert'; operand: Expression }
      | { kind: 'swap'; left: Place; right: Place }
    ));

/** One thing that a hole decides: the value of a place, or which action to take. */
export type Decision =
  /** Without `values`, the examples say which are possible. */
  | { kind: 'value'; target: Place; values?: number[] }
  /** Each action is a list of expressions, evaluated for their effects. */
  | { kind: 'action'; actions: Expression[][] };

export interface Hole {
  readonly kind: 'hole';
  readonly span: Span;
  /** None has an effect, or changes when an earlier decision of this hole is carried out. */
  readonly observed: Expression[];
  /** The observed expressions as the sketch writes them; see `observed` for why they may differ. */
  readonly written: Expression[];
  readonly layers: Layer[];
  readonly decisions: Decision[];
  /** The same in terms of `written`, for showing. */
  readonly writtenDecisions: Decision[];
}

/** Sets a variable to zero, and then some of its cells to values. */
export interface Declaration {
  readonly kind: 'declare';
  readonly span: Span;
  readonly variable: Variable;
  readonly cells: { indexes: number[]; value: Expression }[];
}

/** `case value:`, or `default:` when it has no value. It labels the statement after it. */
export interface Case {
  readonly kind: 'case';
  readonly span: Span;
  readonly value?: Expression;
}

export type Statement =
  | Hole
  | Declaration
  | Case
  | ({ readonly span: Span } & (
      | { kind: 'expression'; expression: Expression }
      | { kind: 'block'; body: Statement[] }
      /** The first `if` and each `else if` are arms, so a long chain is not a deep tree. */
      | { kind: 'if'; arms: { test: Expression; body: Statement }[]; otherwise?: Statement }
      | { kind: 'while' | 'do'; test: Expression; body: Statement }
      | { kind: 'for'; start: Statement[]; test?: Expression; step?: Expression; body: Statement }
      | { kind: 'switch'; subject: Expression; cases: Case[]; body: Statement }
      | { kind: 'break' | 'continue' }
      | { kind: 'return'; value?: Expression }
    ));

/** A function. One that returns a value and ends without giving any gives 0. */
export interface Routine {
  readonly name: string;
  readonly span: Span;
  readonly parameters: Variable[];
  readonly returnsValue: boolean;
  readonly body: Statement[];
}

export interface Sketch {
  /** Each comes after those that its value uses. */
  readonly macros: Macro[];
  /** With the static variables. Each comes after those that its size uses. */
  readonly globals: Variable[];
  readonly routines: Routine[];
  /** In the order of the text. */
  readonly holes: Hole[];
  /** The whole run: constant initialisers, the top-level statements in order, then `main`. */
  readonly start: Routine;
}
