// The kernel's own log, which Jupyter shows in the server's terminal.
import { writeSync } from 'node:fs';

const STANDARD_ERROR = 2;

/** Bypasses `process.stderr`, which in the worker belongs to the running cell. */
export function log(message: string): void {
  logVerbatim(`[kernel] ${message}\n`);
}

export function logVerbatim(text: string): void {
  try {
    writeSync(STANDARD_ERROR, text);
  } catch {
    // The terminal may be gone with the server, and then nobody is left to tell.
  }
}
