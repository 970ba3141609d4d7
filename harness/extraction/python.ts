// Runs a list difference in a Python process of its own, under caps on memory and time.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Diagnostic, HncpError } from '../../kernel/index.ts';
import { writeText } from '../../kernel/internal.ts';
import { execute } from '../difftest/outside/process.ts';
import type { Lists, Marked } from './inputs.ts';
import { MODULES } from './programs.ts';
import type { Caps, Costs, Exceeded, ProgramName } from './trial.ts';

export type Ending = { costs: Costs; output: Marked[] } | Pick<Exceeded, 'exceeded'>;

/** How measure.py ends at each cap. */
const STATUSES = { memory: 3, time: 'it was killed by SIGXCPU' };

/** Such as "3.11.7", or none if the program is not installed. */
export function versionOf(program: 'python3' | 'flake8'): string | undefined {
  const { stdout } = spawnSync(program, ['--version'], { encoding: 'utf8', timeout: 30_000 });
  return /\d+(\.\d+)+/.exec(stdout ?? '')?.[0];
}

/** Objects and frames change their sizes from one of Python's releases to the next. */
const releaseOf = (version: string): string => version.split('.', 2).join('.');

export function lackOfPython({ python: wanted }: { python?: string } = {}): Diagnostic | undefined {
  if (!existsSync('/proc/self/status')) {
    return { message: 'measuring memory needs Linux', hint: 'a container or WSL will do' };
  }
  const found = versionOf('python3');
  if (!found) {
    return { message: 'python3 is not installed', hint: 'get it with: apt-get install python3' };
  }
  if (!wanted || releaseOf(wanted) === releaseOf(found)) return undefined;
  return {
    message: `the stored sizes are those of Python ${releaseOf(wanted)}, and python3 is ${releaseOf(found)}`,
    hint: `put Python ${releaseOf(wanted)} first on the PATH to check them`,
  };
}

/** The folder must hold the programs' files. */
export async function runCapped(
  folder: string,
  program: ProgramName,
  [lefts, rights]: Lists,
  { mebibytes, seconds }: Caps,
): Promise<Ending> {
  for (const [name, items] of Object.entries({ lefts, rights })) {
    writeText(join(folder, name), items.map((item) => `${item}\n`).join(''));
  }
  // Bytecode is kept, so that only a program's first run has the compiler in its memory.
  const words = ['-E', '-S', 'measure.py', MODULES[program], `${mebibytes}`, `${seconds}`];
  const { status, stdout, stderr } = await execute('python3', words, folder);
  if (status === 0) return JSON.parse(stdout) as Ending;
  if (status === STATUSES.memory) return { exceeded: 'memory' };
  if (status === STATUSES.time) return { exceeded: 'time' };
  const cause = stderr.trim().split('\n').at(-1) || status;
  throw new HncpError({ message: `the ${program} list difference failed: ${cause}` });
}

/** For a run that is far from any cap. */
export async function runToEnd(
  folder: string,
  program: ProgramName,
  lists: Lists,
): Promise<{ costs: Costs; output: Marked[] }> {
  const ending = await runCapped(folder, program, lists, { mebibytes: 4096, seconds: 60 });
  if ('costs' in ending) return ending;
  const message = `the ${program} list difference exceeded its cap on ${ending.exceeded}`;
  throw new HncpError({ message });
}

/** Under flake8's own defaults. */
export async function complaintsAbout(folder: string, file: string): Promise<number> {
  const words = ['--isolated', '--exit-zero', file];
  const { status, stdout } = await execute('flake8', words, folder);
  if (status !== 0) throw new HncpError({ message: `flake8 failed on ${file}: ${status}` });
  return stdout.match(/.+/g)?.length ?? 0;
}
