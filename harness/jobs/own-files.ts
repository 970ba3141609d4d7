// The files of a study that a job depends on, and their hashes.
import { existsSync, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { type AnyNode, parse, type Program } from 'acorn';
import { full } from 'acorn-walk';
import { hashOf, orFail } from '../../kernel/internal.ts';
import { digest } from './digest.ts';

/** What runs and interpreters leave in a folder, and what is hidden. */
const LITTER = /^(\.|__pycache__$|node_modules$|runs$)/;

const hashes = new Map<string, string>();

/** Any text may be asked about, even one that no path could be. */
function foundAt(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => foundAt(path)?.isFile() ?? false;
export const isFolder = (path: string): boolean => foundAt(path)?.isDirectory() ?? false;

const SOURCE =
  /\.([cm]?[jt]s|py[xi]?|ipynb|(ba|z)?sh|jl|r|rb|pl|lua|php|[ch](pp|c|xx)?|cuh?|rs|go|java|kt|scala|hs|ml|m|awk|toml|ini|cfg|ya?ml)$/i;

/** The files of programs and their settings, at any depth and through links. An environment of installed packages is not entered. */
export function sourcesIn(folder: string, entered = new Set<string>()): string[] {
  if (entered.has(realpathSync(folder))) return [];
  entered.add(realpathSync(folder));
  return orFail('read', folder, () => readdirSync(folder))
    .filter((name) => !LITTER.test(name))
    .flatMap((name) => {
      const path = join(folder, name);
      if (!isFolder(path)) return SOURCE.test(path) && isFile(path) ? path : [];
      const isInstalled = ['pyvenv.cfg', 'conda-meta'].some((name) => existsSync(join(path, name)));
      return isInstalled ? [] : sourcesIn(path, entered);
    })
    .sort();
}

/** Of a file or a whole folder. A file is read again only once it has changed. */
function hashAt(path: string): string {
  const found = orFail('read', path, () => statSync(path));
  if (found.isDirectory()) {
    const names = readdirSync(path).filter((name) => !LITTER.test(name));
    return digest(names.sort().map((name) => [name, hashAt(join(path, name))]));
  }
  const key = [path, found.size, found.mtimeMs, found.ctimeMs].join();
  if (!hashes.has(key)) hashes.set(key, hashOf(orFail('read', path, () => readFileSync(path))));
  return hashes.get(key)!;
}

/** It stays the same when the study's folder is moved. */
export function hashOfFiles(paths: readonly string[]): string {
  return digest(paths.map(hashAt));
}

export function parseScript(text: string): Program {
  return parse(text, { ecmaVersion: 'latest', sourceType: 'module' });
}

function specifierIn(node: AnyNode): unknown {
  const isRequire =
    node.type === 'CallExpression' &&
    node.callee.type === 'Identifier' &&
    node.callee.name === 'require';
  const source = isRequire ? node.arguments.at(0) : 'source' in node ? node.source : undefined;
  return source?.type === 'Literal' ? source.value : undefined;
}

function importsOf(path: string): string[] {
  const found: string[] = [];
  try {
    full(parseScript(readFileSync(path, 'utf8')), (node) => {
      const specifier = specifierIn(node);
      if (typeof specifier !== 'string' || !specifier.startsWith('.')) return;
      found.push(createRequire(path).resolve(specifier));
    });
  } catch {
    // Whoever runs the script finds that it cannot be parsed, or imports what is not there.
  }
  return found;
}

/** The files, and what those that are JavaScript import by a relative path. */
export function withImports(paths: readonly string[]): string[] {
  const all = new Set(paths);
  for (const path of all) {
    if (/\.[cm]?js$/.test(path)) for (const next of importsOf(path)) all.add(next);
  }
  return [...all];
}
