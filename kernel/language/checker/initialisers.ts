// Which cell each value of an initialiser goes to.
import type { Expression } from '../../core/checked.ts';
import { counted, fail } from '../../diagnostics/diagnostics.ts';
import type * as Syntax from '../syntax.ts';
import type { Context } from './context.ts';
import { checkValue } from './expressions.ts';

export interface PlacedValue {
  readonly indexes: number[];
  readonly value: Syntax.Expression;
}

type List = Syntax.Initialiser & { kind: 'list' };

/**
 * Follows C: a list may leave out its rows' braces, `[3] = x` moves on to that element, and a later
 * value replaces an earlier one. The first of `dimensions` may be unknown; `length` is then what
 * the initialiser makes it.
 */
export function placeValues(
  context: Context,
  initialiser: Syntax.Initialiser,
  dimensions: readonly (Expression | undefined)[],
): { values: PlacedValue[]; length?: number } {
  if (dimensions.length === 0) {
    const value = scalarIn(initialiser);
    return { values: value ? [{ indexes: [], value }] : [] };
  }
  if (initialiser.kind !== 'list') {
    fail(initialiser.span, "an array's values go in braces: {1, 2, 3}");
  }
  const [height, width] = dimensions.map((size) =>
    size ? context.constants.evaluate(size, 'a size') : Infinity,
  );
  if (width === undefined) {
    const row = placeRow(context, initialiser, height);
    return { values: valuesIn(row, []), length: lengthOf(row) };
  }
  const rows = placeRows(context, initialiser, [height, width], dimensions[1]!);
  return {
    values: [...rows].flatMap(([index, row]) => valuesIn(row, [index])),
    length: lengthOf(rows),
  };
}

/** By column. `{}` takes a column and gives it no value. */
type Row = Map<number, Syntax.Expression | undefined>;

function valuesIn(row: Row, outer: number[]): PlacedValue[] {
  return [...row].flatMap(([column, value]) =>
    value ? { indexes: [...outer, column], value } : [],
  );
}

function lengthOf(items: Map<number, unknown>): number {
  return [...items.keys()].reduce((length, index) => Math.max(length, index + 1), 0);
}

function scalarIn(initialiser: Syntax.Initialiser): Syntax.Expression | undefined {
  if (initialiser.kind !== 'list') return initialiser;
  const [only, extra] = initialiser.items;
  if (extra || only?.designators.length) fail(initialiser.span, 'expected one value');
  return only && scalarIn(only.value);
}

function designated(context: Context, designators: Syntax.Expression[], rank: number): number[] {
  if (designators.length > rank) fail(designators[rank].span, 'too many indexes');
  return designators.map((index) => context.constants.fix(checkValue(context, index), 'an index'));
}

function checkWithin(index: number, length: number, { span }: Syntax.Initialiser): void {
  if (index >= 0 && index < length) return;
  const room = Number.isFinite(length) ? counted(length, 'element') : 'elements';
  fail(span, `this value lies outside the array's ${room}`);
}

function placeRow(context: Context, { items }: List, length: number): Row {
  const row: Row = new Map();
  let column = 0;
  for (const { designators, value } of items) {
    column = designated(context, designators, 1)[0] ?? column;
    checkWithin(column, length, value);
    row.set(column++, scalarIn(value));
  }
  return row;
}

function placeRows(
  context: Context,
  { items }: List,
  [height, width]: number[],
  writtenWidth: Expression,
): Map<number, Row> {
  const rows = new Map<number, Row>();
  let [row, column] = [0, 0];
  let dependsOnWidth = false;
  for (const item of items) {
    const { designators, value } = item;
    if (designators.length > 0) [row, column = 0] = designated(context, designators, 2);
    checkWithin(row, height, value);
    if (value.kind === 'list' && column === 0 && designators.length < 2) {
      rows.set(row++, placeRow(context, value, width));
      continue;
    }
    checkWithin(column, width, value);
    rows.set(row, (rows.get(row) ?? (new Map() as Row)).set(column, scalarIn(value)));
    dependsOnWidth ||= designators.length === 0 && item !== items[0];
    if (++column === width) [row, column] = [row + 1, 0];
  }
  if (dependsOnWidth) {
    context.constants.fix(writtenWidth, 'the layout of values without row braces');
  }
  return rows;
}
