// Runs Coq's compiler and checker in a scratch folder, so that nothing is left beside a user's
// files. Each ends at a time limit, at an interrupt and with this process.
import { execFile, type ExecFileException } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
// In a notebook the global timers of an interrupted cell never fire, so it would not be noticed.
import { setInterval } from 'node:timers';
import { onExit } from 'signal-exit';
import { counted, fail, HncpError } from '../../language/diagnostics.ts';
import type { Source } from '../../language/source.ts';
import { orFail, readSource } from '../files.ts';
import { errorIn } from './errors.ts';

export interface CoqOptions {
  /** The longest that Coq may take over one file. */
  readonly seconds?: number;
  /** Is called while Coq works, and may throw to end it. */
  readonly checkpoint?: () => void;
}

const DEFAULT_SECONDS = 600;

const MOST_OUTPUT_BYTES = 2 ** 28;
const CHECKPOINT_MILLISECONDS = 50;

interface Ending {
  readonly error: ExecFileException | null;
  readonly stdout: string;
  readonly stderr: string;
}

interface Complaint {
  readonly constant?: string;
  readonly words: string;
}

export class Coq {
  private readonly folder = orFail('make a folder in', tmpdir(), () =>
    mkdtempSync(join(tmpdir(), 'hncp-coq-')),
  );
  private kill?: () => void;

  constructor(private readonly options: CoqOptions) {}

  /**
   * Compiles `source`, whatever its own name is, as the library `name`, which later ones can
   * `Require`. Gives what Coq printed. An error is thrown at its place in `source`.
   */
  async compile(name: string, source: Source, flags: readonly string[] = []): Promise<string> {
    const file = `${name}.v`;
    writeFileSync(join(this.folder, file), source.text);
    const words = ['-q', '-color', 'no', '-w', '-all', ...flags, file];
    const { error, stdout, stderr } = await this.run('coqc', words, source);
    if (!error) return stdout;
    throw new HncpError(
      errorIn(stderr, file, source) ?? {
        message: `coqc ended with ${error.signal ?? `status ${error.code}`} on ${source.name}`,
        quotation: stderr.trim() || undefined,
      },
    );
  }

  /**
   * Has Coq's separate checker go over the compiled library `name`, but not over those that it requires.
   * Gives its complaint, if it has one, with the constant that it had reached.
   */
  async recheck(name: string, source: Source): Promise<Complaint | undefined> {
    const words = ['-Q', '.', '', '-bytecode-compiler', 'yes', '-norec', name];
    const { error, stderr } = await this.run('coqchk', words, source);
    if (!error) return undefined;
    const reached = [...stderr.matchAll(/checking cst:(\S+)/g)].at(-1);
    return { constant: reached?.[1], words: stderr.replace(/^[^]*checking .*/i, '').trim() };
  }

  /** A file that Coq wrote in its folder. */
  read(file: string): string {
    return readSource(join(this.folder, file)).text;
  }

  readonly close = (): void => {
    this.kill?.();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 2 });
  };

  /** Throws unless `program` came to an end of its own. */
  private async run(program: string, words: readonly string[], source: Source): Promise<Ending> {
    const { seconds = DEFAULT_SECONDS, checkpoint } = this.options;
    const settings = {
      cwd: this.folder,
      timeout: Math.min(Math.ceil(1000 * seconds), 2 ** 31 - 1),
      maxBuffer: MOST_OUTPUT_BYTES,
      killSignal: 'SIGKILL',
    } as const;
    let timer: NodeJS.Timeout | undefined;
    const ending = await new Promise<Ending>((resolve, reject) => {
      const child = execFile(program, words, settings, (error, stdout, stderr) =>
        resolve({ error, stdout, stderr }),
      );
      this.kill = () => child.kill('SIGKILL');
      timer = setInterval(() => {
        Promise.resolve().then(checkpoint).catch(reject);
      }, CHECKPOINT_MILLISECONDS);
    }).finally(() => clearInterval(timer));
    // An interrupt is reported as one, not as the failure of the process that it ends.
    checkpoint?.();
    const { error } = ending;
    if (error?.code === 'ENOENT') {
      fail(
        undefined,
        `this needs Coq, and there is no ${program} on the PATH`,
        'install it with: apt-get install coq (other systems: https://coq.inria.fr/download)',
      );
    }
    if (error?.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') {
      fail(undefined, `Coq printed more than ${MOST_OUTPUT_BYTES >> 20} MB for ${source.name}`);
    }
    if (error?.killed) {
      fail(undefined, `Coq did not finish ${source.name} in ${counted(seconds, 'second')}`);
    }
    return ending;
  }
}

/** The folder, and any Coq still at work in it, are gone when `work` ends. */
export async function withCoq<Result>(
  options: CoqOptions,
  work: (coq: Coq) => Promise<Result>,
): Promise<Result> {
  const coq = new Coq(options);
  const forget = onExit(coq.close);
  try {
    return await work(coq);
  } finally {
    forget();
    coq.close();
  }
}
