// Where a command's files go.
import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { HncpError, writeText } from '../../kernel/index.ts';

/** Under a run's folder, for what is not its output. */
export const WORKING_FOLDER = '.jobs';

/** Does something to a path, and names it and the cause if that fails. */
function attempt(doing: string, path: string, act: () => void): void {
  try {
    act();
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    const cause = getSystemErrorMap().get(errno)?.[1] ?? message;
    throw new HncpError({ message: `cannot ${doing} ${path}: ${cause}` });
  }
}

/** Makes the folder `name` under `out` and gives its path. Call it early, to refuse a bad `--out`. */
export function makeFolder(out: string, name: string): string {
  const folder = join(out, name);
  attempt('make the folder', folder, () => mkdirSync(folder, { recursive: true }));
  return folder;
}

/** No file moves into place until all are written, and what a killed run was writing goes with the next. */
export function writeTogether(out: string, files: ReadonlyMap<string, string | Uint8Array>): void {
  const staging = makeFolder(out, join(WORKING_FOLDER, 'staging'));
  const staged = (path: string): string => join(staging, basename(path));
  for (const [path, content] of files) writeText(staged(path), content);
  for (const path of files.keys()) {
    attempt('write', join(out, path), () => renameSync(staged(path), join(out, path)));
  }
  rmSync(staging, { recursive: true });
}
