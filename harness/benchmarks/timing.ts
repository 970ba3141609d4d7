// Timing, in milliseconds of the wall clock.
import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median, range } from 'd3-array';
import { HncpError } from '../../kernel/index.ts';
import { HNCP_SCRIPT } from '../hncp-script.ts';
import type { Measurement } from './benchmark.ts';

export type Work = () => unknown;

export async function millisecondsOf(work: Work): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export async function medianOf(runs: number, work: Work): Promise<number> {
  const times: number[] = [];
  while (times.length < runs) times.push(await millisecondsOf(work));
  return median(times)!;
}

/** The two take turns, so that both meet the same load. */
export async function inTurns(runs: number, ours: Work, peer: Work): Promise<Measurement> {
  const pairs = range(runs).map(() => [0, 0]);
  for (const pair of pairs) {
    pair[0] = await millisecondsOf(ours);
    pair[1] = await millisecondsOf(peer);
  }
  return { ours: median(pairs, ([time]) => time)!, peer: median(pairs, ([, time]) => time)! };
}

/** With this set, every start of Node first loads certificates, which would flatter a ratio to it. */
const PLAIN_ENVIRONMENT = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

const optionsIn = (cwd: string): SpawnSyncOptions => ({
  cwd,
  env: PLAIN_ENVIRONMENT,
  maxBuffer: Infinity,
});

/** Runs a program in the folder, and gives what it printed. */
export function execute(folder: string, program: string, ...words: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(program, words, optionsIn(folder));
  if (status === 0) return stdout.toString();
  const cause = error?.message ?? stderr.toString().trim().split('\n').at(-1);
  throw new HncpError({ message: `${[program, ...words].join(' ')} failed: ${cause}` });
}

/** The same with a limit of time, and a failure is no error. It gives nothing if the time ran out. */
export function executeWithin(
  milliseconds: number,
  folder: string,
  program: string,
  ...words: string[]
): { status: number | null; output: string } | undefined {
  const limits = { timeout: milliseconds, killSignal: 'SIGKILL' } as const;
  const { status, stdout, error } = spawnSync(program, words, { ...optionsIn(folder), ...limits });
  if (!error) return { status, output: stdout.toString() };
  if ((error as NodeJS.ErrnoException).code === 'ETIMEDOUT') return undefined;
  throw new HncpError({ message: `${program} could not be started: ${error.message}` });
}

export function hncp(folder: string, ...words: string[]): string {
  return execute(folder, process.execPath, HNCP_SCRIPT, ...words);
}

export const bareNode: Work = () => execute('.', process.execPath, '-e', '0');

export async function inScratchFolder<Result>(
  work: (folder: string) => Result | Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'hncp-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
