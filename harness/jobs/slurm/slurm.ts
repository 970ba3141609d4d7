// The executor for a Slurm cluster: job arrays, watched until each order has ended or lost its task.
import { setTimeout as sleep } from 'node:timers/promises';
import { builtFile } from '../built-file.ts';
import type { Batch } from '../executor.ts';
import { lastWords } from '../last-words.ts';
import { cancel, mostTasks, statesOf } from './client.ts';
import { Mailbox, type Plan } from './mailbox.ts';
import { pack } from './pack.ts';
import { Waves } from './waves.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const LOOK_MILLISECONDS = 500;
/** Each `squeue` burdens the whole cluster, so the pauses between them grow to this. */
const LONGEST_PAUSE_MILLISECONDS = 30_000;
/** So long may a controller take to restart. */
const OUTAGE_MILLISECONDS = 600_000;
/** So long may NFS hide a file that another machine wrote. */
const LAG_MILLISECONDS = 60_000;

/** Stands for the state of a task that `squeue` no longer lists. */
const GONE = 'GONE';
const ENDED_WELL = ['COMPLETED', GONE];
const ENDED_BADLY = [
  'BOOT_FAIL',
  'CANCELLED',
  'DEADLINE',
  'FAILED',
  'NODE_FAIL',
  'OUT_OF_MEMORY',
  'PREEMPTED',
  'TIMEOUT',
];

/** Asks Slurm, now and then, which tasks have ended. */
class Queue {
  private readonly ends = new Map<number, { state: string; seen: number }>();
  private pause = 1000;
  private asked = performance.now();
  private answered = this.asked;

  constructor(private readonly name: string) {}

  /** Asks about the first `tasks` if it is time to. With an answer, gives how many have not ended. */
  refresh(tasks: number): number | undefined {
    if (performance.now() < this.asked + this.pause) return undefined;
    this.asked = performance.now();
    this.pause = Math.min(this.pause * 1.25, LONGEST_PAUSE_MILLISECONDS);
    let states: Map<number, string>;
    try {
      states = statesOf(this.name);
    } catch (error) {
      if (this.asked > this.answered + OUTAGE_MILLISECONDS) throw error;
      return undefined;
    }
    this.answered = this.asked;
    for (let task = 0; task < tasks; task++) {
      const state = states.get(task) ?? GONE;
      if (![...ENDED_WELL, ...ENDED_BADLY].includes(state)) this.ends.delete(task);
      else if (!this.ends.has(task)) this.ends.set(task, { state, seen: this.asked });
    }
    return tasks - this.ends.size;
  }

  /** The state that a task ended in, once nothing more can be expected of it. */
  finalState(task: number): string | undefined {
    const end = this.ends.get(task);
    if (!end) return undefined;
    // A task that is being requeued looks ended for a moment, so it must be seen so twice.
    const patience = ENDED_WELL.includes(end.state) ? LAG_MILLISECONDS : 0;
    return this.answered > end.seen + patience ? end.state : undefined;
  }
}

async function carryOut(mailbox: Mailbox, { orders, tasks }: Plan, batch: Batch): Promise<void> {
  const { name, folder, script } = mailbox;
  const command = [script, process.execPath, builtFile('slurm/task.js'), folder];
  const waves = new Waves({ name, mostAtOnce: batch.cores, folder, command }, tasks.length);
  await waves.advance(0);
  const queue = new Queue(name);
  const awaited = new Map(tasks.flatMap((share, task) => share.map((index) => [index, task])));
  const begun = new Set<number>();
  while (awaited.size > 0) {
    await sleep(LOOK_MILLISECONDS);
    mailbox.attend();
    const queued = queue.refresh(waves.submitted);
    if (queued !== undefined) await waves.advance(queued);
    const held = tasks.length - waves.submitted;
    batch.remark?.(held > 0 ? `Slurm has no room yet for ${held} of ${tasks.length} tasks` : '');
    const news = mailbox.news();
    for (const [index, task] of awaited) {
      if (news.hasStarted(index) && !begun.has(index)) {
        begun.add(index);
        batch.started(orders[index]);
      }
      let ending = news.endingOf(index);
      const state = queue.finalState(task);
      if (state && !ending) {
        const what = state === GONE ? 'left the queue' : `ended as ${state}`;
        const causes = [`its Slurm task ${what}`, ...lastWords(mailbox.logOf(task))];
        ending = { failure: causes.join(': ') };
      }
      if (!ending) continue;
      awaited.delete(index);
      batch.ended(orders[index], ending);
    }
  }
}

function withdraw(mailbox: Mailbox): void {
  try {
    cancel(mailbox.name);
  } catch {
    // Without its mailbox a task cannot start, or go on past the job that it is doing.
  }
  mailbox.remove();
}

export async function runOnSlurm(batch: Batch): Promise<void> {
  const { orders, folder } = batch;
  // What their tasks finished is in the cache, and the rest is among these orders if it is wanted.
  Mailbox.abandoned(folder).forEach(withdraw);
  if (orders.length === 0) return;

  const plan = { folder, orders, tasks: pack(orders, mostTasks()) };
  const mailbox = Mailbox.create(plan);
  const finish = (): void => {
    withdraw(mailbox);
    for (const signal of SIGNALS) process.off(signal, interrupt);
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    finish();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    await carryOut(mailbox, plan, batch);
  } finally {
    finish();
  }
}
