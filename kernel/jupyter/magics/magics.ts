// Finds the magic that a line names, and performs it. The commands are loaded on demand, so that
// the kernel starts without waiting for them.
import { UsageError } from '../../commands/command.ts';
import type { Source } from '../../diagnostics/source.ts';
import type { LineMagic } from '../cells.ts';
import { valueNamed } from '../parameters/parameters.ts';
import type { Cell } from '../protocol/evaluator.ts';
import { CELL_MAGICS, type NotebookState } from './cell-magics.ts';
import { wordsOf } from './words.ts';

export async function performCell(
  header: string,
  body: Source,
  state: NotebookState,
  cell: Cell,
): Promise<void> {
  const [magic, ...words] = wordsOf(header, (name) => valueNamed(name, state, cell));
  const found = CELL_MAGICS.get(magic);
  if (!found) throw (await import('./help.ts')).unknownMagic(magic);
  if (!found.takesName && words.length > 0) {
    throw new UsageError({
      message: `${magic} takes no name and no flags`,
      hint: 'the code goes on the next line',
    });
  }
  if (words.length > 1 || /^(-|$)/.test(words[0] ?? magic)) {
    throw new UsageError({
      message: `${magic} takes one name and no flags`,
      hint: "begin the cell's text on the next line",
    });
  }
  await found.perform(words[0], body, state, cell);
}

export async function performLine(
  { text, line }: LineMagic,
  state: NotebookState,
  cell: Cell,
): Promise<void> {
  const [magic, ...words] = wordsOf(text, (name) => valueNamed(name, state, cell));
  const { LINE_MAGICS, performLineMagic } = await import('./line-magics.ts');
  cell.checkpoint();
  if (LINE_MAGICS.includes(magic)) {
    return performLineMagic(magic, words, state.shelf, cell, state.debugger?.engineFor(line));
  }
  const { HARNESS_MAGICS, performHarnessMagic } = await import('./harness.ts');
  if (HARNESS_MAGICS.has(magic)) return performHarnessMagic(magic, words, cell);
  const { help, unknownMagic } = await import('./help.ts');
  if (magic !== '%help') throw unknownMagic(magic);
  cell.stream('stdout', help(words));
}
