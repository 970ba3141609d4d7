// The kernel's own log, which Jupyter shows in the server's terminal.
import { writeSync } from 'node:fs';

const STANDARD_ERROR = 2;

/** Bypasses `process.stderr`, which in the worker belongs to the running cell. */
export function log(message: string): void {
  try {
    writeSync(STANDARD_ERROR, `[kernel] ${message}\n`);
  } catch {
    // The terminal may be gone with the server, and then nobody is left to tell.
  }
}
