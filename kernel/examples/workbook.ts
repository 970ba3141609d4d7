// Examples in an Excel workbook. A sheet is written out as a table with a line for each row, so the
// rules of CSV hold for it, and an error's line is the row's number.
import type * as Papa from 'papaparse';
import readSheets, { type Sheet } from 'read-excel-file/node';
import { didYouMean, fail, HncpError } from '../diagnostics/diagnostics.ts';
import type { Source } from '../diagnostics/source.ts';
import { readCsvExamples } from './csv.ts';
import type { Example } from './example.ts';
import parsers from './parsers.cts';
import { BREAK_IN_SHEET, findTable, withCellName } from './table.ts';

const { loadCsvParser } = parsers as { loadCsvParser: () => typeof Papa };

function sourceOf(book: string, { sheet, data }: Sheet): Source {
  const rows = data.map((row) =>
    row.map((cell) =>
      typeof cell === 'string' ? cell.replace(/\r\n?|\n/g, BREAK_IN_SHEET) : cell,
    ),
  );
  const text = loadCsvParser().unparse(rows, { delimiter: ';', newline: '\n' });
  return { name: `${book}#${sheet}`, text };
}

function hasRowsOfNumbers({ data }: Sheet): boolean {
  return data.filter((row) => row.some((cell) => typeof cell === 'number')).length > 1;
}

/** Reads the `wanted` sheet, or else the only one that has data. */
export async function readWorkbook(
  name: string,
  bytes: Buffer,
  wanted?: string,
): Promise<Example[]> {
  const sheets = await readSheets(bytes, { trim: false }).catch(() =>
    fail(
      undefined,
      `${name} is a zip archive, but not a workbook that can be read`,
      'unpack it, or save it as .xlsx or CSV',
    ),
  );
  const names = sheets.map(({ sheet }) => sheet);
  if (wanted && !names.includes(wanted)) {
    const hint = didYouMean(wanted, names) ?? `it has ${names.join(', ')}`;
    fail(undefined, `${name} has no sheet '${wanted}'`, hint);
  }
  const chosen = sheets.filter(({ sheet }) => sheet === (wanted ?? sheet));
  const found = chosen.map((sheet) => findTable(sourceOf(name, sheet)));
  const tables = found.filter((table) => table !== undefined);
  if (tables.length === 0) {
    const where = wanted ? `the sheet '${wanted}' of ${name}` : name;
    const hint = 'give the columns headings like input.a and output.a';
    fail(undefined, `${where} has no header that names variables`, hint);
  }
  // A sheet with a slip in its header must not be passed over.
  const withData = chosen.filter((sheet, at) => found[at] ?? hasRowsOfNumbers(sheet));
  if (withData.length > 1) {
    const each = withData.map(({ sheet }) => `${name}#${sheet}`);
    fail(undefined, `${name} has data on several sheets`, `name one: ${each.join(' or ')}`);
  }
  try {
    const examples = readCsvExamples({ ...tables[0], isSheet: true });
    return examples.length > 0 ? examples : fail(tables[0].header, 'there are no examples here');
  } catch (error) {
    throw error instanceof HncpError ? withCellName(error) : error;
  }
}
