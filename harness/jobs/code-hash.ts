// A hash of the code that can affect a job: the modules that its method, its task and `perform`
// reach, the versions of the packages that those import, and the task's sketches. Charts, commands
// and other methods are not reached, so editing them keeps the cache.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { folderOf } from '../tasks/task.ts';
import { builtFile } from './built-file.ts';
import { digest } from './digest.ts';
import type { Job } from './job.ts';
import { methodOf, taskOf } from './perform.ts';
import { type Module, readModule } from './read-module.ts';

const LIBRARY = builtFile('../../kernel/index.js');
const PERFORM = builtFile('perform.js');
const ALL_METHODS = builtFile('../methods/methods.js');
const ALL_TASKS = builtFile('../tasks/tasks.js');

const modules = new Map<string, Module>();
const hashes = new Map<string, string>();

function moduleAt(path: string): Module {
  if (!modules.has(path)) modules.set(path, readModule(path));
  return modules.get(path)!;
}

/** "name@version". Not every package lets its manifest be imported, so it is looked for. */
function packageOf(specifier: string, importer: string): string {
  const [name] = /^(@[^/]+\/)?[^/]+/.exec(specifier)!;
  const manifest = createRequire(importer)
    .resolve.paths(name)
    ?.map((folder) => join(folder, name, 'package.json'))
    .find(existsSync);
  if (!manifest) return name;
  return `${name}@${(JSON.parse(readFileSync(manifest, 'utf8')) as { version: string }).version}`;
}

/** The hash of each module reached and the version of each package, in the order met. */
function reach(roots: readonly string[]): string[] {
  const paths = new Set(roots);
  const packages = new Set<string>();
  // A set's iterator also visits what is added on the way.
  for (const path of paths) {
    for (const { from, names } of moduleAt(path).imports) {
      if (!from.startsWith('.')) {
        if (!isBuiltin(from)) packages.add(packageOf(from, path));
        continue;
      }
      const target = resolve(dirname(path), from);
      // It takes only one entry from each of these lists, and those two are among the roots.
      if (path === PERFORM && [ALL_METHODS, ALL_TASKS].includes(target)) continue;
      if (target !== LIBRARY || !names) paths.add(target);
      else for (const name of names) paths.add(originOf(name));
    }
  }
  return [...[...paths].map((path) => moduleAt(path).hash), ...packages];
}

function originOf(name: string): string {
  const origin = moduleAt(LIBRARY).origins.get(name);
  return origin ? resolve(dirname(LIBRARY), origin) : LIBRARY;
}

function hashAfresh(job: Job): string {
  const ownModule = builtFile(`../tasks/${job.task}.js`);
  const taskModule = existsSync(ownModule) ? ownModule : ALL_TASKS;
  const folder = folderOf(taskOf(job));
  const sketches = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith('.hncp') && name !== 'solution.hncp')
    .sort()
    .map((name) => readFileSync(join(folder, name), 'utf8'));
  return digest([reach([PERFORM, builtFile(methodOf(job).module), taskModule]), sketches]);
}

/** The same on any machine and in any folder. A process reads each file once. */
export function codeHashOf(job: Job): string {
  const pair = JSON.stringify([job.method, job.task]);
  if (!hashes.has(pair)) hashes.set(pair, hashAfresh(job));
  return hashes.get(pair)!;
}
