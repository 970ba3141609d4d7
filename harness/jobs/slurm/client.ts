// Slurm's commands. No shell is involved, so paths stay text. A run's arrays are known by one name, which
// exists before they are submitted: a run killed at any moment leaves nothing that cannot be found.
import { spawnSync } from 'node:child_process';
import { HncpError } from '../../../kernel/index.ts';
import { lastWords } from '../last-words.ts';

/** Variables that would hide our tasks from `squeue` and `scancel`, or keep `sbatch` from returning. */
const UNWANTED = /^(SQUEUE_|SCANCEL_|SBATCH_WAIT$)/;

/** What Slurm's default MaxArraySize allows, and as many as it is polite to queue. */
const MOST_TASKS = 1000;

/** Slurm's reason codes for the limits on submitted jobs. `sbatch` exits with 1 whatever the reason. */
const SUBMIT_LIMITS = [
  'AssocGrpSubmitJobsLimit',
  'AssocMaxSubmitJobLimit',
  'MaxSubmitJobsPerAccount',
  'QOSGrpSubmitJobsLimit',
  'QOSMaxSubmitJobPerUserLimit',
];

/** One of Slurm's commands ran, and failed. */
class Refusal extends HncpError {
  readonly isSubmitLimit: boolean;

  constructor(program: string, stderr: string) {
    super({
      message: [`Slurm's ${program} failed`, ...lastWords(stderr)].join(': '),
      hint: 'SBATCH_PARTITION, SBATCH_ACCOUNT, SBATCH_QOS and SBATCH_TIMELIMIT say what to ask the cluster for',
    });
    this.isSubmitLimit = SUBMIT_LIMITS.some((code) => stderr.includes(code));
  }
}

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
  throw new Refusal(program, stderr);
}

/** For a question that is asked before `sbatch`, which will say so if the cluster is out of reach. */
function ask(program: string, words: readonly string[]): string {
  try {
    return call(program, words);
  } catch {
    return '';
  }
}

/** How many tasks a run may have here. */
export function mostTasks(): number {
  const configuration = ask('scontrol', ['show', 'config']);
  const settings = configuration.matchAll(/(MaxArraySize|max_array_tasks|MaxJobCount) *= *(\d+)/g);
  // MaxJobCount is for everyone's jobs, ended ones too, and sbatch tries for two minutes to get past it.
  const limits = [...settings].map(([, key, limit]) => +limit / (key === 'MaxJobCount' ? 2 : 1));
  return Math.max(1, Math.floor(Math.min(MOST_TASKS, ...limits)));
}

/** Whether this user has any job that is waiting or running. */
export function hasQueuedJobs(): boolean {
  const flags = ['--all', '--noheader', '--format=%i', `--user=${process.getuid?.()}`];
  return /^\d/m.test(ask('squeue', flags));
}

export interface ArrayRequest {
  readonly name: string;
  /** The number of its first task. */
  readonly first: number;
  readonly count: number;
  readonly mostAtOnce?: number;
  /** Task N runs here, and its log is N.log. */
  readonly folder: string;
  /** A script and its arguments. */
  readonly command: readonly string[];
}

/** Gives the refusal, if the cluster does not take the array. */
export function submit(request: ArrayRequest): Refusal | undefined {
  const { name, first, count, mostAtOnce, folder, command } = request;
  if (folder.includes('\\')) {
    // It turns off every replacement in a file name pattern, %a included.
    throw new HncpError({ message: `Slurm cannot log to a path with a backslash: ${folder}` });
  }
  // A relative pattern would not do: Slurm also expands the working directory that it prepends.
  const log = `${folder.replaceAll('%', '%%')}/%a.log`;
  const words = [
    `--job-name=${name}`,
    `--array=${first}-${first + count - 1}${mostAtOnce ? `%${mostAtOnce}` : ''}`,
    '--ntasks=1',
    '--cpus-per-task=1',
    '--export=ALL',
    `--chdir=${folder}`,
    `--output=${log}`,
    `--error=${log}`,
    ...command,
  ];
  try {
    call('sbatch', words);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
  return undefined;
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
