// Finds the table in a CSV file and cuts it into rows of cells that know where they are written.
import type * as Papa from 'papaparse';
import { fail } from '../diagnostics/diagnostics.ts';
import { type Source, type Span, textOf } from '../diagnostics/source.ts';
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
  readonly span: Span;
}

const SEPARATORS = /[,;\t|]/g;
const COLUMN = /^["\s]*(?:input|output)\s*\.\s*\w+["\s]*$/i;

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
 * A bracket that is never closed, as in a note, joins nothing.
 */
function rejoinLists(pieces: string[]): string[] {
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
export function forEachRow({ header, separator }: Table, take: (row: Row) => void): void {
  const { source } = header;
  const { text } = source;
  // Cutting at \n and trimming the cells reads LF and CRLF alike, even mixed in one file.
  const newline = /^\r+[^\r\n]/.test(text.slice(header.end)) ? '\r' : '\n';
  let start = header.start;
  loadCsvParser().parse<string[]>(text.slice(header.start) + newline, {
    delimiter: separator,
    newline,
    step({ data, errors, meta }) {
      const line = text.slice(start, header.start + meta.cursor).trimEnd();
      const span = { source, start, end: start + line.length };
      start = header.start + meta.cursor;
      if (errors.length > 0) fail(span, 'a quote in this row is not closed at the end of its cell');
      const cells = (separator === ',' ? rejoinLists(data) : data).map(tidied);
      if (cells.some((cell) => cell !== '')) take({ cells, span });
    },
  });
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
