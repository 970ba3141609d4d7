// Exports, built and run as a user does, beside what the exact engine makes of the same program.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { exportProgram, HncpError, parse, run } from '../../kernel/index.ts';
import { scratchFolder } from './folders.ts';
import { describeWith } from './programs.ts';

/** Extra flags for gcc, such as `-fsanitize=undefined,address`. */
const EXTRA_FLAGS = process.env.HNCP_TEST_CFLAGS?.split(' ') ?? [];

function execute(file: string, words: string[], cwd: string) {
  return new Promise<{ stdout: string; stderr: string; status: unknown }>((resolve) => {
    execFile(
      file,
      words,
      { cwd, encoding: 'latin1', maxBuffer: 2 ** 28 },
      (error, stdout, stderr) =>
        resolve({ stdout, stderr, status: error ? (error.code ?? error.signal) : 0 }),
    );
  });
}

function asEnding({ stdout, stderr, status }) {
  return { printed: stdout, status, error: stderr.replace(/^(\S+:\d+: )?error: /, '').trimEnd() };
}

export async function runC(text: string, flags = ['-O2', '-Wall', '-Werror']) {
  const folder = scratchFolder({ 'program.c': text });
  const built = await execute('gcc', [...flags, ...EXTRA_FLAGS, 'program.c'], folder);
  if (built.status !== 0) throw new Error(`${built.stderr}\n${text}`);
  return asEnding(await execute(join(folder, 'a.out'), [], folder));
}

/** Runs the export as a script, or else `script`, which can import it as `program`. */
export async function runPython(text: string, script?: string) {
  const folder = scratchFolder({ 'program.py': text, 'script.py': script ?? '' });
  const words = ['-B', '-S', '-W', 'error', script ? 'script.py' : 'program.py'];
  return asEnding(await execute('python3', words, folder));
}

const RUNNERS = {
  c: (text) => Promise.all([runC(text), runC(text, ['-O0', '-Wall', '-Werror'])]),
  python: (text) => Promise.all([runPython(text)]),
};

/** How the export ends each time that it is built and run, with its globals printed. */
export function endingsOf(program, options) {
  const parsed = typeof program === 'string' ? parse(program) : program;
  return RUNNERS[options.to](exportProgram(parsed, { printGlobals: true, ...options }).text);
}

/** How an export of it should end. */
export function expectedEnding(program, { input, model, printGlobals = true } = {}) {
  const chunks: Uint8Array[] = [];
  const printed = () => Buffer.concat(chunks).toString('latin1');
  try {
    const parsed = typeof program === 'string' ? parse(program) : program;
    const { result, globals } = run(parsed, { input, model, write: (bytes) => chunks.push(bytes) });
    const last = printGlobals
      ? `${/[^\n]$/.test(printed()) ? '\n' : ''}${JSON.stringify(globals)}\n`
      : '';
    return { printed: printed() + last, status: (result ?? 0) & 0xff, error: '' };
  } catch (error) {
    if (!(error instanceof HncpError)) throw error;
    return { printed: printed(), status: 1, error: error.message };
  }
}

/** A `describe` for each target, which is skipped if the program that runs it is missing. */
export function describeTargets(title: string, body: (to: 'c' | 'python') => void) {
  describeWith('gcc', `in C, ${title}`, () => body('c'));
  describeWith('python3', `in Python, ${title}`, () => body('python'));
}
