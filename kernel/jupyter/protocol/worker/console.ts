// Sends the worker's `console`, `process.stdout` and `process.stderr` to a cell.
import { Console } from 'node:console';
import type { Cell, StreamName } from '../evaluator.ts';

export function redirectConsole(writingCell: () => Cell | undefined): void {
  for (const name of ['stdout', 'stderr'] satisfies StreamName[]) {
    const decoder = new TextDecoder();
    // This replaces `write` itself, since a Writable halted in mid-write stays blocked for ever.
    process[name].write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      const text = typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
      writingCell()?.stream(name, text);
      const callback = rest.at(-1);
      if (typeof callback === 'function') process.nextTick(callback);
      return true;
    };
  }
  // The usual console swallows errors, and so would swallow `Interrupted`.
  const { stdout, stderr } = process;
  globalThis.console = new Console({ stdout, stderr, ignoreErrors: false });
}
