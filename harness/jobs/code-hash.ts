// A hash of all that can affect a job besides its own fields: the code that `perform` reaches with the
// job's method and task, the task's sketches if that code can find them, and the study's own files.
//
// It follows names from one top-level declaration of the built code to the next, and hashes their syntax
// trees. So renaming a declaration changes it, but moving one or importing it otherwise does not. It also
// takes in every loaded module's statements that declare nothing, and each declaration that changes a
// reached variable as it loads. Such a change is seen only where the variable is named, or is passed to
// the function that changes it. A test deletes all code that no hash covers, and checks that a job of
// each method still gives the same result.
import { existsSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { METHODS } from '../methods/methods.ts';
import { folderOf } from '../tasks/task.ts';
import { TASKS } from '../tasks/tasks.ts';
import { builtFile } from './built-file.ts';
import { type Choice, type Reach, reachOf, type Root } from './code/reach.ts';
import { digest } from './digest.ts';
import { hashOfFiles } from './own-files.ts';
import type { Recipe } from './recipe.ts';

const rootAt = (module: string, name: string): Root => ({ path: builtFile(module), name });

const PERFORM = rootAt('perform.js', 'perform');
const ALL_METHODS = rootAt('../methods/methods.js', 'METHODS');
const OUTSIDE_METHOD = rootAt('../methods/outside.js', 'outsideMethod');
const ALL_TASKS = rootAt('../tasks/tasks.js', 'TASKS');
const OF_OURS = rootAt('../tasks/supplies/ours.js', 'dataOfOurs');
const FROM_MODULE = rootAt('../tasks/supplies/module.js', 'dataFromModule');
const FROM_FILES = rootAt('../tasks/supplies/files.js', 'dataFromFiles');
const FOLDER_OF_TASK = rootAt('../tasks/task.js', 'folderOf');

const reaches = new Map<string, Reach>();

function choiceOf(list: Root, items: readonly { name: string }[], uses: string): Choice {
  return { ...list, index: items.findIndex(({ name }) => name === uses) };
}

/** A process reads each of our modules once. */
function codeOf({ task, method }: Recipe): Reach {
  const supply = 'uses' in task ? OF_OURS : 'module' in task ? FROM_MODULE : FROM_FILES;
  const roots = [PERFORM, 'uses' in method ? ALL_METHODS : OUTSIDE_METHOD, supply];
  const choices = [
    ...('uses' in method ? [choiceOf(ALL_METHODS, METHODS, method.uses)] : []),
    ...('uses' in task ? [choiceOf(ALL_TASKS, TASKS, task.uses)] : []),
  ];
  const key = JSON.stringify([roots, choices]);
  if (!reaches.has(key)) reaches.set(key, reachOf(roots, choices));
  return reaches.get(key)!;
}

const readsSketches = (recipe: Recipe): boolean => codeOf(recipe).has(FOLDER_OF_TASK);

function ourSketches({ task }: Recipe): string[] {
  if (!('uses' in task)) return [];
  const folder = folderOf({ name: task.uses });
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith('.hncp') && name !== 'solution.hncp')
    .sort()
    .map((name) => join(folder, name));
}

/** Of what the study itself puts into the job. There is none if it only names a task and a method of ours. */
export function studyHashOf(recipe: Recipe): string | undefined {
  const { task, method, folder } = recipe;
  const sketches = task.sketch && readsSketches(recipe) ? [task.sketch] : [];
  const files = [...sketches, ...task.files, ...method.files];
  const isPlain = [task, method].every((each) => 'uses' in each && each.uses === each.name);
  if (isPlain && files.length === 0) return undefined;
  const tests = 'tests' in task ? task.tests.map((path) => relative(folder, path)) : [];
  const learner = 'uses' in method ? method.uses : method.command;
  return digest(['uses' in task ? task.uses : tests, learner, hashOfFiles(files)]);
}

/** The same on any machine and in any folder. */
export function codeHashOf(recipe: Recipe): string {
  const sketches = hashOfFiles(readsSketches(recipe) ? ourSketches(recipe) : []);
  return digest([codeOf(recipe).hash, sketches, studyHashOf(recipe), recipe.examplesHash]);
}
