// Completion and help for the word at the cursor.
import { counted } from '../language/diagnostics.ts';
import type { NotebookState } from './magics/cell-magics.ts';
import { helpOnMagic, magicNames } from './magics/magics.ts';
import type { Completions } from './protocol/evaluator.ts';
import { printDefinition } from './running-program/definitions.ts';

interface Word {
  /** A magic's name, a word after one, or a word of HNCP. */
  readonly role: 'magic' | 'argument' | 'code';
  readonly start: number;
  readonly end: number;
}

function wordAt(code: string, cursor: number): Word {
  const before = code.slice(0, cursor).split('\n').at(-1)!.trimStart();
  const role = /^%(?![>)\s])/.test(before) ? (/\s/.test(before) ? 'argument' : 'magic') : 'code';
  const letter = role === 'code' ? /\w/ : /[^\s=]/;
  let [start, end] = [cursor, cursor];
  while (letter.test(code.charAt(start - 1))) start--;
  while (letter.test(code.charAt(end))) end++;
  return { role, start, end };
}

export async function completionsAt(
  code: string,
  cursor: number,
  { program, shelf }: NotebookState,
): Promise<Completions> {
  const { role, start } = wordAt(code, cursor);
  const candidates = await {
    magic: magicNames,
    argument: () => shelf.names(),
    code: () => [...program.definitions.keys()],
  }[role]();
  const typed = code.slice(start, cursor);
  const matches = candidates.filter((name) => name.startsWith(typed)).sort();
  return { matches, start, end: cursor };
}

export async function helpAt(
  code: string,
  cursor: number,
  { program, shelf }: NotebookState,
): Promise<string | undefined> {
  const { role, start, end } = wordAt(code, cursor);
  const word = code.slice(start, end);
  if (role === 'magic') return helpOnMagic(word);
  if (role === 'code') {
    const definition = program.definitions.get(word);
    return definition && printDefinition(definition);
  }
  const sketch = word ? shelf.sketches.get(word) : undefined;
  const examples = shelf.examples.get(word);
  return sketch?.source.text.trim() ?? (examples && counted(examples.length, 'example'));
}
