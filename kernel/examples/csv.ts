// Examples in a table: a column for each variable, such as `input.a`, and a row for each example.
import { counted, didYouMean, fail } from '../language/diagnostics.ts';
import { retypingHint } from '../language/lookalikes.ts';
import { textOf, type Span } from '../language/source.ts';
import { parseCell, WORD } from './cell.ts';
import type { Example } from './example.ts';
import { checkExample, emptyRecord, shortened, sideNamed, type Fault, type Side } from './rules.ts';
import { forEachRow, spanOfCell, type Row, type Table } from './table.ts';

interface Column {
  readonly side: Side;
  readonly name: string;
}

/** A column without a heading is `undefined`, and must stay empty. */
type Columns = readonly (Column | undefined)[];

function readColumns(header: Row): Columns {
  const seen = new Set<string>();
  const width = header.cells.findLastIndex(Boolean) + 1;
  return header.cells.slice(0, width).map((heading, index) => {
    if (heading === '') return undefined;
    const [prefix] = heading.split('.', 1);
    const side = sideNamed(prefix);
    const name = heading.slice(prefix.length + 1).trim();
    if (!side || !name) {
      const guess = name ? didYouMean(prefix, ['input', 'output']) : undefined;
      const hint = retypingHint(heading) ?? guess;
      const message = `unknown column '${shortened(heading)}'`;
      fail(spanOfCell(header, index), message, hint ?? 'name it input.NAME or output.NAME');
    }
    const column = `${side}.${name}`;
    if (seen.has(column)) fail(spanOfCell(header, index), `there are two columns ${column}`);
    seen.add(column);
    return { side, name };
  });
}

/** Sorting a sheet can move its header down, and the rows above it must not pass for a title. */
function checkTitle({ header, separator }: Table, columns: Columns): void {
  const { source } = header;
  const width = columns.filter(Boolean).length;
  for (const { 0: line, index } of source.text.slice(0, header.start).matchAll(/[^\r\n]+/g)) {
    const values = line.split(separator).filter((cell) => /^[\s"[]*(-?\d|null|\])/i.test(cell));
    if (values.length >= width && !/\p{L}|\d[-/:]\d/u.test(line.replace(/null/gi, ''))) {
      const span = { source, start: index, end: index + line.length };
      fail(span, 'this row of values is above the header', 'move the header to the top');
    }
  }
}

/** Narrows a cell to the word that `indices` lead to, unless they lead to a whole list. */
function spanOfWord(cell: Span, value: unknown, indices: readonly number[]): Span {
  const isGrid = Array.isArray(value) && Array.isArray(value[0]);
  if (indices.length !== (isGrid ? 2 : 1)) return cell;
  const position = isGrid ? indices[0] * (value[0] as unknown[]).length + indices[1] : indices[0];
  const word = [...textOf(cell).matchAll(WORD)].at(position);
  if (!word) return cell;
  const start = cell.start + word.index;
  return { ...cell, start, end: start + word[0].length };
}

function readRow(row: Row, columns: Columns, { separator }: Table): Example {
  const values = { input: emptyRecord(), output: emptyRecord() };
  for (const [index, text] of row.cells.entries()) {
    const refuse = (message: string, hint: string): never =>
      fail(spanOfCell(row, index), message, hint);
    const column = columns[index];
    if (text === '') {
      if (column?.side !== 'input') continue;
      refuse(`input.${column.name} is empty`, 'give it a value; an empty list is written []');
    } else if (column) {
      values[column.side][column.name] = parseCell(text, separator === ';', refuse);
    } else {
      refuse('this value is in a column that has no name', 'name the column or remove it');
    }
  }
  if (row.cells.length < columns.length) {
    fail(
      row.span,
      `this row has ${counted(row.cells.length, 'cell')}, but the header has ${columns.length}`,
      retypingHint(textOf(row.span)),
    );
  }

  function refuseValue({ path: [side, name, ...indices], message, hint }: Fault): never {
    const index = columns.findIndex((column) => column?.side === side && column?.name === name);
    if (index < 0) fail(row.span, message, hint);
    const cell = spanOfCell(row, index);
    const value = values[side as Side][name];
    fail(cell === row.span ? cell : spanOfWord(cell, value, indices as number[]), message, hint);
  }
  const { input, output } = checkExample(values, refuseValue);
  return { input, output, span: row.span };
}

export function readCsvExamples(table: Table): Example[] {
  const examples: Example[] = [];
  let columns: Columns | undefined;
  forEachRow(table, (row) => {
    if (!columns) {
      columns = readColumns(row);
      checkTitle(table, columns);
    } else if (textOf(row.span).trim() !== textOf(table.header).trim()) {
      // The header comes again wherever two files were joined.
      examples.push(readRow(row, columns, table));
    }
  });
  return examples;
}
