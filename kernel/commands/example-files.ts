// Examples from files: texts, workbooks, and either of them packed by gzip.
import { existsSync } from 'node:fs';
import type { Example } from '../examples/example.ts';
import { readExamples } from '../examples/read.ts';
import { type Contents, readContents, sourceOf, startsWith } from '../system/files.ts';
import type { Workspace } from './command.ts';

const ZIP_SIGNATURE = 'PK\x03\x04';

/** `name` is a path, or a workbook's path with `#` and one of its sheets. */
export async function loadExamplesBy(
  read: (path: string) => Contents,
  name: string,
): Promise<Example[]> {
  const [, book, sheet] = (!existsSync(name) && /^(.+?\.xlsx)#(.+)$/i.exec(name)) || [];
  const contents = read(book ?? name);
  if (!startsWith(contents.bytes, ZIP_SIGNATURE)) {
    return readExamples(sourceOf(contents, 'save the examples as CSV, JSON Lines or .xlsx'));
  }
  const { readWorkbook } = await import('../examples/workbook.ts');
  return readWorkbook(contents.name, Buffer.from(contents.bytes), sheet);
}

/** Reads a file of examples, as `--data` does. */
export function loadExamples(path: string): Promise<Example[]> {
  return loadExamplesBy(readContents, path);
}

export async function joinedExamples(
  names: readonly string[],
  workspace: Workspace,
): Promise<Example[]> {
  const sets = [];
  for (const name of new Set(names)) sets.push(await workspace.examples(name));
  return sets.flat();
}
