// `hncp run` on programs that compute for about a second, beside the same program under gcc.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { HncpError, PACKAGE_FOLDER, readSource, writeText } from '../../kernel/index.ts';
import { folderOf } from '../tasks/task.ts';
import { TASKS } from '../tasks/tasks.ts';
import type { Benchmark, Measurement } from './benchmark.ts';
import { execute, hncp, inScratchFolder, inTurns } from './timing.ts';

const PROGRAMS = join(PACKAGE_FOLDER, 'harness', 'benchmarks', 'programs');
const RUNS = 3;

const PRINT = '#include <stdio.h>\n#define print(value) printf("%d\\n", value)\n';

/**
 * A program without holes is C as it stands. One called `learned-TASK` has the holes of that task,
 * and gcc gets its export, without checks.
 */
function measure(name: string, folder: string): Promise<Measurement> {
  const path = join(PROGRAMS, `${name}.hncp`);
  const task = TASKS.find((each) => name === `learned-${each.name}`);
  const model = task ? ['--model', 'model.json'] : [];
  if (task) {
    const [sketch, data] = ['sketch.hncp', 'train.jsonl'].map((file) => join(folderOf(task), file));
    hncp(folder, 'train', sketch, '--data', data, '--out', 'model.json');
  }
  const text = task
    ? hncp(folder, 'export', path, ...model, '--to', 'c', '--unchecked')
    : PRINT + readSource(path).text;
  writeText(join(folder, 'program.c'), text);
  execute(folder, 'gcc', '-O2', '-fwrapv', 'program.c', '-o', 'program');

  const printed = new Set<string>();
  const note = (output: string): void => {
    if (printed.add(output).size > 1) throw new HncpError({ message: `gcc disagrees on ${name}` });
  };
  return inTurns(
    RUNS,
    () => note(hncp(folder, 'run', path, ...model)),
    () => note(execute(folder, './program')),
  );
}

export const RUNNING_BENCHMARKS: readonly Benchmark[] = readdirSync(PROGRAMS)
  .map((file) => basename(file, '.hncp'))
  .map((name) => ({
    name: `run-${name}`,
    peerName: 'gcc -O2 -fwrapv',
    unit: 'ms',
    target: 3,
    goal: 1.5,
    measure: () => inScratchFolder((folder) => measure(name, folder)),
  }));
