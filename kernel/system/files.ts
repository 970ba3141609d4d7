// Reading users' files, with errors that say which file and why.
import { constants } from 'node:buffer';
import { mkdirSync, readFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { fail } from '../diagnostics/diagnostics.ts';
import type { Source } from '../diagnostics/source.ts';

/** In place of a path, this stands for standard input or standard output. */
export const STANDARD_STREAM = '-';

const GZIP_SIGNATURE = '\x1f\x8b';

/** A binary file of any common kind has a zero byte this near to its start, and a text has none. */
const BINARY_WITHIN = 1024;

/** Does something to a path, and names it and the cause if that fails. */
export function orFail<Result>(
  doing: string,
  path: string,
  act: () => Result,
  hint?: string,
): Result {
  try {
    return act();
  } catch (error) {
    const { errno = 0, syscall, message } = error as NodeJS.ErrnoException;
    const cause = (syscall && getSystemErrorMap().get(errno)?.[1]) ?? message;
    return fail(undefined, `cannot ${doing} ${path}: ${cause}`, hint);
  }
}

/** `flag` is the one with which the user could name another. */
export function ensureFolder(folder: string, flag?: string): void {
  const hint = flag && `name a folder that you can write to, with ${flag}`;
  orFail('make the folder', folder, () => mkdirSync(folder, { recursive: true }), hint);
}

/** A file that has been read, but not yet decoded. */
export interface Contents {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export function startsWith(bytes: Uint8Array, signature: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, signature.length)) === signature;
}

/** Unpacks what gzip has packed. `from` is the path, or a descriptor to read in its place. */
export function readContents(name: string, from: string | number = name): Contents {
  const bytes = orFail('read', name, () => readFileSync(from));
  if (!startsWith(bytes, GZIP_SIGNATURE)) return { name, bytes };
  const maxOutputLength = constants.MAX_STRING_LENGTH;
  return { name, bytes: orFail('unpack', name, () => gunzipSync(bytes, { maxOutputLength })) };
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
