// The executor for this machine: one worker process a core, each taking the next job when it is free.
import { type ChildProcess, fork } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { builtFile } from './built-file.ts';
import type { Batch, Ending, Order } from './executor.ts';
import { lastWords } from './last-words.ts';

const KEPT_CHARACTERS = 16_384;

class Worker {
  private readonly child: ChildProcess;
  /** Why the process ended, once it has. */
  private readonly death: Promise<string>;
  /** The end of its standard error during the latest job. */
  private log = '';

  constructor(folder: string) {
    this.child = fork(builtFile('worker.js'), [folder], {
      execArgv: [],
      stdio: ['pipe', 'ignore', 'pipe', 'ipc'],
    });
    this.child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.log = (this.log + text).slice(-KEPT_CHARACTERS);
    });
    this.death = new Promise((resolve) => {
      this.child.on('error', ({ message }) => resolve(`its process did not start: ${message}`));
      this.child.on('close', (status, signal) => {
        const how = signal ? `was killed by ${signal}` : `ended with status ${status}`;
        resolve([`its process ${how}`, ...lastWords(this.log)].join(': '));
      });
    });
  }

  perform(order: Order): Promise<Ending> {
    this.log = '';
    return new Promise((resolve) => {
      this.child.once('message', resolve);
      void this.death.then((failure) => resolve({ failure }));
      // An order that cannot be sent has a dead worker, whose death says more.
      this.child.send?.(order, () => undefined);
    });
  }

  async stop(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.death;
  }
}

export async function runLocally(batch: Batch): Promise<void> {
  const { orders, folder, cores = availableParallelism(), started, ended } = batch;
  const waiting = orders.toReversed();

  async function keepCoreBusy(): Promise<void> {
    while (waiting.length > 0) {
      const worker = new Worker(folder);
      try {
        for (let order; (order = waiting.pop());) {
          started(order);
          const ending = await worker.perform(order);
          ended(order, ending);
          // It may have left the process in any state, so the next job gets a new one.
          if ('failure' in ending) break;
        }
      } finally {
        await worker.stop();
      }
    }
  }

  await Promise.all(Array.from({ length: Math.min(cores, orders.length) }, keepCoreBusy));
}
