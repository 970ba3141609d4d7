// Where a command's files go.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { HncpError, UsageError, writeText } from '../../kernel/index.ts';

/**
 * Makes the folder `name` under `out` at once, so that a bad `--out` is refused before long work.
 * Gives a function that writes a file there atomically and returns its path.
 */
export function outputFolder(out: string, name: string): (file: string, text: string) => string {
  if (out === '') throw new UsageError({ message: '--out takes the name of a folder' });
  const folder = join(out, name);
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    const cause = getSystemErrorMap().get(errno)?.[1] ?? message;
    throw new HncpError({ message: `cannot make the folder ${folder}: ${cause}` });
  }
  return (file, text) => {
    const path = join(folder, file);
    writeText(path, text);
    return path;
  };
}
