// The folder through which a run and its array tasks talk, on a file system that they share.
//
//     plan.json   the orders, and which of them each task has     N.started   order N has begun
//     task.sh     what sbatch submits                             N.json      how order N ended
//     T.log       task T's log                                    attended    when the run last looked
import { randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { basename, join } from 'node:path';
import { writeText } from '../../../kernel/internal.ts';
import type { Ending, Order } from '../executor.ts';

export interface Plan {
  /** The run's own, which holds the cache. */
  readonly folder: string;
  readonly orders: readonly Order[];
  readonly tasks: readonly (readonly number[])[];
}

const NAME = /^hncp-[0-9a-f]{8}-(\d+)@(.+)$/;

/** A run on another machine is taken for dead after this long. It allows for slow calls and unequal clocks. */
const SILENCE_MILLISECONDS = 1_800_000;
const ATTEND_MILLISECONDS = 60_000;

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export class Mailbox {
  /** Also the name of its arrays. It says which process on which machine is waiting for them. */
  readonly name: string;
  readonly script: string;
  private attended = Date.now();

  constructor(readonly folder: string) {
    this.name = basename(folder);
    this.script = join(folder, 'task.sh');
  }

  static create(plan: Plan): Mailbox {
    const name = `hncp-${randomUUID().slice(0, 8)}-${process.pid}@${hostname()}`;
    const mailbox = new Mailbox(join(plan.folder, 'slurm', name));
    mkdirSync(mailbox.folder, { recursive: true });
    writeText(join(mailbox.folder, 'plan.json'), JSON.stringify(plan));
    writeText(mailbox.script, '#!/bin/sh\nexec "$@"\n');
    return mailbox;
  }

  /** Those in a run's folder that no process is waiting for. */
  static abandoned(runFolder: string): Mailbox[] {
    const parent = join(runFolder, 'slurm');
    return (existsSync(parent) ? readdirSync(parent) : []).flatMap((name) => {
      const owner = NAME.exec(name);
      if (!owner) return [];
      const mailbox = new Mailbox(join(parent, name));
      const isAlive = owner[2] === hostname() ? isRunning(Number(owner[1])) : mailbox.isAttended();
      return isAlive ? [] : mailbox;
    });
  }

  /** Shows a run on another machine that this one is alive, by renewing the folder's time. */
  attend(): void {
    if (Date.now() < this.attended + ATTEND_MILLISECONDS || !existsSync(this.folder)) return;
    this.attended = Date.now();
    writeText(join(this.folder, 'attended'), '', { fsync: false });
  }

  plan(): Plan {
    return JSON.parse(this.read('plan.json')) as Plan;
  }

  start(order: number): void {
    writeFileSync(join(this.folder, `${order}.started`), '');
  }

  end(order: number, ending: Ending): void {
    writeText(join(this.folder, `${order}.json`), JSON.stringify(ending));
  }

  /** What has become of each order so far, from one listing of the folder. */
  news(): { hasStarted(order: number): boolean; endingOf(order: number): Ending | undefined } {
    const names = new Set(existsSync(this.folder) ? readdirSync(this.folder) : []);
    return {
      hasStarted: (order) => names.has(`${order}.started`),
      endingOf: (order) =>
        names.has(`${order}.json`) ? (JSON.parse(this.read(`${order}.json`)) as Ending) : undefined,
    };
  }

  logOf(task: number): string {
    return existsSync(join(this.folder, `${task}.log`)) ? this.read(`${task}.log`) : '';
  }

  remove(): void {
    // A task that has just been cancelled may still add a file.
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  private isAttended(): boolean {
    const changed = statSync(this.folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return Date.now() < changed + SILENCE_MILLISECONDS;
  }

  private read(name: string): string {
    return readFileSync(join(this.folder, name), 'utf8');
  }
}
