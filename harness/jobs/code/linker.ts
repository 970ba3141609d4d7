// Follows names from module to module, to the statement or the package that gives each its meaning.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { type Module, readModule, type Reference } from './read-module.ts';
import type { Statement } from './statement.ts';

/** A statement, and the file that it is in. */
export interface Placed {
  readonly statement: Statement;
  readonly path: string;
}

/** What a name stands for. It has no statement if it comes from a package. */
export interface Target {
  /** Tells it from the other names that its statement declares, or says what is taken from which package. */
  readonly label: string;
  readonly placed?: Placed;
}

const isOwn = (specifier: string): boolean => specifier.startsWith('.');

/** Not every package lets its manifest be imported, so it is looked for. */
function versionOf(specifier: string, importer: string): string {
  if (isBuiltin(specifier)) return '';
  const [name] = /^(@[^/]+\/)?[^/]+/.exec(specifier)!;
  const manifest = createRequire(importer)
    .resolve.paths(name)
    ?.map((folder) => join(folder, name, 'package.json'))
    .find(existsSync);
  if (!manifest) return '';
  return (JSON.parse(readFileSync(manifest, 'utf8')) as { version: string }).version;
}

/** It reads each file once. */
export class Linker {
  private readonly modules = new Map<string, Module>();
  private readonly meanings = new Map<string, Target[]>();

  moduleAt(path: string): Module {
    if (!this.modules.has(path)) this.modules.set(path, readModule(path));
    return this.modules.get(path)!;
  }

  /** The statements that run when these modules are loaded, in the order in which they run. */
  loadedWith(paths: readonly string[], seen = new Set<string>()): Placed[] {
    return paths.flatMap((path) => {
      if (seen.has(path)) return [];
      seen.add(path);
      const { imports, statements } = this.moduleAt(path);
      const before = this.loadedWith(this.ownAmong(imports, path), seen);
      return [...before, ...statements.map((statement) => ({ statement, path }))];
    });
  }

  /** The paths of those specifiers that name no package. */
  ownAmong(specifiers: readonly string[], importer: string): string[] {
    return specifiers.filter(isOwn).map((specifier) => resolve(dirname(importer), specifier));
  }

  /** None for a local or a global name, and many for one that stands for a whole module. */
  meaningOf(name: string, path: string): Target[] {
    const key = `${name} ${path}`;
    if (!this.meanings.has(key)) {
      const { declared, imported } = this.moduleAt(path);
      const [statement, reference] = [declared.get(name), imported.get(name)];
      const own = statement ? [{ label: name, placed: { statement, path } }] : [];
      this.meanings.set(key, reference ? this.follow(reference, path) : own);
    }
    return this.meanings.get(key)!;
  }

  follow({ from, name }: Reference, importer: string): Target[] {
    if (from === undefined) return this.meaningOf(name!, importer);
    if (!isOwn(from)) return [{ label: `${name ?? '*'} ${from} ${versionOf(from, importer)}` }];
    const path = resolve(dirname(importer), from);
    const { whole, exported, passedOn } = this.moduleAt(path);
    if (whole) return [{ label: name ?? '*', placed: { statement: whole, path } }];
    if (name !== undefined && exported.has(name)) return this.follow(exported.get(name)!, path);
    const others = passedOn.flatMap((other) => this.follow({ from: other, name }, path));
    if (name !== undefined) return others;
    const own = [...exported.keys()].sort().flatMap((each) =>
      this.follow({ from, name: each }, importer).map((target) => ({
        ...target,
        label: `${each} ${target.label}`,
      })),
    );
    return [...own, ...others];
  }
}
