// A hash of all that can affect a job besides its own fields: the code that `perform` reaches with the
// job's method and task, and the task's sketches if that code can find them.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { METHODS } from '../methods/methods.ts';
import { folderOf, type Task } from '../tasks/task.ts';
import { TASKS } from '../tasks/tasks.ts';
import { builtFile } from './built-file.ts';
import { reachOf } from './code/reach.ts';
import { digest } from './digest.ts';
import type { Job } from './job.ts';
import { methodOf, taskOf } from './perform.ts';

const PERFORM = { path: builtFile('perform.js'), name: 'perform' };
const ALL_METHODS = { path: builtFile('../methods/methods.js'), name: 'METHODS' };
const ALL_TASKS = { path: builtFile('../tasks/tasks.js'), name: 'TASKS' };
const FOLDER_OF_TASK = { path: builtFile('../tasks/task.js'), name: 'folderOf' };

const hashes = new Map<string, string>();

function sketchesOf(task: Task): string[] {
  const folder = folderOf(task);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith('.hncp') && name !== 'solution.hncp')
    .sort()
    .map((name) => readFileSync(join(folder, name), 'utf8'));
}

function hashAfresh(job: Job): string {
  const choices = [
    { ...ALL_METHODS, index: METHODS.indexOf(methodOf(job)) },
    { ...ALL_TASKS, index: TASKS.indexOf(taskOf(job)) },
  ];
  const code = reachOf([PERFORM], choices);
  return digest([code.hash, code.has(FOLDER_OF_TASK) ? sketchesOf(taskOf(job)) : []]);
}

/** The same on any machine and in any folder. A process reads each file once. */
export function codeHashOf(job: Job): string {
  const pair = JSON.stringify([job.method, job.task]);
  if (!hashes.has(pair)) hashes.set(pair, hashAfresh(job));
  return hashes.get(pair)!;
}
