// Exports, built and run as a user does, beside what the exact engine makes of the same program.
import { ASSEMBLY_FILES, MACHINES } from '../../harness/difftest/outside/assembly.ts';
import {
  buildAndRun,
  buildAndRunAll,
  HOST,
  NO_BUILD,
} from '../../harness/difftest/outside/build.ts';
import { execute, inFolder } from '../../harness/difftest/outside/process.ts';
import { PYTHON_FLAGS } from '../../harness/difftest/outside/python.ts';
import { FAULT_PREFIX } from '../../harness/difftest/ways/whole-programs.ts';
import { exportProgram, HncpError, parse, run } from '../../kernel/index.ts';
import { describeWith } from './programs.ts';

/** Extra flags for gcc, such as `-fsanitize=undefined,address`. */
const EXTRA_FLAGS = process.env.HNCP_TEST_CFLAGS?.split(' ') ?? [];

function asEnding({ stdout, stderr, status }) {
  return { printed: stdout, status, error: stderr.replace(FAULT_PREFIX, '').trimEnd() };
}

async function runBuilt(files, flags, machine) {
  const exit = await buildAndRun(files, flags, machine);
  if (exit.status === NO_BUILD) throw new Error([exit.stderr, ...Object.values(files)].join('\n'));
  return asEnding(exit);
}

export function runC(text: string, flags = ['-O2', '-Wall', '-Werror']) {
  return runBuilt({ 'program.c': text }, [...flags, ...EXTRA_FLAGS], HOST);
}

/** Builds the files, of assembly or C, for that processor. Neither assembler nor linker may warn. */
export function runNative(to: keyof typeof MACHINES, files, flags: string[] = []) {
  return runBuilt(files, ['-Wa,--fatal-warnings', '-Wl,--fatal-warnings', ...flags], MACHINES[to]);
}

/** How each program ends when it is exported with its options, by default with its globals printed. */
export async function runAllNative(to: keyof typeof MACHINES, runs) {
  const texts = runs.map(
    ({ program, ...options }) =>
      exportProgram(program, { to, printGlobals: true, ...options }).text,
  );
  return (await buildAndRunAll(texts, ASSEMBLY_FILES, [], MACHINES[to])).map(asEnding);
}

/** Runs the export as a script, or else `script`, which can import it as `program`. */
export function runPython(text: string, script?: string) {
  const words = [...PYTHON_FLAGS, script ? 'script.py' : 'program.py'];
  const files = { 'program.py': text, 'script.py': script ?? '' };
  return inFolder(files, (folder) => execute('python3', words, folder)).then(asEnding);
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
      ? `${/[^\n]$/.test(printed()) ? '\n' : ''}${Buffer.from(JSON.stringify(globals)).toString('latin1')}\n`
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

/** Likewise for each processor. */
export function describeProcessors(title: string, body: (to: keyof typeof MACHINES) => void) {
  describeWith('a RISC-V toolchain', `on riscv64, ${title}`, () => body('riscv64'));
  describeWith('an x86-64 toolchain', `on x86-64, ${title}`, () => body('x86-64'));
}
