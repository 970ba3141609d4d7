// Outside programs, each run in a folder that is removed afterwards, and never for long.
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Exit {
  /** One character for each byte. */
  readonly stdout: string;
  readonly stderr: string;
  /** Or, in words, why there is none: a signal, or a failed build. */
  readonly status: number | string;
}

/** Builds and runs whole programs, given as their texts. */
export type Runner = (texts: readonly string[]) => Promise<Exit[]>;

/** What one program of a batch may use. Past either, the system ends it with a signal. */
export const ALLOWANCE = { cpuSeconds: 10, bytes: 2 ** 26 };

const MOST_MILLISECONDS = 600_000;

export async function inFolder<Result>(
  files: Readonly<Record<string, string>>,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'hncp-'));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function execute(file: string, words: readonly string[], cwd: string): Promise<Exit> {
  const limits = { maxBuffer: 2 ** 28, timeout: MOST_MILLISECONDS, killSignal: 'SIGKILL' } as const;
  return new Promise((resolve) => {
    execFile(file, words, { cwd, encoding: 'latin1', ...limits }, (error, stdout, stderr) => {
      const status = error ? (error.code ?? `it was killed by ${error.signal}`) : 0;
      resolve({ stdout, stderr, status });
    });
  });
}

/**
 * A driver forks for each program of a batch, gives it the files `N.out` and `N.err`, and prints a line
 * with its status, or with minus the signal that ended it.
 */
export function exitsOf(driver: Exit, folder: string): Exit[] {
  if (driver.status !== 0) throw new Error(`the batch failed: ${driver.stderr || driver.status}`);
  const read = (name: string): string => readFileSync(join(folder, name), 'latin1');
  const statuses = driver.stdout.trim().split('\n').map(Number);
  return statuses.map((status, at) => ({
    stdout: read(`${at}.out`),
    stderr: read(`${at}.err`),
    status: status < 0 ? `it was killed by signal ${-status}` : status,
  }));
}
