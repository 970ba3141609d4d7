// What the notebook's running program keeps from one cell to the next.
import { type IntegerType, printType, wrapTo } from '../../core/types.ts';
import { lineOf, type Span, textOf } from '../../diagnostics/source.ts';
import { textIn } from '../../dvm/values.ts';
import type { Binding } from '../../language/checker/context.ts';
import type { MacroDefinition } from '../../language/preprocessor.ts';
import type { FunctionDeclaration, Name } from '../../language/syntax.ts';

/** A variable's contents, row by row. A scalar has no lengths. */
export interface Value {
  readonly type: IntegerType;
  readonly lengths: readonly number[];
  readonly cells: Int32Array;
}

export interface KeptVariable {
  readonly kind: 'variable';
  readonly name: Name;
  readonly readOnly: boolean;
  readonly value: Value;
}

/** By name, and for a second one of that name by a number too. */
export type Statics = ReadonlyMap<string, Value>;

/**
 * Functions and macros are kept as text, and read again by each cell that needs them. Variables, types and
 * the constants of enums are kept as the checker understood them, and depend on nothing.
 */
export type Definition =
  | KeptVariable
  | { readonly kind: 'type' | 'constant'; readonly binding: Binding }
  | ({ readonly kind: 'macro' } & MacroDefinition)
  | { readonly kind: 'prototype'; readonly declaration: FunctionDeclaration }
  | { readonly kind: 'function'; readonly span: Span; readonly statics: Statics };

/** A name has one meaning, so a definition replaces the old one whatever its kind. */
export type Definitions = ReadonlyMap<string, Definition>;

/** About this many of an array's elements are shown. */
const MOST_SHOWN = 1000;

export function rowOf({ type, lengths: [, ...lengths], cells }: Value, index: number): Value {
  const [width = 1] = lengths;
  return { type, lengths, cells: cells.subarray(index * width, (index + 1) * width) };
}

/** A number, or the text of an array of `char`, as in a run's results. */
export function plainValueOf({ type, lengths, cells }: Value): number | string | undefined {
  if (lengths.length === 0) return wrapTo(type, cells[0]);
  return lengths.length === 1 && type.name === 'char' ? textIn([...cells]) : undefined;
}

/** `3`, `"abc"`, `[3, 1, 2]`, `[[1, 2], [3, 4]]` */
export function printValue(value: Value): string {
  const plain = plainValueOf(value);
  if (typeof plain === 'number') return String(plain);
  if (plain !== undefined) {
    const characters = [...plain];
    const rest = characters.splice(MOST_SHOWN).length;
    return JSON.stringify(characters.join('')) + (rest > 0 ? ` … ${rest} more` : '');
  }
  const [length, width = 1] = value.lengths;
  const shown = Math.min(length, Math.ceil(MOST_SHOWN / (width || 1)));
  const items = Array.from({ length: shown }, (_, index) => printValue(rowOf(value, index)));
  if (shown < length) items.push(`… ${length - shown} more`);
  return `[${items.join(', ')}]`;
}

/** A variable or a constant as it is now, and anything else as it was written. */
export function printDefinition(definition: Definition): string {
  const lineAt = (span: Span): string => textOf(lineOf(span).span).trim();
  switch (definition.kind) {
    case 'variable': {
      const { name, readOnly, value } = definition;
      const type = (readOnly ? 'const ' : '') + printType(value.type);
      const sizes = value.lengths.map((length) => `[${length}]`).join('');
      return `${type} ${name.name}${sizes} = ${printValue(value)}`;
    }
    case 'type':
    case 'constant': {
      const { binding } = definition;
      if (binding.storage !== 'enumerator') return lineAt(binding.span);
      return `enum { ${binding.enumerator.name} = ${binding.enumerator.value} }`;
    }
    case 'prototype':
      return lineAt(definition.declaration.span);
    default:
      return textOf(definition.span);
  }
}
