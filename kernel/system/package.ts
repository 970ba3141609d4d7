// Facts about the installed package.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Found by name, so it is right from the source, from the built files and from a bundle. */
export const PACKAGE_FOLDER = dirname(createRequire(import.meta.url).resolve('hncp/package.json'));

export const VERSION = (
  JSON.parse(readFileSync(join(PACKAGE_FOLDER, 'package.json'), 'utf8')) as { version: string }
).version;
