// The bytes of a user's file, with errors that say which file and why. Examples name files of real numbers,
// which are read as they are bound, so this file uses Node's modules though its layer otherwise does not.
import { constants } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { counted, fail } from '../diagnostics/diagnostics.ts';

const GZIP_SIGNATURE = '\x1f\x8b';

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

/** A file that has been read, but not yet decoded. */
export interface Contents {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export function startsWith(bytes: Uint8Array, signature: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, signature.length)) === signature;
}

/** Unpacks what gzip has packed. `from` is the path, or a descriptor to read in its place. */
export function readContents(
  name: string,
  from: string | number = name,
  maxOutputLength: number = constants.MAX_STRING_LENGTH,
): Contents {
  const bytes = orFail('read', name, () => readFileSync(from));
  if (!startsWith(bytes, GZIP_SIGNATURE)) return { name, bytes };
  return { name, bytes: orFail('unpack', name, () => gunzipSync(bytes, { maxOutputLength })) };
}

/** Without a folder, the path starts from the working one. */
export function absolutePath(path: string, folder = ''): string {
  return resolve(folder, path);
}

/** A file that an example names. Unlike the examples themselves it cannot be a pipe, which might never end. */
export function readNamedFile(path: string, mostBytes: number): Uint8Array {
  const found = orFail('read', path, () => statSync(path));
  if (!found.isFile()) fail(undefined, `${path} is not a file`);
  if (found.size > mostBytes) {
    fail(undefined, `${path} has more than ${counted(mostBytes, 'byte')}`, 'split it up');
  }
  return readContents(path, path, mostBytes).bytes;
}

/** Loads a format's package once a file needs it. Few sketches do, so it is in no bundle. */
export function loadCodec<Package>(name: string): Package {
  return createRequire(import.meta.url)(name) as Package;
}
