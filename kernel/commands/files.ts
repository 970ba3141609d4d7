// Users' files, with errors that say which file and why.
import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import writeFileAtomic from 'write-file-atomic';
import { fail } from '../language/diagnostics.ts';
import type { Source } from '../language/source.ts';

/** Does something to a path, and names it and the cause if that fails. */
export function orFail<Result>(doing: string, path: string, act: () => Result): Result {
  try {
    return act();
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    return fail(
      undefined,
      `cannot ${doing} ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`,
    );
  }
}

export function readSource(path: string): Source {
  return {
    name: path,
    text: orFail('read', path, () => legacyHookDecode(readFileSync(path), 'utf-8')),
  };
}

/**
 * Either the whole text is there afterwards, or the old file is as it was. Without `fsync` that holds
 * only while the power stays on, which is enough for what can be made again.
 */
export function writeText(path: string, text: string | Uint8Array, { fsync = true } = {}): void {
  orFail('write', path, () =>
    writeFileAtomic.sync(path, typeof text === 'string' ? text : Buffer.from(text), { fsync }),
  );
}

/** Refuses, before long work begins, a path that cannot be written or is one of the work's `inputs`. */
export function checkWritable(path: string, inputs: Iterable<string>): void {
  const existing = orFail('write', path, () => {
    accessSync(dirname(path), constants.W_OK);
    return statSync(path, { throwIfNoEntry: false });
  });
  if (!existing) return;
  if (!existing.isFile()) fail(undefined, `cannot write ${path}: it is not a plain file`);
  for (const input of inputs) {
    const other = statSync(input, { throwIfNoEntry: false });
    if (other?.ino === existing.ino && other.dev === existing.dev) {
      fail(
        undefined,
        `writing ${path} would destroy it, and it is one of this command's inputs`,
        'give --out another name',
      );
    }
  }
}
