// An input as a line to add to a file of examples, with `?` for each output that is to be filled in.
import { textOf } from '../diagnostics/source.ts';
import type { Example, Shaped, Written } from './example.ts';
import { readLabel } from './names.ts';
import { findTable, forEachRow } from './table.ts';

/** An output that is to be filled in. */
const BLANK = Symbol('?');

type Value = Shaped<Written | typeof BLANK>;

function blanked(value: Shaped<unknown>): Value {
  return Array.isArray(value) ? (value.map(blanked) as Value) : BLANK;
}

function listed(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(listed).join(', ')}]`;
  return value === BLANK ? '?' : JSON.stringify(value);
}

function quoted(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}

function asCell(value: Value | undefined): string {
  if (value === undefined) return '';
  if (typeof value === 'string') return quoted(value);
  if (!Array.isArray(value)) return listed(value);
  const isBare = value.every((item) => !Array.isArray(item) && typeof item !== 'string');
  return isBare && value.length > 0 ? value.map(listed).join(' ') : quoted(listed(value));
}

function asObject(values: Readonly<Record<string, Value>>): string {
  const members = Object.entries(values).map(
    ([name, value]) => `${JSON.stringify(name)}: ${listed(value)}`,
  );
  return `{${members.join(', ')}}`;
}

/** In the form of the example `like`. `shapes` has the outputs' shapes, by names in any letter case. */
export function blankExample(
  input: Example['input'],
  like: Example,
  shapes: Example['output'] = like.output,
): string {
  const shapeOf = (name: string): Shaped<unknown> =>
    Object.entries(shapes).find(([other]) => other.toLowerCase() === name.toLowerCase())?.[1] ??
    null;
  const output: Record<string, Value> = Object.fromEntries(
    Object.keys(like.output).map((name) => [
      name,
      typeof like.output[name] === 'string' ? BLANK : blanked(shapeOf(name)),
    ]),
  );
  const table = like.header && findTable({ name: '', text: textOf(like.header) });
  if (!table) return `{"input": ${asObject(input)}, "output": ${asObject(output)}}`;
  let cells: string[] = [];
  forEachRow(table, (header) => {
    cells = header.cells
      .map(readLabel)
      .map(({ side, name = '' }) => asCell(side && { input, output }[side][name]));
  });
  return cells.join(table.separator);
}
