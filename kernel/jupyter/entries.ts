// Where the kernel's two entry modules are once built, whether or not the caller is in a bundle.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PACKAGE_FOLDER } from '../system/package.ts';

export function builtEntry(name: 'main' | 'worker'): URL {
  return pathToFileURL(join(PACKAGE_FOLDER, 'dist', 'kernel', 'jupyter', `${name}.cjs`));
}
