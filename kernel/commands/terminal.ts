// Runs one command as a process: its output, its progress, its errors and its exit status.
import type { SingleBar } from 'cli-progress';
import { diagnosticToJson, HncpError, renderDiagnostic } from '../language/diagnostics.ts';
import { type CommandLine, readCommandLine } from './command-line.ts';
import { type Outcome, type Progress, STATUS, UsageError } from './command.ts';
import { FileWorkspace } from './file-workspace.ts';
import { firstMisses } from './misses.ts';

/** Work that is over sooner than this shows no progress. */
const QUIET_MILLISECONDS = 200;

function write(output: string | Uint8Array): void {
  process.stdout.write(output);
  // The reader has gone, as `head` does.
  if (process.stdout.errored) process.exit(STATUS.done);
}

async function progressBar(): Promise<{ show: (progress: Progress) => void; clear: () => void }> {
  let bar: SingleBar | undefined;
  if (process.stderr.isTTY) {
    const { default: bars } = await import('cli-progress');
    const options = { format: '{bar} {text}', barsize: 20, clearOnComplete: true, linewrap: true };
    bar = new bars.SingleBar(options, bars.Presets.shades_classic);
  }
  const due = performance.now() + QUIET_MILLISECONDS;
  return {
    show({ fraction, text }) {
      if (bar?.isActive) bar.update(fraction, { text });
      else if (bar && performance.now() > due) bar.start(1, fraction, { text });
    },
    clear: () => bar?.stop(),
  };
}

/** Sets the process's exit status. An error that is not the user's to mend is thrown on. */
export async function runInTerminal(
  commandLine: CommandLine,
  words: readonly string[],
): Promise<void> {
  process.stdout.on('error', () => process.exit(STATUS.done));
  // A run never returns to the event loop, so what a full pipe could not take would pile up in memory.
  (process.stdout as { _handle?: { setBlocking(blocks: boolean): void } })._handle?.setBlocking(
    true,
  );
  try {
    const request = readCommandLine(commandLine, words);
    if ('text' in request) return write(request.text);
    const { command, flags } = request;
    const bar = await progressBar();
    const perform = async (): Promise<Outcome> =>
      command.perform(flags, new FileWorkspace(write, bar.show));
    const outcome = await perform().finally(bar.clear);
    const { report, text, aside, notices = [], misses = [], status } = outcome;
    write(flags.json ? `${JSON.stringify(report)}\n` : text);
    if (aside && process.stderr.isTTY && !flags.json) console.error(aside);
    for (const notice of [...notices, ...firstMisses(misses)]) {
      console.error(renderDiagnostic(notice, 'note'));
    }
    process.exitCode = status;
  } catch (error) {
    if (!(error instanceof HncpError)) throw error;
    console.error(renderDiagnostic(error.diagnostic));
    if (words.includes('--json')) {
      write(`${JSON.stringify({ error: diagnosticToJson(error.diagnostic) })}\n`);
    }
    process.exitCode = error instanceof UsageError ? STATUS.usage : STATUS.fault;
  }
}
