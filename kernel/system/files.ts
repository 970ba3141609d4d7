// Reading users' files, with errors that say which file and why.
import { mkdirSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { fail } from '../diagnostics/diagnostics.ts';
import type { Source } from '../diagnostics/source.ts';
import { type Contents, orFail, readContents } from '../examples/contents.ts';

export { type Contents, orFail, readContents, startsWith } from '../examples/contents.ts';

/** In place of a path, this stands for standard input or standard output. */
export const STANDARD_STREAM = '-';

/** A binary file of any common kind has a zero byte this near to its start, and a text has none. */
const BINARY_WITHIN = 1024;

/** `flag` is the one with which the user could name another. */
export function ensureFolder(folder: string, flag?: string): void {
  const hint = flag && `name a folder that you can write to, with ${flag}`;
  orFail('make the folder', folder, () => mkdirSync(folder, { recursive: true }), hint);
}

export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}

/** `hint` says what to give instead, if the file is not a text. */
export function sourceOf({ name, bytes }: Contents, hint = 'save it as UTF-8'): Source {
  const text = orFail('read', name, () => decode(bytes));
  if (text.slice(0, BINARY_WITHIN).includes('\0')) fail(undefined, `${name} is not a text`, hint);
  return { name, text };
}

export function readSource(path: string): Source {
  return sourceOf(readContents(path));
}
