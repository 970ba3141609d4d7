// Finds the table in a CSV file and cuts it into rows of cells that know where they are written.
import type * as Papa from 'papaparse';
import { fail, HncpError } from '../diagnostics/diagnostics.ts';
import { lineOf, type Source, type Span, textOf } from '../diagnostics/source.ts';
import parsers from './parsers.cts';

const { loadCsvParser } = parsers as { loadCsvParser: () => typeof Papa };

export interface Table {
  /** The line that names the columns. Whatever is above it is a title. */
  readonly header: Span;
  readonly separator: string;
  /** It comes from a workbook, where a formula that failed is read as an empty cell. */
  readonly isSheet?: boolean;
}

export interface Row {
  /** Trimmed, and without their quotes. */
  readonly cells: readonly string[];
  /** The same cells with all their white space. */
  readonly pieces: readonly string[];
  readonly span: Span;
}

/** Stands for a line break in a sheet's cell, so that a row stays one line. No workbook can hold it. */
export const BREAK_IN_SHEET = '\v';

const SEPARATORS = /[,;\t|]/g;
const COLUMN = /^["\s]*(?:input|output)\s*\.\s*\w+(?:\[\d+\])?["\s]*$/i;

/** The header shows the separator, so a `sep=;` line needs no more heed than any other title. */
export function findTable(source: Source): Table | undefined {
  for (const { 0: line, index } of source.text.matchAll(/[^\r\n\ufeff]+/g)) {
    if (!/put\s*\./i.test(line)) continue;
    // An ignored column's heading may have another of the separators in it.
    const candidates = [...new Set(line.match(SEPARATORS) ?? [','])];
    const counts = candidates.map(
      (each) => line.split(each).filter((cell) => COLUMN.test(cell)).length,
    );
    const most = Math.max(...counts);
    if (most > 0) {
      const header = { source, start: index, end: index + line.length };
      return { header, separator: candidates[counts.indexOf(most)] };
    }
  }
  return undefined;
}

function bracketsLeftOpen(text: string): number {
  let count = 0;
  for (const character of text) {
    count += Number('[('.includes(character)) - Number('])'.includes(character));
  }
  return count;
}

/**
 * A list such as [3,1,2] or c(3, 1, 2) may have no quotes, and has then been cut at its commas.
 * A bracket that is never closed joins nothing, nor do those in a row that has just the header's pieces.
 */
function rejoinLists(pieces: string[], headings: readonly string[]): string[] {
  // A spreadsheet may pad the header and all rows alike with empty cells.
  const width = headings.findLastIndex(Boolean) + 1;
  const isPadded = pieces.length === headings.length && pieces.slice(width).join('').trim() === '';
  if (pieces.length === width || isPadded) return pieces;
  const cells: string[] = [];
  let depth = 0;
  for (const piece of pieces) {
    if (depth > 0) cells[cells.length - 1] += `,${piece}`;
    else cells.push(piece);
    const isInList = depth > 0 || /^\s*"?(\[|\w*\()/.test(piece);
    if (isInList) depth = Math.max(0, depth + bracketsLeftOpen(piece));
  }
  return depth > 0 ? pieces : cells;
}

/** Papa Parse leaves the quotes on a cell that has a space before them. */
function tidied(cell: string): string {
  const text = cell.trim();
  return text.length > 1 && text.startsWith('"') && text.endsWith('"')
    ? text.slice(1, -1).trim()
    : text;
}

/** Calls `take` on the header and on each row below it that is not blank. */
export function forEachRow({ header, separator, isSheet }: Table, take: (row: Row) => void): void {
  const { source } = header;
  const { text } = source;
  // Cutting at \n and trimming the cells reads LF and CRLF alike, even mixed in one file.
  const newline = /^\r+[^\r\n]/.test(text.slice(header.end)) ? '\r' : '\n';
  let { start } = header;
  let headings: readonly string[] | undefined;
  loadCsvParser().parse<string[]>(text.slice(header.start) + newline, {
    delimiter: separator,
    newline,
    step({ data, errors, meta }) {
      const line = text.slice(start, header.start + meta.cursor).trimEnd();
      const span = { source, start, end: start + line.length };
      start = header.start + meta.cursor;
      if (errors.length > 0) fail(span, 'a quote in this row is not closed at the end of its cell');
      const pieces = separator === ',' ? rejoinLists(data, headings ?? []) : data;
      const cells = pieces.map((piece) =>
        tidied(isSheet ? piece.replaceAll(BREAK_IN_SHEET, ' ') : piece),
      );
      headings ??= cells;
      // Rows are kept, so most share one array.
      const isTidy = cells.every((cell, at) => cell === pieces[at]);
      if (cells.some((cell) => cell !== '')) take({ cells, pieces: isTidy ? cells : pieces, span });
    },
  });
}

/** A cell as a text. White space around it is part of it, unless its heading is padded too. */
export function textOfCell(row: Row, column: number, header: Row, { isSheet }: Table): string {
  if (isSheet) return row.pieces[column].replaceAll(BREAK_IN_SHEET, '\n');
  const [piece, heading] = [row, header].map(({ pieces }) => pieces[column].replace(/\r+$/, ''));
  const [, quoted] = /^\s+"(.*)"\s*$/s.exec(piece) ?? [];
  if (quoted !== undefined && textOf(row.span).includes(piece.trimEnd())) {
    return quoted.replaceAll('""', '"');
  }
  return heading === heading.trim() ? piece : piece.trim();
}

/** Where a cell is written, or the whole row if it is empty or had quotes inside it. */
export function spanOfCell({ cells, span }: Row, column: number): Span {
  const line = textOf(span);
  let [start, end] = [0, 0];
  for (const cell of cells.slice(0, column + 1)) {
    start = line.indexOf(cell, end);
    if (start < 0) return span;
    end = start + cell.length;
  }
  return start === end ? span : { ...span, start: span.start + start, end: span.start + end };
}

/** A, B… Z, AA, AB… */
function lettersOf(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : lettersOf(Math.floor(column / 26) - 1) + last;
}

/** Adds the name that a spreadsheet gives to the cell at fault. */
export function withCellName(error: HncpError): HncpError {
  const { span, message } = error.diagnostic;
  const line = span && lineOf(span);
  if (!line || (span.start === line.span.start && span.end === line.span.end)) return error;
  const before = textOf({ ...span, start: line.span.start, end: span.start }).replace(
    /"[^"]*("|$)/g,
    '',
  );
  const cell = `${lettersOf(before.split(';').length - 1)}${line.number}`;
  return new HncpError({ ...error.diagnostic, message: `${message} (cell ${cell})` });
}
