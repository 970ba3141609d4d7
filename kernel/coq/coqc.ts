// Runs Coq's compiler and checker in a scratch folder, so that nothing is left beside a user's
// files. Each ends at a time limit, at an interrupt and with this process.
import { execFile, type ExecFileException } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
// In a notebook the global timers of an interrupted cell never fire, so it would not be noticed.
import { setInterval } from 'node:timers';
import { onExit } from 'signal-exit';
import { counted, fail, HncpError } from '../diagnostics/diagnostics.ts';
import type { Source } from '../diagnostics/source.ts';
import { orFail, readSource } from '../system/files.ts';
import { errorIn } from './errors.ts';
import { findCoq, HOW_TO_GET_COQ, type Installation } from './installation.ts';

export interface CoqProgress {
  /** From 0 to 1. */
  readonly fraction: number;
  readonly text: string;
}

export interface CoqOptions {
  /** The longest that Coq may take over one file. */
  readonly seconds?: number;
  /** Is called while Coq works, and may throw to end it. */
  readonly checkpoint?: () => void;
  /** Is told what Coq is doing, and for how long it has been at it. */
  readonly progress?: (progress: CoqProgress) => void;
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

function lackOf(programs: string): never {
  return fail(
    undefined,
    `this needs Coq, and there is no ${programs} on the PATH`,
    `install it with: ${HOW_TO_GET_COQ} (other systems: https://rocq-prover.org/install)`,
  );
}

export class Coq {
  private readonly installation: Installation = findCoq() ?? lackOf('coqc or rocq');
  private readonly folder = orFail('make a folder in', tmpdir(), () =>
    mkdtempSync(join(tmpdir(), 'hncp-coq-')),
  );
  private kill?: () => void;
  private step?: CoqProgress & { readonly started: number };

  constructor(private readonly options: CoqOptions) {}

  /** Names the step that the next runs belong to. `fraction` of the whole work comes before it. */
  begin(fraction: number, doing: string): void {
    this.step = { fraction, text: `Coq is ${doing}`, started: performance.now() };
    this.report();
  }

  /**
   * Compiles `source`, whatever its own name is, as the library `name`, which later ones can
   * `Require`. Gives what Coq printed. An error is thrown at its place in `source`.
   */
  async compile(name: string, source: Source, flags: readonly string[] = []): Promise<string> {
    const file = `${name}.v`;
    writeFileSync(join(this.folder, file), source.text);
    const { compiler } = this.installation;
    const words = ['-q', '-color', 'no', '-w', '-all', ...flags, file];
    const { error, stdout, stderr } = await this.run([...compiler, ...words], source);
    if (!error) return stdout;
    throw new HncpError(
      errorIn(stderr, file, source) ?? {
        message: `${compiler.join(' ')} ended with ${error.signal ?? `status ${error.code}`} on ${source.name}`,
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
    const { error, stderr } = await this.run([...this.installation.checker, ...words], source);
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

  private report(): void {
    if (!this.step) return;
    const { fraction, text, started } = this.step;
    const seconds = Math.floor((performance.now() - started) / 1000);
    this.options.progress?.({ fraction, text: seconds > 0 ? `${text} (${seconds} s)` : text });
  }

  /** Throws unless `program` came to an end of its own. */
  private async run([program, ...words]: readonly string[], source: Source): Promise<Ending> {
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
        Promise.resolve()
          .then(checkpoint)
          .then(() => this.report())
          .catch(reject);
      }, CHECKPOINT_MILLISECONDS);
    }).finally(() => clearInterval(timer));
    // An interrupt is reported as one, not as the failure of the process that it ends.
    checkpoint?.();
    const { error } = ending;
    if (error?.code === 'ENOENT') lackOf(program);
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
  const started = performance.now();
  const forget = onExit(coq.close);
  try {
    return await work(coq);
  } finally {
    forget();
    coq.close();
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    options.progress?.({ fraction: 1, text: `Coq worked for ${seconds} s` });
  }
}
