// Slurm's commands. No shell is involved, so paths stay text. An array is known by its name, which
// exists before it is submitted: a run killed at any moment leaves nothing that cannot be found.
import { spawnSync } from 'node:child_process';
import { HncpError } from '../../../kernel/index.ts';
import { lastWords } from '../last-words.ts';

/** Variables that would hide our tasks from `squeue` and `scancel`, or keep `sbatch` from returning. */
const UNWANTED = /^(SQUEUE_|SCANCEL_|SBATCH_WAIT$)/;

/** What Slurm's default MaxArraySize allows, and as many as it is polite to queue. */
const MOST_TASKS = 1000;

function call(program: string, words: readonly string[]): string {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([key]) => !UNWANTED.test(key)),
  );
  env.SLURM_CLUSTERS = env.SBATCH_CLUSTERS ?? env.SLURM_CLUSTERS;
  const { error, status, stdout, stderr } = spawnSync(program, words, { env, encoding: 'utf8' });
  if (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new HncpError({
      message: `cannot run Slurm's ${program}: ${isMissing ? 'it is not on the PATH' : error.message}`,
      hint: "run this on a cluster's login node, or use --executor local",
    });
  }
  if (status === 0) return stdout;
  throw new HncpError({
    message: [`Slurm's ${program} failed`, ...lastWords(stderr)].join(': '),
    hint: 'SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT say what to ask the cluster for',
  });
}

/** How many tasks an array may have here. */
export function mostTasks(): number {
  let configuration = '';
  try {
    configuration = call('scontrol', ['show', 'config']);
  } catch {
    // If the cluster is out of reach, sbatch is about to say so.
  }
  const limits = [...configuration.matchAll(/(?:MaxArraySize|max_array_tasks) *= *(\d+)/g)];
  return Math.max(1, Math.min(MOST_TASKS, ...limits.map(([, limit]) => Number(limit))));
}

export interface ArrayRequest {
  readonly name: string;
  readonly tasks: number;
  readonly mostAtOnce?: number;
  /** Task N runs here, and its log is N.log. */
  readonly folder: string;
  /** A script and its arguments. */
  readonly command: readonly string[];
}

export function submit({ name, tasks, mostAtOnce, folder, command }: ArrayRequest): void {
  if (folder.includes('\\')) {
    // It turns off every replacement in a file name pattern, %a included.
    throw new HncpError({ message: `Slurm cannot log to a path with a backslash: ${folder}` });
  }
  // A relative pattern would not do: Slurm also expands the working directory that it prepends.
  const log = `${folder.replaceAll('%', '%%')}/%a.log`;
  call('sbatch', [
    `--job-name=${name}`,
    `--array=0-${tasks - 1}${mostAtOnce ? `%${mostAtOnce}` : ''}`,
    '--ntasks=1',
    '--cpus-per-task=1',
    '--export=ALL',
    `--chdir=${folder}`,
    `--output=${log}`,
    `--error=${log}`,
    ...command,
  ]);
}

/** Each task's state, such as RUNNING. Slurm forgets a task some minutes after its end. */
export function statesOf(name: string): Map<number, string> {
  const flags = ['--all', '--array', '--states=all', '--noheader', '--format=%K %T'];
  const listing = call('squeue', [`--name=${name}`, ...flags]);
  const rows = [...listing.matchAll(/^(\d+) (\w+)/gm)];
  return new Map(rows.map(([, task, state]) => [Number(task), state]));
}

export function cancel(name: string): void {
  call('scancel', [`--name=${name}`]);
}
