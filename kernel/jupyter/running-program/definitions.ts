// What the notebook's running program keeps from one cell to the next.
import { type Span, textOf } from '../../diagnostics/source.ts';
import type { FunctionDeclaration, VariableDeclaration } from '../../language/syntax.ts';

/** A variable's contents, row by row. A scalar has no lengths. */
export interface Value {
  readonly lengths: readonly number[];
  readonly cells: Int32Array;
}

export interface KeptVariable {
  readonly kind: 'variable';
  readonly declaration: VariableDeclaration;
  readonly value: Value;
}

/** Functions and macros are kept as text, and read again by each cell that needs them. */
export type Definition =
  | KeptVariable
  | { readonly kind: 'macro'; readonly span: Span }
  | { readonly kind: 'prototype'; readonly span: Span; readonly declaration: FunctionDeclaration }
  | {
      readonly kind: 'function';
      readonly span: Span;
      /** By where each one's name starts in the text. */
      readonly statics: ReadonlyMap<number, Value>;
    };

/** A name has one meaning, so a definition replaces the old one whatever its kind. */
export type Definitions = ReadonlyMap<string, Definition>;

/** About this many of an array's elements are shown. */
const MOST_SHOWN = 1000;

export function rowOf({ lengths: [, ...lengths], cells }: Value, index: number): Value {
  const [width = 1] = lengths;
  return { lengths, cells: cells.subarray(index * width, (index + 1) * width) };
}

/** "3", "[3, 1, 2]", "[[1, 2], [3, 4]]" */
export function printValue(value: Value): string {
  if (value.lengths.length === 0) return String(value.cells[0]);
  const [length, width = 1] = value.lengths;
  const shown = Math.min(length, Math.ceil(MOST_SHOWN / (width || 1)));
  const items = Array.from({ length: shown }, (_, index) => printValue(rowOf(value, index)));
  if (shown < length) items.push(`… ${length - shown} more`);
  return `[${items.join(', ')}]`;
}

/** A function or macro as it was written, or a variable as it is now. */
export function printDefinition(definition: Definition): string {
  if (definition.kind !== 'variable') return textOf(definition.span);
  const { declaration, value } = definition;
  const type = declaration.specifiers.readOnly ? 'const int' : 'int';
  const sizes = value.lengths.map((length) => `[${length}]`).join('');
  return `${type} ${declaration.name.name}${sizes} = ${printValue(value)}`;
}
