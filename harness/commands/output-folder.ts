// Where a command's files go.
import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { orFail, writeText } from '../../kernel/index.ts';

/** Under a run's folder, for what is not its output. */
export const WORKING_FOLDER = '.jobs';

/** Makes the folder `name` under `out` and gives its path. Call it early, to refuse a bad `--out`. */
export function makeFolder(out: string, name: string): string {
  const folder = join(out, name);
  orFail('make the folder', folder, () => mkdirSync(folder, { recursive: true }));
  return folder;
}

/** No file moves into place until all are written, and what a killed run was writing goes with the next. */
export function writeTogether(out: string, files: ReadonlyMap<string, string | Uint8Array>): void {
  const staging = makeFolder(out, join(WORKING_FOLDER, 'staging'));
  const staged = (path: string): string => join(staging, basename(path));
  for (const [path, content] of files) writeText(staged(path), content);
  for (const path of files.keys()) {
    orFail('write', join(out, path), () => renameSync(staged(path), join(out, path)));
  }
  rmSync(staging, { recursive: true });
}
