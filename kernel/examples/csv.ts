// Examples in a table: a column for each variable, such as `input.a`, and a row for each example.
import { counted, fail } from '../diagnostics/diagnostics.ts';
import { retypingHint } from '../diagnostics/lookalikes.ts';
import { type Span, textOf } from '../diagnostics/source.ts';
import { parseCell, WORD } from './cell.ts';
import type { Example } from './example.ts';
import { readLabel, type Side, slipIn } from './names.ts';
import { checkExample, emptyRecord, type Fault, shortened } from './rules.ts';
import { forEachRow, type Row, spanOfCell, type Table } from './table.ts';

interface Variable {
  readonly side: Side;
  readonly name: string;
}

/** A column without a heading must stay empty, unless it comes first, where pandas and R number the rows. */
type Column = Variable | 'ignored' | 'unnamed';

interface Header {
  readonly columns: readonly Column[];
  /** Empty ones at its end are here too, though they make no column. */
  readonly headings: readonly string[];
}

function isVariable(column: Column | undefined): column is Variable {
  return typeof column === 'object';
}

function readHeader(header: Row): Header {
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
    return { side, name };
  });
  return { columns, headings: cells };
}

/** Sorting a sheet can move its header down, and the rows above it must not pass for a title. */
function checkTitle({ header, separator }: Table, { columns }: Header): void {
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

/** Narrows a cell to the word that `indices` lead to, unless they lead to a whole list. */
function spanOfWord(cell: Span, value: unknown, indices: readonly number[]): Span {
  const isGrid = Array.isArray(value) && Array.isArray(value[0]);
  if (indices.length !== (isGrid ? 2 : 1) || textOf(cell).includes('(')) return cell;
  const position = isGrid ? indices[0] * (value[0] as unknown[]).length + indices[1] : indices[0];
  const word = [...textOf(cell).matchAll(WORD)].at(position);
  if (!word) return cell;
  const start = cell.start + word.index;
  return { ...cell, start, end: start + word[0].length };
}

function checkWidth({ cells, span }: Row, { columns, headings }: Header): void {
  // A stray separator could push a value into an ignored column, and nothing else would show it.
  const isTooLong = cells.length > headings.length && columns.at(-1) === 'ignored';
  if (cells.length >= columns.length && !isTooLong) return;
  const message = `this row has ${counted(cells.length, 'cell')}, but the header has ${columns.length}`;
  fail(span, message, retypingHint(textOf(span)));
}

/** Gives nothing for a row that is empty but for its ignored columns. */
function readRow(row: Row, header: Header, table: Table): Example | undefined {
  const { columns, headings } = header;
  let ignored: string[] | undefined;
  const values = { input: emptyRecord(), output: emptyRecord() };
  if (row.cells.every((text, index) => text === '' || columns[index] === 'ignored')) {
    return void checkWidth(row, header);
  }
  for (const [index, text] of row.cells.entries()) {
    const refuse = (message: string, hint: string): never =>
      fail(spanOfCell(row, index), message, hint);
    const column = columns[index];
    if (!isVariable(column)) {
      if (text === '') continue;
      if (column === 'ignored') (ignored ??= []).push(headings[index]);
      else refuse('this value is in a column that has no name', 'name the column or remove it');
    } else if (text !== '') {
      values[column.side][column.name] = parseCell(text, table.separator !== ',', refuse);
    } else if (column.side === 'input') {
      refuse(`input.${column.name} is empty`, 'give it a value; an empty list is written []');
    } else if (table.isSheet) {
      const message = `output.${column.name} is empty, merged, or a formula without a result`;
      refuse(message, 'give it a value, or write null if any will do');
    }
  }
  checkWidth(row, header);

  function refuseValue({ path: [side, name, ...indices], message, hint }: Fault): never {
    const index = columns.findIndex(
      (each) => isVariable(each) && each.side === side && each.name === name,
    );
    if (index < 0) fail(row.span, message, hint);
    const cell = spanOfCell(row, index);
    const value = values[side as Side][name];
    fail(cell === row.span ? cell : spanOfWord(cell, value, indices as number[]), message, hint);
  }
  const { input, output } = checkExample(values, refuseValue);
  return { input, output, span: row.span, header: table.header, ignored };
}

export function readCsvExamples(table: Table): Example[] {
  const examples: Example[] = [];
  let header: Header | undefined;
  forEachRow(table, (row) => {
    if (!header) {
      header = readHeader(row);
      checkTitle(table, header);
    } else if (textOf(row.span).trim() !== textOf(table.header).trim()) {
      // The header comes again wherever two files were joined.
      const example = readRow(row, header, table);
      if (example) examples.push(example);
    }
  });
  return examples;
}
