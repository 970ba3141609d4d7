// Finds the magic that a line names, and performs it.
import { UsageError } from '../../commands/command.ts';
import { didYouMean } from '../../language/diagnostics.ts';
import type { Source } from '../../language/source.ts';
import type { Cell } from '../protocol/evaluator.ts';
import { CELL_MAGICS, type NotebookState } from './cell-magics.ts';
import { wordsOf } from './words.ts';

/** Loaded on demand, so that the kernel starts without waiting for the commands. */
function lineMagics(): Promise<typeof import('./line-magics.ts')> {
  return import('./line-magics.ts');
}

export async function magicNames(): Promise<string[]> {
  return [...CELL_MAGICS.keys(), ...(await lineMagics()).LINE_MAGICS];
}

export async function helpOnMagic(magic: string): Promise<string | undefined> {
  const { LINE_MAGICS, helpOn } = await lineMagics();
  return LINE_MAGICS.includes(magic) ? helpOn(magic) : CELL_MAGICS.get(magic)?.help;
}

async function unknownMagic(magic: string): Promise<UsageError> {
  const names = await magicNames();
  if (names.includes(magic)) {
    return new UsageError({ message: `${magic} must be the first line of its cell` });
  }
  const hint = didYouMean(magic, names) ?? `the magics are ${names.join(', ')}`;
  return new UsageError({ message: `there is no magic '${magic}'`, hint });
}

export async function performCell(
  header: string,
  body: Source,
  state: NotebookState,
  cell: Cell,
): Promise<void> {
  const [magic, ...words] = wordsOf(header);
  const found = CELL_MAGICS.get(magic);
  if (!found) throw await unknownMagic(magic);
  if (words.length > 1 || /^(-|$)/.test(words[0] ?? magic)) {
    throw new UsageError({
      message: `${magic} takes one name and no flags`,
      hint: "begin the cell's text on the next line",
    });
  }
  await found.perform(words[0], body, state, cell);
}

export async function performLine(line: string, state: NotebookState, cell: Cell): Promise<void> {
  const [magic, ...words] = wordsOf(line);
  const { LINE_MAGICS, performLineMagic } = await lineMagics();
  if (!LINE_MAGICS.includes(magic)) throw await unknownMagic(magic);
  cell.checkpoint();
  await performLineMagic(magic, words, state.shelf, cell);
}
