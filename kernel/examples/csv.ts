// Examples in a table: a column for each variable, such as `input.a`, and a row for each example.
import { counted, fail } from '../diagnostics/diagnostics.ts';
import { retypingHint } from '../diagnostics/lookalikes.ts';
import { textOf } from '../diagnostics/source.ts';
import { type Column, type Header, isVariable, RowOfValues } from './csv-row.ts';
import type { Example } from './example.ts';
import { readLabel, slipIn } from './names.ts';
import { DecimalMarks } from './real-cell.ts';
import { shortened } from './rules.ts';
import { forEachRow, type Row, spanOfCell, type Table } from './table.ts';

function readHeader(header: Row, table: Table): Header {
  const { cells } = header;
  const seen = new Set<string>();
  const first = cells.findIndex(Boolean);
  const columns = cells.slice(0, cells.findLastIndex(Boolean) + 1).map((heading, index): Column => {
    if (heading === '') return index < first ? 'ignored' : 'unnamed';
    const { side, name } = readLabel(heading);
    if (!side || !name) {
      const hint = side ? `name it ${side}.NAME` : slipIn(heading);
      if (!hint) return 'ignored';
      fail(spanOfCell(header, index), `unknown column '${shortened(heading)}'`, hint);
    }
    const column = `${side}.${name}`;
    if (seen.has(column)) fail(spanOfCell(header, index), `there are two columns ${column}`);
    seen.add(column);
    const [, array, digits] = /^(\w+)\[(\d+)\]$/.exec(name) ?? [];
    const element = array ? { array, index: Number(digits) } : undefined;
    return { side, name, element, hasCharacters: false, hasNumbers: false, hasTexts: false };
  });
  const hasElements = columns.some((column) => isVariable(column) && column.element);
  return { table, row: header, columns, marks: new DecimalMarks(table), hasElements };
}

/** Sorting a sheet can move its header down, and the rows above it must not pass for a title. */
function checkTitle({ table: { header, separator }, columns }: Header): void {
  const { source } = header;
  const width = columns.filter(isVariable).length;
  for (const { 0: line, index } of source.text.slice(0, header.start).matchAll(/[^\r\n]+/g)) {
    const values = line.split(separator).filter((cell) => /^[\s"[]*(-?\d|null|\])/i.test(cell));
    if (values.length >= width && !/\p{L}|\d[-/:]\d/u.test(line.replace(/null/gi, ''))) {
      const span = { source, start: index, end: index + line.length };
      fail(span, 'this row of values is above the header', 'move the header to the top');
    }
  }
}

function checkWidth({ cells, span }: Row, { columns, row }: Header): void {
  // A stray separator could push a value into an ignored column, and nothing else would show it.
  const isTooLong = cells.length > row.cells.length && columns.at(-1) === 'ignored';
  if (cells.length >= columns.length && !isTooLong) return;
  const message = `this row has ${counted(cells.length, 'cell')}, but the header has ${columns.length}`;
  fail(span, message, retypingHint(textOf(span)));
}

/** Gives nothing for a row that is empty but for its ignored columns. */
function readRow(row: Row, header: Header): [Example, RowOfValues] | undefined {
  const { columns, table } = header;
  let ignored: string[] | undefined;
  let isEmpty = true;
  for (const [index, text] of row.cells.entries()) {
    if (text === '') continue;
    if (isVariable(columns[index])) isEmpty = false;
    else if (columns[index] === 'ignored') (ignored ??= []).push(header.row.cells[index]);
    else {
      const hint = 'name the column or remove it';
      fail(spanOfCell(row, index), 'this value is in a column that has no name', hint);
    }
  }
  checkWidth(row, header);
  if (isEmpty) return undefined;
  const values = new RowOfValues(row, header);
  const { input, output } = values.read();
  return [{ input, output, span: row.span, header: table.header, ignored }, values];
}

export function readCsvExamples(table: Table): Example[] {
  const rows: [Example, RowOfValues][] = [];
  let header: Header | undefined;
  forEachRow(table, (row) => {
    if (!header) {
      header = readHeader(row, table);
      checkTitle(header);
    } else if (textOf(row.span).trim() !== textOf(table.header).trim()) {
      // The header comes again wherever two files were joined.
      const read = readRow(row, header);
      if (read) rows.push(read);
    }
  });
  for (const [example, values] of rows) values.spellOut(example);
  return rows.map(([example]) => example);
}
