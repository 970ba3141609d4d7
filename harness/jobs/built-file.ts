import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PACKAGE_FOLDER } from '../../kernel/index.ts';

/** The path of a module's JavaScript. Under Jest, `import.meta.url` names its TypeScript instead. */
export function builtFile(module: string): string {
  const path = fileURLToPath(new URL(module, import.meta.url));
  if (!import.meta.url.endsWith('.ts')) return path;
  return join(PACKAGE_FOLDER, 'dist', relative(PACKAGE_FOLDER, path)).replace(/\.ts$/, '.js');
}
