// Writes files whose names we chose into a folder that is the user's. A record in the folder has the
// hash of each as we wrote it, which tells our own files from those that the user has made or edited.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { counted, type Diagnostic } from '../diagnostics/diagnostics.ts';
import { ensureFolder, orFail, STANDARD_STREAM } from '../system/files.ts';
import {
  type Content,
  isWriteProtected,
  refuseAmongInputs,
  type WriteOptions,
  writeTogether,
} from '../system/writing.ts';
import { UsageError } from './command.ts';

/** It has the format of `sha256sum`. */
const RECORD = '.hncp-written';

const MOST_NAMED = 10;

export interface FolderOptions extends WriteOptions {
  /** Replace the user's files too. */
  readonly force?: boolean;
  /** The hashes of files that are known to be ours though the record may lack them, by name. */
  readonly known?: Readonly<Record<string, string>>;
  /** The command's own inputs, which are never replaced. */
  readonly inputs?: readonly string[];
}

/** Its paths start with the folder. */
export interface WrittenFolder {
  /** The files that now have the content that was asked for. */
  readonly written: string[];
  /** The user's files, which are as they were. */
  readonly kept: string[];
  readonly notices: Diagnostic[];
}

/** SHA-256, in hexadecimal. */
export function hashOf(content: Content): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Gives the folder's path. Call it before long work, to refuse a bad `--out` at once. */
export function makeFolder(out: string, ...names: string[]): string {
  if (out === STANDARD_STREAM) {
    const message = 'this command writes a folder, which cannot go to standard output';
    throw new UsageError({ message, hint: 'give --out the name of a folder' });
  }
  const folder = join(out, ...names);
  ensureFolder(folder);
  return folder;
}

export function contentAt(path: string): Uint8Array | undefined {
  return existsSync(path) ? orFail('read', path, () => readFileSync(path)) : undefined;
}

function readRecord(folder: string): Map<string, string> {
  const lines = new TextDecoder().decode(contentAt(join(folder, RECORD)));
  return new Map(Array.from(lines.matchAll(/^(\w+) {2}(.+)/gm), ([, hash, name]) => [name, hash]));
}

export function noticesOfKept(kept: readonly string[]): Diagnostic[] {
  if (kept.length === 0) return [];
  const more = kept.length - MOST_NAMED;
  const names = [...kept.slice(0, MOST_NAMED), ...(more > 0 ? [counted(more, 'other')] : [])];
  const [is, them] = kept.length === 1 ? ['is', 'it'] : ['are', 'them'];
  const message = `kept ${names.join(', ')}, which ${is} write-protected or not as HNCP wrote ${them}`;
  return [{ message, hint: `--force replaces ${them}` }];
}

/** `files` go by their paths within the folder. One without content is removed, if it is ours. */
export function writeFolder(
  folder: string,
  files: ReadonlyMap<string, Content | undefined>,
  { force = false, known = {}, inputs = [], fsync }: FolderOptions = {},
): WrittenFolder {
  for (const inner of new Set([...files.keys()].map(dirname))) makeFolder(folder, inner);
  const record = readRecord(folder);
  const changed = new Map<string, Content>();
  const [written, kept, removed]: string[][] = [[], [], []];
  for (const [name, content] of files) {
    const path = join(folder, name);
    const [old, fresh] = [contentAt(path), content].map((each) =>
      each === undefined ? undefined : hashOf(each),
    );
    if (old !== undefined && old !== fresh) {
      refuseAmongInputs(path, inputs);
      const isOurs = [record.get(name), known[name]].includes(old) && !isWriteProtected(path);
      if (!isOurs && !force) {
        kept.push(path);
        continue;
      }
    }
    if (content === undefined) {
      record.delete(name);
      removed.push(path);
    } else {
      record.set(name, fresh!);
      written.push(path);
      if (old !== fresh) changed.set(path, content);
    }
  }
  if (changed.size > 0) {
    const lines = Array.from(record, ([name, hash]) => `${hash}  ${name}\n`);
    writeTogether(changed.set(join(folder, RECORD), lines.join('')), { fsync });
  }
  for (const path of removed) orFail('remove', path, () => rmSync(path, { force: true }));
  return { written, kept, notices: noticesOfKept(kept) };
}

/** What was done to several folders, with one notice for them all. */
export function together(folders: readonly WrittenFolder[]): WrittenFolder {
  const kept = folders.flatMap((folder) => folder.kept);
  return { written: folders.flatMap(({ written }) => written), kept, notices: noticesOfKept(kept) };
}
