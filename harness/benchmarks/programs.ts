// The programs that compute for about a second, each as a sketch and as plain C.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { HncpError, PACKAGE_FOLDER } from '../../kernel/index.ts';
import { readSource, writeText } from '../../kernel/internal.ts';
import { folderOf } from '../tasks/task.ts';
import { TASKS } from '../tasks/tasks.ts';
import type { Measurement } from './benchmark.ts';
import { execute, hncp, inTurns } from './timing.ts';

const PROGRAMS = join(PACKAGE_FOLDER, 'harness', 'benchmarks', 'programs');
const RUNS = 3;

const PRINT = '#include <stdio.h>\n#define print(value) printf("%d\\n", value)\n';

export const PROGRAM_NAMES = readdirSync(PROGRAMS).map((file) => basename(file, '.hncp'));

/** It gives what it printed. */
export type Runner = () => string;

export interface PreparedProgram {
  /** The words that name the sketch, and its model if it has one, to a command in the folder. */
  readonly sketch: readonly string[];
  /** Builds the plain C at a level such as `-O2`. */
  underGcc(level: string): Runner;
}

/**
 * A program without holes is C as it stands. One called `learned-TASK` has the holes of that task,
 * and gcc gets its export, without checks.
 */
export function prepareProgram(name: string, folder: string): PreparedProgram {
  const path = join(PROGRAMS, `${name}.hncp`);
  const task = TASKS.find((each) => name === `learned-${each.name}`);
  if (task) {
    const [sketch, data] = ['sketch.hncp', 'train.jsonl'].map((file) => join(folderOf(task), file));
    hncp(folder, 'train', sketch, '--data', data, '--out', 'model.json');
  }
  const sketch = task ? [path, '--model', 'model.json'] : [path];
  return {
    sketch,
    underGcc(level) {
      const text = task
        ? hncp(folder, 'export', ...sketch, '--to', 'c', '--unchecked')
        : PRINT + readSource(path).text;
      writeText(join(folder, 'program.c'), text);
      execute(folder, 'gcc', level, '-fwrapv', 'program.c', '-o', 'program');
      return () => execute(folder, './program');
    },
  };
}

/** Times two ways of running a program, which must print the same. */
export function race(name: string, ours: Runner, peer: Runner): Promise<Measurement> {
  const printed = new Set<string>();
  const noting = (runner: Runner) => (): void => {
    if (printed.add(runner()).size > 1) {
      throw new HncpError({ message: `two runs of ${name} printed different things` });
    }
  };
  return inTurns(RUNS, noting(ours), noting(peer));
}
