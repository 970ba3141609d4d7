// The syntax tree: the program as it is written, with names not yet looked up.
import type { BinaryOperator, LogicalOperator } from '../core/operators.ts';
import type { Span } from '../diagnostics/source.ts';
import type { MacroDefinition } from './preprocessor.ts';

export interface Name {
  readonly kind: 'name';
  readonly name: string;
  readonly span: Span;
}

export type Expression =
  | Name
  | ({ readonly span: Span } & (
      | { kind: 'number'; value: number; character?: string }
      /** A use of a macro whose tokens turned out to be one whole expression. */
      | { kind: 'macro'; definition: MacroDefinition; value: Expression }
      | { kind: 'index'; array: Expression; index: Expression }
      | { kind: 'call'; callee: Name; operands: Expression[] }
      | { kind: 'prefix'; operator: PrefixOperator; operand: Expression }
      | { kind: 'increment'; by: 1 | -1; prefix: boolean; operand: Expression }
      | { kind: 'binary'; operator: BinaryOperator; left: Expression; right: Expression }
      | { kind: 'logical'; operator: LogicalOperator; left: Expression; right: Expression }
      | { kind: 'conditional'; test: Expression; ifTrue: Expression; ifFalse: Expression }
      | { kind: 'assign'; operator?: BinaryOperator; left: Expression; right: Expression }
      | { kind: 'sequence'; left: Expression; right: Expression }
    ));

/** `+` also stands for the cast `(int)`, and `void` for the cast `(void)`. */
export type PrefixOperator = '+' | '-' | '!' | '~' | 'sizeof' | 'void';

export type Initialiser =
  | Expression
  | { kind: 'list'; span: Span; items: { designators: Expression[]; value: Initialiser }[] };

export interface Specifiers {
  readonly type: 'int' | 'void';
  /** Only a function's definition may leave out its type, which is then `int`. */
  readonly isTyped: boolean;
  readonly storage?: 'static' | 'extern';
  readonly readOnly: boolean;
}

export interface VariableDeclaration {
  readonly kind: 'variable';
  readonly span: Span;
  readonly specifiers: Specifiers;
  readonly name: Name;
  /** `undefined` stands for `[]`. */
  readonly dimensions: (Expression | undefined)[];
  readonly initialiser?: Initialiser;
}

export interface FunctionDeclaration {
  readonly kind: 'function';
  readonly span: Span;
  readonly specifiers: Specifiers;
  readonly name: Name;
  /** Left out of a prototype such as `int f();`, which says nothing about them. */
  readonly parameters?: { name?: Name; readOnly: boolean; span: Span }[];
  readonly body?: Statement[];
}

/** One argument of a decoder: `x + 1`, `0..9`, `x: 0..9` or a bare `+`. */
export interface DecoderArgument {
  readonly span: Span;
  readonly expression?: Expression;
  readonly range?: { low: Expression; high: Expression };
  readonly symbol?: string;
}

export interface Hole {
  readonly kind: 'hole';
  readonly span: Span;
  readonly target?: Expression;
  readonly observed: Expression[];
  readonly layers: { name: Name; operands: Expression[] }[];
  readonly decoder: { name: Name; operands: DecoderArgument[] };
}

export type Statement =
  | VariableDeclaration
  | FunctionDeclaration
  | Hole
  | ({ readonly span: Span } & (
      | { kind: 'expression'; expression: Expression }
      | { kind: 'block'; body: Statement[] }
      /** The first `if` and each `else if` are arms, so a long chain is not a deep tree. */
      | { kind: 'if'; arms: { test: Expression; body: Statement }[]; otherwise?: Statement }
      | { kind: 'while' | 'do'; test: Expression; body: Statement }
      | { kind: 'for'; start: Statement[]; test?: Expression; step?: Expression; body: Statement }
      | { kind: 'switch'; subject: Expression; body: Statement }
      /** A label is `case value:`, or `default:` when it has no value. */
      | { kind: 'labelled'; labels: { span: Span; value?: Expression }[]; body?: Statement }
      | { kind: 'break' | 'continue' }
      | { kind: 'return'; value?: Expression }
      /** A notebook cell's last expression, which has no `;`. */
      | { kind: 'result'; expression: Expression }
    ));

export interface SyntaxTree {
  readonly statements: Statement[];
  readonly macros: MacroDefinition[];
}
