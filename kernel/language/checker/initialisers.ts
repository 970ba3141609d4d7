// Which cell each value of an initialiser goes to.
import type { Expression } from '../../core/checked.ts';
import { characterOf } from '../../core/text/strings.ts';
import type { IntegerType } from '../../core/types.ts';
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
  written: Syntax.Initialiser,
  type: IntegerType,
  dimensions: readonly (Expression | undefined)[],
): { values: PlacedValue[]; length?: number } {
  if (dimensions.length === 0) {
    const value = scalarIn(written);
    return { values: value ? [{ indexes: [], value }] : [] };
  }
  const [height, width] = dimensions.map((size) =>
    size ? context.constants.evaluate(size, 'a size') : Infinity,
  );
  const isText = type.bytes === 1 && type.name !== 'bool';
  const initialiser = !isText
    ? written
    : width === undefined
      ? spelt(context, written, height)
      : speltRows(context, written, width);
  if (initialiser.kind !== 'list') {
    fail(initialiser.span, "an array's values go in braces: {1, 2, 3}");
  }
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

/** A string as the list of its characters. Its final zero is left out if there is no room for it. */
function spelt(
  context: Context,
  initialiser: Syntax.Initialiser,
  room: number,
): Syntax.Initialiser {
  const isBraced = initialiser.kind === 'list' && initialiser.items.length === 1;
  let text = isBraced ? initialiser.items[0].value : initialiser;
  while (text.kind === 'macro') text = text.value;
  if (text.kind !== 'string') return initialiser;
  const { bytes, span } = text;
  if (bytes.length > room) {
    fail(span, `this text has ${counted(bytes.length, 'byte')}, and the array only ${room}`);
  }
  context.countText(bytes.length, span);
  const items = [...bytes, 0].slice(0, room).map((byte) => {
    return { designators: [], value: { kind: 'number', ...characterOf(byte), span } as const };
  });
  return { kind: 'list', items, span };
}

function speltRows(
  context: Context,
  initialiser: Syntax.Initialiser,
  width: number,
): Syntax.Initialiser {
  if (initialiser.kind !== 'list') return initialiser;
  return {
    ...initialiser,
    items: initialiser.items.map((item) => ({ ...item, value: spelt(context, item.value, width) })),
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

export function scalarIn(initialiser: Syntax.Initialiser): Syntax.Expression | undefined {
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
