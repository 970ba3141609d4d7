// One C program before one outside tool. docs/testing-tools.md gives the protocol.
import { join } from 'node:path';
import { PACKAGE_FOLDER } from '../../../kernel/index.ts';
import { fail } from '../../../kernel/internal.ts';
import { printDerivative } from '../../testgen/c/print-derivative.ts';
import { printProgram } from '../../testgen/c/print-program.ts';
import type { CProgram } from '../../testgen/c/program.ts';
import { runC } from '../outside/c.ts';
import { execute, inFolder } from '../outside/process.ts';
import { type Fault, interfaceOf, mark, type Marks } from './answers.ts';

export const SHIPPED_TOOLS = ['adol-c', 'finite-differences'];
export const WRAPPERS = join(PACKAGE_FOLDER, 'harness/difftest/tool/wrappers');

export interface Tool {
  /** A shell command, or one of SHIPPED_TOOLS. */
  readonly command: string;
  /** For one program. */
  readonly seconds: number;
}

/** Those of `timeout`, which ends the tool's children too, and of the shell. */
const STATUS = { late: 124, cannotRun: 126, notFound: 127 };

/** What the tool is shown. */
export function questionFor(program: CProgram): Record<string, string> {
  return {
    'program.c': printProgram(program),
    'interface.json': `${JSON.stringify(interfaceOf(program), undefined, 2)}\n`,
  };
}

function wordsOf(command: string): string[] {
  if (SHIPPED_TOOLS.includes(command)) return ['sh', join(WRAPPERS, `${command}.sh`)];
  return ['sh', '-c', `${command} "$@"`, 'sh'];
}

export async function trial({ command, seconds }: Tool, program: CProgram): Promise<Marks> {
  const expected = await runC(printDerivative(program), []);
  if (expected.status !== 0) {
    const cause = expected.stderr.trim() || expected.status;
    fail(undefined, `cannot run derivative.c: ${cause}`, 'it needs gcc: apt-get install gcc');
  }
  const { stdout, stderr, status } = await inFolder(questionFor(program), (folder) => {
    const words = ['-k', '1', `${seconds}`, ...wordsOf(command), join(folder, 'program.c')];
    return execute('timeout', words, '.');
  });
  if (status === 0) return mark(interfaceOf(program), expected.stdout, stdout);

  const lines = stderr.trim().split('\n');
  if (status === STATUS.cannotRun || status === STATUS.notFound) {
    fail(undefined, `cannot run the tool: ${lines.at(-1)}`);
  }
  const cause = (lines.find((line) => /error/i.test(line)) ?? lines[0]).slice(0, 200);
  const ending = typeof status === 'number' ? `its status is ${status}` : status;
  const fault: Fault =
    status === STATUS.late || `${status}`.endsWith('SIGKILL')
      ? { kind: 'slow', words: `the tool did not end within ${seconds} s` }
      : { kind: 'failed', words: `the tool failed: ${ending}${cause && `: ${cause}`}` };
  return { compared: 0, skipped: 0, fault };
}
