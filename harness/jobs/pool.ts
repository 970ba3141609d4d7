// One worker process a core, each taking the next order when it is free.
import { type ChildProcess, fork } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { lastWords } from './last-words.ts';

const KEPT_CHARACTERS = 16_384;

/** Why there is no answer, in one line. */
export interface Failure {
  readonly failure: string;
}

class Worker<Order extends object, Answer> {
  private readonly child: ChildProcess;
  /** Why the process ended, once it has. */
  private readonly death: Promise<string>;
  /** The end of its standard error during the latest order. */
  private log = '';

  constructor([script, ...words]: readonly string[]) {
    this.child = fork(script, words, {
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

  perform(order: Order): Promise<Answer | Failure> {
    this.log = '';
    return new Promise((resolve) => {
      this.child.once('message', (answer) => resolve(answer as Answer));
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

export interface Work<Order, Answer> {
  /** A script that answers each message with one, and its arguments. */
  readonly worker: readonly string[];
  /** Gives the next order, or nothing once there is none. */
  readonly next: () => Order | undefined;
  readonly ended: (order: Order, answer: Answer | Failure) => void;
  readonly cores?: number;
}

export async function shareOut<Order extends object, Answer extends object>(
  work: Work<Order, Answer>,
): Promise<void> {
  const { next, ended, cores = availableParallelism() } = work;

  async function keepCoreBusy(): Promise<void> {
    let worker: Worker<Order, Answer> | undefined;
    try {
      for (let order; (order = next());) {
        worker ??= new Worker(work.worker);
        const answer = await worker.perform(order);
        ended(order, answer);
        if (!('failure' in answer)) continue;
        // It may have left the process in any state, so the next order gets a new one.
        await worker.stop();
        worker = undefined;
      }
    } finally {
      await worker?.stop();
    }
  }

  await Promise.all(Array.from({ length: cores }, keepCoreBusy));
}
