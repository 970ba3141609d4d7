// Writes a file whole or not at all: first beside its place, and then into it by renaming.
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { fail } from '../diagnostics/diagnostics.ts';
import { orFail } from './files.ts';

export type Content = string | Uint8Array;

export interface WriteOptions {
  /** Without it a file stays whole only while the power is on, which is enough for what can be made again. */
  readonly fsync?: boolean;
}

const DRAFT = '.hncp-draft-';

/** A draft lasts for seconds. This allows for a process that is suspended, and for unequal clocks. */
const ABANDONED_MILLISECONDS = 3_600_000;

/** A process lists each folder only once, since it may write thousands of files there. */
const swept = new Set<string>();

/** Removes the drafts that killed processes have left in a folder. */
function sweep(folder: string): void {
  if (swept.has(folder)) return;
  swept.add(folder);
  try {
    for (const name of fs.readdirSync(folder).filter((each) => each.startsWith(DRAFT))) {
      const path = join(folder, name);
      if (fs.statSync(path).mtimeMs < Date.now() - ABANDONED_MILLISECONDS) fs.rmSync(path);
    }
  } catch {
    // Another process was quicker, or the draft is another user's. Neither hinders the writing.
  }
}

function inherit(file: number, { mode, uid, gid }: fs.Stats): void {
  try {
    fs.fchmodSync(file, mode);
    fs.fchownSync(file, process.getuid?.() === 0 ? uid : -1, gid);
  } catch {
    // Not every user or file system can. The file is then no more open than the old one was.
  }
}

/** Makes a new file with the owner and permissions of the one that it will replace. */
function create(path: string, content: Content, old: fs.Stats | undefined, fsync: boolean): void {
  const file = fs.openSync(path, 'wx', old?.mode);
  try {
    if (old) inherit(file, old);
    // Unlike writeSync, this goes on after a short write, and so meets the error that caused it.
    fs.writeFileSync(file, typeof content === 'string' ? Buffer.from(content) : content);
    if (fsync) fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/** No file is replaced until all have been written. A link stays a link, to the new content. */
export function writeTogether(
  files: ReadonlyMap<string, Content>,
  { fsync = true }: WriteOptions = {},
): void {
  const drafts: { path: string; target: string; draft: string }[] = [];
  try {
    for (const [path, content] of files) {
      orFail('write', path, () => {
        const old = fs.statSync(path, { throwIfNoEntry: false });
        if (old && !old.isFile()) throw new Error('it is not a plain file');
        const target = old ? fs.realpathSync(path) : path;
        const folder = fs.realpathSync.native(dirname(target));
        sweep(folder);
        const draft = join(folder, `${DRAFT}${Math.floor(Math.random() * 2 ** 48)}`);
        drafts.push({ path, target, draft });
        create(draft, content, old, fsync);
      });
    }
    for (const { path, target, draft } of drafts) {
      orFail('write', path, () => fs.renameSync(draft, target));
    }
  } catch (error) {
    for (const { draft } of drafts) if (fs.existsSync(draft)) fs.rmSync(draft, { force: true });
    throw error;
  }
}

/** Either the whole content is there afterwards, or the old file is as it was. */
export function writeText(path: string, content: Content, options?: WriteOptions): void {
  writeTogether(new Map([[path, content]]), options);
}

/** Root may write anything, so the permissions are read as well as tried. */
export function isWriteProtected(path: string): boolean {
  try {
    fs.accessSync(path, fs.constants.W_OK);
    return (fs.statSync(path).mode & 0o222) === 0;
  } catch {
    return true;
  }
}

function isSameFile(first: string, second: string): boolean {
  const [one, other] = [first, second].map((path) =>
    fs.statSync(path, { throwIfNoEntry: false, bigint: true }),
  );
  return one !== undefined && one.ino === other?.ino && one.dev === other.dev;
}

export function refuseAmongInputs(path: string, inputs: readonly string[]): void {
  if (!inputs.some((input) => isSameFile(input, path))) return;
  const message = `writing ${path} would destroy it, and it is one of this command's inputs`;
  fail(undefined, message, 'give --out another name');
}
