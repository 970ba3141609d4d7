// From the tasks and methods that a study declares to their recipes.
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { split } from 'shlex';
import { isFile, isFolder, sourcesIn, withImports } from '../jobs/own-files.ts';
import type { MethodRecipe, TaskRecipe } from '../jobs/recipe.ts';
import { METHODS } from '../methods/methods.ts';
import { TASKS } from '../tasks/tasks.ts';
import { type Declaration, type Path, STUDY_FILE } from './declaration.ts';
import type { DeclaredMethod, DeclaredTask } from './schema.ts';

const namesOf = (items: readonly { name: string }[]): string[] => items.map(({ name }) => name);

function filesAt(study: Declaration, path: Path, names: readonly string[]): string[] {
  return names.map((name, index) => study.entryAt([...path, index], name));
}

function refuseTwo(study: Declaration, at: Path, declared: object, keys: string[]): void {
  const [first, second] = keys.filter((key) => key in declared);
  if (second) study.refuse([...at, second], `'${second}' cannot be given with '${first}'`, true);
}

/** A workbook's path may end in `#` and one of its sheets. */
const withoutSheet = (path: string): string => path.replace(/(?<=\.xlsx)#.+$/i, '');

export function taskRecipe(study: Declaration, name: string, task: DeclaredTask): TaskRecipe {
  const at = ['tasks', name];
  refuseTwo(study, at, task, ['uses', 'draw', 'examples']);
  if (task.tests && !task.examples) {
    study.refuse([...at, 'tests'], "'tests' needs 'examples' to train on", true);
  }
  const files = filesAt(study, [...at, 'files'], task.files);
  const sketch = task.sketch && study.fileAt([...at, 'sketch'], task.sketch);
  if (!task.draw && !task.examples) {
    const { uses = name } = task;
    if (sketch && !task.uses && !namesOf(TASKS).includes(name)) {
      study.refuse(
        at,
        "this task has no examples\ngive it 'draw' with a module, or 'examples' with files",
      );
    }
    study.checkName([...at, 'uses'], 'built-in task', uses, namesOf(TASKS));
    return { name, uses, sketch, files };
  }
  if (!sketch) return study.refuse(at, "this task needs the key 'sketch'");
  if (task.draw) {
    const module = study.fileAt([...at, 'draw'], task.draw);
    return { name, sketch, module, files: withImports([module, ...files]) };
  }
  const [examples, tests = examples] = (['examples', 'tests'] as const).map((key) => {
    if (task[key]) filesAt(study, [...at, key], task[key].map(withoutSheet));
    return task[key]?.map((file) => resolve(study.folder, file));
  });
  const read = [...examples!, ...tests!].map(withoutSheet);
  return { name, sketch, examples: examples!, tests: tests!, files: [...read, ...files] };
}

function wordsOf(study: Declaration, at: Path, command: string | string[]): string[] {
  let words;
  try {
    words = typeof command === 'string' ? split(command) : command;
  } catch {
    return study.refuse(at, 'a quotation in this command does not end');
  }
  return words.length > 0 ? words : study.refuse(at, 'this command is empty');
}

const SCRIPT = /^[^-][^\s=]*\.([cm]?js|py|sh|jl|R)$/;

/** As in `--log=fit.txt`, `--out fit.csv` or `fit.log`. */
const OUTPUT = /(^| )--?(log|out|output)([-_]?file)?[= ]\S*$|\.log$/;

/** The paths that its words may be, as in `fit.py` or `--config=fit.json`, apart from those that it plainly writes. */
export function pathsInCommand(folder: string, words: readonly string[]): string[] {
  // A program of the machine is not the study's.
  const isForeign = isAbsolute(words[0]) && relative(folder, words[0]).startsWith('..');
  return words
    .filter((word, index) => !OUTPUT.test(`${words[index - 1] ?? ''} ${word}`))
    .slice(isForeign ? 1 : 0)
    .map((word) => resolve(folder, word.replace(/^-[\w-]+=/, '')));
}

function liesUnder(path: string, folder: string): boolean {
  return `${path}${sep}`.startsWith(`${folder}${sep}`);
}

/** Nothing tells what a program in any language reads, so all the study's sources count, apart from its tasks' modules. */
function filesOfCommand(
  study: Declaration,
  words: readonly string[],
  writes: readonly string[],
): string[] {
  const { folder, declared } = study;
  const others = [
    STUDY_FILE,
    ...[...declared.tasks.values()].flatMap(({ draw }) => draw ?? []),
  ].map((name) => resolve(folder, name));
  const isWritten = (path: string): boolean =>
    writes.some((name) => liesUnder(path, resolve(folder, name)));
  const isOwnFolder = (path: string): boolean =>
    path !== folder && liesUnder(path, folder) && isFolder(path);
  return [
    ...pathsInCommand(folder, words).filter((path) => isFile(path) || isOwnFolder(path)),
    ...sourcesIn(folder).filter((path) => !others.includes(path)),
  ].filter((path) => !isWritten(path));
}

export function methodRecipe(
  study: Declaration,
  name: string,
  method: DeclaredMethod,
): MethodRecipe {
  const at = ['methods', name];
  refuseTwo(study, at, method, ['uses', 'command']);
  if (method.writes && !method.command) {
    study.refuse([...at, 'writes'], "'writes' needs a 'command'", true);
  }
  const files = filesAt(study, [...at, 'files'], method.files);
  if (!method.command) {
    const { uses = name } = method;
    study.checkName([...at, 'uses'], 'built-in method', uses, namesOf(METHODS));
    return { name, uses, files };
  }
  const command = wordsOf(study, [...at, 'command'], method.command);
  // A missing script would otherwise show only once each job had started its interpreter.
  const script = SCRIPT.test(command[1] ?? '') && study.fileAt([...at, 'command'], command[1]);
  for (const [index, written] of (method.writes ?? []).entries()) {
    if (!script || !liesUnder(script, resolve(study.folder, written))) continue;
    study.refuse(
      [...at, 'writes', index],
      `this has ${command[1]}, so an edit to that would go unnoticed\nlist only what the command writes`,
    );
  }
  const named = filesOfCommand(study, command, method.writes ?? []);
  return { name, command, writes: method.writes, files: withImports([...named, ...files]) };
}
