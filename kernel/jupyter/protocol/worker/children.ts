// Sends to a cell what its child processes write to the output that they inherit.
//
// The kernel's own standard output is the server's terminal, and Node cannot point it elsewhere.
// So a child gets a pipe in place of each such stream, and its caller never sees that pipe.
import type { SpawnSyncOptions, SpawnSyncReturns, StdioOptions } from 'node:child_process';
import { ChildProcess } from 'node:child_process';
import { setMaxListeners } from 'node:events';
import { syncBuiltinESMExports } from 'node:module';
import type { Readable } from 'node:stream';
import { Interrupted, type StreamName } from '../evaluator.ts';
import { logVerbatim } from '../log.ts';
import { writingCell } from './ownership.ts';
import type { RunningCell } from './running-cell.ts';

/**
 * A blocking call holds all of its child's output until it returns. Past this much, Node ends the
 * child and reports ENOBUFS, so that one which prints for ever cannot exhaust the memory.
 */
const MOST_HELD_BYTES = 64 * 2 ** 20;

interface Rerouting {
  readonly stdio: StdioOptions;
  /** The child's descriptors that have become pipes, each with the stream that it stood for. */
  readonly pipes: ReadonlyMap<number, StreamName>;
}

let isRedirected = false;

/** Call this from a cell that may start a process. It takes 5 ms, which a start can do without. */
export function redirectChildren(): void {
  if (isRedirected || !writingCell()) return;
  isRedirected = true;
  redirectAsynchronous();
  redirectBlocking();
  syncBuiltinESMExports();
}

function reroute(given: StdioOptions | undefined): Rerouting | undefined {
  const entries = given === 'inherit' ? [given, given, given] : given;
  if (!Array.isArray(entries)) return undefined;
  const pipes = new Map<number, StreamName>();
  const stdio = entries.map((entry, descriptor) => {
    const target = entry === 'inherit' ? descriptor : entry;
    if (target === 1 || target === process.stdout) pipes.set(descriptor, 'stdout');
    if (target === 2 || target === process.stderr) pipes.set(descriptor, 'stderr');
    return pipes.has(descriptor) ? 'pipe' : entry;
  });
  return pipes.size > 0 ? { stdio, pipes } : undefined;
}

/** `spawn` and `fork` both start their child by this method, once they have filled in defaults. */
function redirectAsynchronous(): void {
  const prototype = ChildProcess.prototype as ChildProcess & {
    spawn: (this: ChildProcess, options: { stdio?: StdioOptions }) => unknown;
  };
  const { spawn } = prototype;
  prototype.spawn = function (options) {
    const [cell, rerouting] = [writingCell(), reroute(options.stdio)];
    if (!cell || !rerouting) return spawn.call(this, options);
    const status = spawn.call(this, { ...options, stdio: rerouting.stdio });
    // Each child listens for an interrupt, and past ten listeners Node would print a warning.
    setMaxListeners(Infinity, cell.signal);
    // A child that failed to start may have no streams at all.
    const streams = (this.stdio as (Readable | null)[] | undefined) ?? [];
    for (const [descriptor, name] of rerouting.pipes) {
      if (streams[descriptor]) relay(streams[descriptor], name, cell);
      streams[descriptor] = null;
    }
    [, this.stdout, this.stderr] = streams;
    cell.signal.addEventListener('abort', () => this.kill());
    return status;
  };
}

function relay(pipe: Readable, name: StreamName, cell: RunningCell): void {
  // This stops the child's own children too, as soon as they write.
  cell.signal.addEventListener('abort', () => pipe.destroy());
  pipe.setEncoding('utf8').on('data', (text: string) => {
    try {
      if (cell.hasEnded) logVerbatim(text);
      else cell.stream(name, text);
    } catch (error) {
      if (!(error instanceof Interrupted)) throw error;
    }
  });
}

/** The other two are rebuilt on `spawnSync`, since only that returns the standard error. */
function redirectBlocking(): void {
  // An import would give the bundle's stand-in for the module.
  const childProcess = process.getBuiltinModule('node:child_process');
  const { spawnSync } = childProcess;
  for (const name of ['spawnSync', 'execSync', 'execFileSync'] as const) {
    const apply = (
      original: (...given: never[]) => unknown,
      _: unknown,
      given: unknown[],
    ): unknown => {
      const [file, second, third] = given;
      const words = Array.isArray(second) ? (second as string[]) : [];
      const options = ((second === words ? third : (second ?? third)) ?? {}) as SpawnSyncOptions;
      const [cell, rerouting] = [writingCell(), reroute(options.stdio)];
      if (!cell || !rerouting) return Reflect.apply(original, undefined, given);
      const result = spawnSync(file as string, words, {
        ...options,
        shell: options.shell || name === 'execSync',
        stdio: rerouting.stdio,
        maxBuffer: Math.max(options.maxBuffer ?? 0, MOST_HELD_BYTES),
      });
      moveOutput(result, rerouting, options, cell);
      return name === 'spawnSync' ? result : outputOf(result, [file, ...words].join(' '));
    };
    Object.assign(childProcess, { [name]: new Proxy(childProcess[name], { apply }) });
  }
}

type Result = SpawnSyncReturns<string | Buffer | null>;

function moveOutput(
  result: Result,
  { pipes }: Rerouting,
  { encoding }: SpawnSyncOptions,
  cell: RunningCell,
): void {
  // A child that failed to start has no output at all.
  const output = (result.output as Result['output'] | null) ?? [];
  for (const [descriptor, name] of pipes) {
    const held = output[descriptor] ?? Buffer.of();
    const bytes = typeof held === 'string' ? Buffer.from(held, encoding as BufferEncoding) : held;
    cell.stream(name, bytes.toString());
    output[descriptor] = null;
  }
  [, result.stdout, result.stderr] = output;
}

/** Returns or throws what `execSync` would. */
function outputOf(result: Result, command: string): Result['stdout'] {
  if (!result.error && result.status === 0) return result.stdout;
  const complaint = result.stderr?.length ? `\n${result.stderr.toString()}` : '';
  throw Object.assign(result.error ?? new Error(`Command failed: ${command}${complaint}`), result);
}
