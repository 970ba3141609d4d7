// The syntax tree: the program as it is written, with names not yet looked up.
import type { LogicalOperator, WrittenOperator } from '../core/operators.ts';
import type { TypeName } from '../core/types.ts';
import type { Span } from '../diagnostics/source.ts';
import type { Directives, MacroDefinition } from './preprocessor.ts';

export interface Name {
  readonly kind: 'name';
  readonly name: string;
  readonly span: Span;
}

export type Expression =
  | Name
  | ({ readonly span: Span } &
      /** Its value may be too large for any type. */
      (
        | {
            kind: 'number';
            value: number;
            character?: string;
            isUnsigned?: boolean;
            radix?: 2 | 8 | 16;
          }
        | { kind: 'string'; bytes: readonly number[] }
        /** `origin` is where it is written, which its copies from macros share. Each has its own `position` among the tokens. */
        | {
            kind: 'short hole';
            observed: Expression[];
            range?: Range;
            origin: Span;
            position: number;
          }
        | { kind: 'cast'; specifiers: Specifiers; shape: Shape; operand: Expression }
        | { kind: 'size of type'; specifiers: Specifiers; shape: Shape }
        /** A use of a macro whose tokens turned out to be one whole expression. */
        | { kind: 'macro'; definition: MacroDefinition; value: Expression }
        | { kind: 'index'; array: Expression; index: Expression }
        | { kind: 'call'; callee: Name; operands: Expression[] }
        | { kind: 'prefix'; operator: PrefixOperator; operand: Expression }
        | { kind: 'increment'; by: 1 | -1; prefix: boolean; operand: Expression }
        | { kind: 'binary'; operator: WrittenOperator; left: Expression; right: Expression }
        | { kind: 'logical'; operator: LogicalOperator; left: Expression; right: Expression }
        | { kind: 'conditional'; test: Expression; ifTrue: Expression; ifFalse: Expression }
        | { kind: 'assign'; operator?: WrittenOperator; left: Expression; right: Expression }
        | { kind: 'sequence'; left: Expression; right: Expression }
      ));

export type PrefixOperator = '+' | '-' | '!' | '~' | '*' | '&' | 'sizeof';

export interface Range {
  readonly low: Expression;
  readonly high: Expression;
}

export type Initialiser =
  | Expression
  | { kind: 'list'; span: Span; items: { designators: Expression[]; value: Initialiser }[] };

export interface Enumeration {
  readonly form: 'enum';
  readonly span: Span;
  readonly name?: Name;
  /** Left out where it only names an earlier one. */
  readonly constants?: { name: Name; value?: Expression }[];
}

export type Type =
  | { readonly form: 'keywords'; readonly keywords: TypeName | 'void' }
  | { readonly form: 'typedef'; readonly name: Name }
  | Enumeration;

export interface Specifiers {
  readonly span: Span;
  readonly type: Type;
  /** Only a function's definition may leave out its type, which is then `int`. */
  readonly isTyped: boolean;
  readonly storage?: 'static' | 'extern' | 'typedef';
  readonly readOnly: boolean;
}

/** What a declarator adds to the specifiers: `[2][3]`, `*`, or for `(*p)[3]` both. */
export interface Shape {
  /** With a pointer, those of what it points to. `undefined` stands for `[]`. */
  readonly dimensions: (Expression | undefined)[];
  readonly pointer?: { readonly isConst: boolean; readonly span: Span };
}

/** With the storage `typedef` it declares a type. */
export interface VariableDeclaration extends Shape {
  readonly kind: 'variable';
  readonly span: Span;
  readonly specifiers: Specifiers;
  readonly name: Name;
  readonly initialiser?: Initialiser;
}

export interface Parameter extends Shape {
  readonly span: Span;
  readonly specifiers: Specifiers;
  readonly name?: Name;
}

/** Its shape is that of its result. */
export interface FunctionDeclaration extends Shape {
  readonly kind: 'function';
  readonly span: Span;
  readonly specifiers: Specifiers;
  readonly name: Name;
  /** Left out of a prototype such as `int f();` or `int printf(const char *, ...);`. */
  readonly parameters?: Parameter[];
  readonly body?: Statement[];
}

export interface Property {
  readonly kind: 'property';
  readonly span: Span;
  readonly name: Name;
  readonly parameters: Parameter[];
  readonly body: Statement[];
}

/** One argument of a decoder: `x + 1`, `0..9`, `x: 0..9` or a bare `+`. */
export interface DecoderArgument {
  readonly span: Span;
  readonly expression?: Expression;
  readonly range?: Range;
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
  | Property
  | Hole
  | ({ readonly span: Span } &
      /** A declaration of nothing but an enum. */
      (
        | { kind: 'enum'; specifiers: Specifiers }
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

export interface SyntaxTree extends Directives {
  readonly statements: Statement[];
}
