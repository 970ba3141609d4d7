// Standard output, written at once. A run never returns to the event loop, so what a stream could not
// pass on would pile up in memory; and opening Node's stream takes longer than a small run does.
import { writeSync } from 'node:fs';
import { renderDiagnostic } from '../diagnostics/diagnostics.ts';
import { STATUS } from './command.ts';

const STANDARD_OUTPUT = 1;

/** Gives the number of bytes written, which is 0 after waiting a moment for a full pipe. */
function writeSome(bytes: Uint8Array): number {
  try {
    return writeSync(STANDARD_OUTPUT, bytes);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EAGAIN') {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      return 0;
    }
    // The reader has gone, as `head` does.
    if (code === 'EPIPE' || code === 'ECONNRESET' || code === 'EOF') process.exit(STATUS.done);
    console.error(renderDiagnostic({ message: `cannot write the output: ${message}` }));
    return process.exit(STATUS.fault);
  }
}

/** Ends the process if the output cannot be written. */
export function write(output: string | Uint8Array): void {
  // A console there takes UTF-16, which the stream knows.
  if (process.platform === 'win32' && process.stdout.isTTY) {
    return void process.stdout.write(output);
  }
  let rest = typeof output === 'string' ? Buffer.from(output) : output;
  while (rest.length > 0) rest = rest.subarray(writeSome(rest));
}
