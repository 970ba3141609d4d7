// Which cell each value of an initialiser goes to.
import { counted, fail } from '../diagnostics.ts';
import type { Expression } from '../sketch.ts';
import type * as Syntax from '../syntax.ts';
import type { Context } from './context.ts';
import { checkValue } from './expressions.ts';

export interface PlacedValue {
  readonly indexes: number[];
  readonly value: Syntax.Expression;
}

/**
 * Follows C: a list may leave out its rows' braces, and `[3] = x` moves on to that element.
 * The first of `dimensions` may be unknown; `length` is then what the initialiser makes it.
 */
export function placeValues(
  context: Context,
  initialiser: Syntax.Initialiser,
  dimensions: readonly (Expression | undefined)[],
): { values: PlacedValue[]; length: number } {
  if (dimensions.length === 0) {
    if (initialiser.kind !== 'list')
      return { values: [{ indexes: [], value: initialiser }], length: 0 };
    const [only, extra] = initialiser.items;
    if (extra || only?.designators.length) fail(initialiser.span, 'expected one value');
    return only ? placeValues(context, only.value, []) : { values: [], length: 0 };
  }
  if (initialiser.kind !== 'list')
    fail(initialiser.span, "an array's values go in braces: {1, 2, 3}");

  const sizes = dimensions.map((size) => (size ? context.defaultValue(size, 'a size') : Infinity));
  const values: PlacedValue[] = [];
  let [row, column, length] = [0, 0, 0];
  for (const { designators, value } of initialiser.items) {
    if (designators.length > sizes.length) fail(designators[sizes.length].span, 'too many indexes');
    if (designators.length > 0) {
      [row, column = 0] = designators.map((index) =>
        context.fixedValue(checkValue(context, index), 'an index'),
      );
    }
    const isWholeRow =
      sizes.length === 2 && value.kind === 'list' && column === 0 && designators.length < 2;
    const at = sizes.length === 1 || isWholeRow ? [row] : [row, column];
    at.forEach((index, dimension) => {
      if (index >= 0 && index < sizes[dimension]) return;
      const room = Number.isFinite(sizes[dimension])
        ? counted(sizes[dimension], 'element')
        : 'elements';
      fail(value.span, `this value lies outside the array's ${room}`);
    });
    for (const inner of placeValues(context, value, dimensions.slice(at.length)).values) {
      values.push({ indexes: [...at, ...inner.indexes], value: inner.value });
    }
    length = Math.max(length, row + 1);
    if (at.length === 2 && values.length > 1 && designators.length === 0) {
      context.fixedValue(dimensions[1]!, 'the layout of values without row braces');
    }
    if (at.length === 1 || ++column === sizes[1]) [row, column] = [row + 1, 0];
  }
  return { values, length };
}
