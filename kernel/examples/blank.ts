// An input as a line to add to a file of examples, with `?` for each output that is to be filled in.
import { textOf } from '../diagnostics/source.ts';
import type { Example, Shaped } from './example.ts';
import { readLabel } from './names.ts';
import { findTable, forEachRow } from './table.ts';

type Written = Shaped<number | '?'>;

function blanked(value: Shaped<unknown>): Written {
  return Array.isArray(value) ? (value.map(blanked) as Written) : '?';
}

function listed(value: Written): string {
  return Array.isArray(value) ? `[${value.map(listed).join(', ')}]` : `${value}`;
}

function asCell(value: Written | undefined): string {
  if (!Array.isArray(value)) return `${value ?? ''}`;
  return value.length === 0 || Array.isArray(value[0]) ? `"${listed(value)}"` : value.join(' ');
}

function asObject(values: Readonly<Record<string, Written>>): string {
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
  const output = Object.fromEntries(
    Object.keys(like.output).map((name) => [name, blanked(shapeOf(name))]),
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
