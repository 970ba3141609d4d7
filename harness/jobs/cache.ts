// Finished jobs, one file each, named by the hash of all that decides the result. The examples follow
// from the task's code and the job's seed and samples, so a job is looked up without drawing them.
// Any number of processes, on any number of machines, may share a cache.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HncpError } from '../../kernel/index.ts';
import { type Backend, writeText } from '../../kernel/internal.ts';
import { digest } from './digest.ts';
import type { Measured, Order } from './executor.ts';
import type { Job } from './job.ts';

/** Equal for equal jobs, in whatever order their fields were written. */
export function identityOf({ method, task, seed, settings, trainings, tests }: Job): string {
  const sorted = Object.entries(settings).sort(([left], [right]) => (left < right ? -1 : 1));
  const samples = [trainings, tests].map((some) => some.map((one) => [one.examples, one.lengths]));
  return JSON.stringify([method, task, seed, sorted, samples]);
}

type Wanted = Pick<Order, 'job' | 'codeHash'>;

const keyOf = ({ job, codeHash }: Wanted, backend?: Backend): string =>
  digest([identityOf(job), codeHash, backend]);

export class Cache {
  private readonly folder: string;

  constructor(runFolder: string) {
    this.folder = join(runFolder, 'cache');
  }

  prepare(): void {
    try {
      mkdirSync(this.folder, { recursive: true });
    } catch (error) {
      const message = `cannot keep results in ${this.folder}: ${(error as Error).message}`;
      throw new HncpError({ message });
    }
  }

  /** A damaged file counts as a missing one. */
  read(order: Wanted, backend?: Backend): Measured | undefined {
    const key = keyOf(order, backend);
    try {
      const text = readFileSync(this.pathOf(key), 'utf8');
      const { measured, checksum } = JSON.parse(text) as { measured: Measured; checksum: string };
      return checksum === digest([key, measured]) ? measured : undefined;
    } catch {
      return undefined;
    }
  }

  write(order: Order, measured: Measured): void {
    const key = keyOf(order, measured.backend);
    const text = JSON.stringify({ job: order.job, measured, checksum: digest([key, measured]) });
    writeText(this.pathOf(key), `${text}\n`);
  }

  private pathOf(key: string): string {
    return join(this.folder, `${key}.json`);
  }
}
