// The shards' threads, behind synchronous calls.
import type { MessagePort, Worker } from 'node:worker_threads';
import { fail } from '../../../diagnostics/diagnostics.ts';
import type { Order, Reply, ShardData } from './orders.ts';
import { type Plan, SHARDS } from './plan.ts';

const MILLISECONDS_BETWEEN_CHECKPOINTS = 20;

/** Jupyter can unwind a thread without running its handlers, so idle threads end by themselves. An order starts them again. */
const IDLE_MILLISECONDS = 5000;

const PROGRAM = 'dist/kernel/dvm/perception/tensors/worker.js';

interface WatchData {
  readonly program: string;
  readonly shards: readonly ShardData[];
  /** For the cause of a death. */
  readonly port: MessagePort;
}

interface Running {
  readonly watcher: Worker;
  readonly ports: readonly MessagePort[];
  readonly deaths: MessagePort;
  readonly done: Int32Array;
  readonly idle: NodeJS.Timeout;
  sent: number;
}

/**
 * The whole program of the thread that starts the shards, since a thread that waits is not told when its own
 * workers die. It is sent as text, so it uses nothing around it.
 */
function watch(): void {
  const threads = process.getBuiltinModule('node:worker_threads');
  const { program, shards, port } = threads.workerData as WatchData;
  for (const shard of shards) {
    const report = (cause: string): void => {
      port.postMessage(cause.split('\n')[0]);
      Atomics.store(shard.done, 0, -(2 ** 30));
      Atomics.notify(shard.done, 0);
    };
    try {
      new threads.Worker(program, {
        env: threads.SHARE_ENV,
        workerData: shard,
        transferList: [shard.port],
        // V8's usual range for code would end the process under a low `ulimit -v`.
        resourceLimits: { codeRangeSizeMb: 32 },
      })
        .on('error', ({ message }) => report(message))
        .on('exit', (status) => report(`a thread ended with status ${status}`));
    } catch (error) {
      report((error as Error).message);
    }
  }
}

/** Found by the package's name, so it is right from the source, from the built files and from a bundle. */
function programPath(): string {
  const { createRequire } = process.getBuiltinModule('node:module');
  const manifest = createRequire(import.meta.url).resolve('hncp/package.json');
  return process.getBuiltinModule('node:path').join(manifest, '..', PROGRAM);
}

export class Threads {
  private running: Running | undefined;

  constructor(private readonly plan: Plan) {}

  /** Gives each shard its order, and does not wait. */
  send(orderFor: (shard: number) => Order): void {
    const running = (this.running ??= this.start());
    running.ports.forEach((port, shard) => port.postMessage(orderFor(shard)));
    running.sent++;
    running.idle.refresh();
  }

  /** Waits for all orders, and gives each shard's reply to the last. If `checkpoint` throws, they are still carried out. */
  finish(checkpoint?: () => void): Reply[] {
    if (!this.running) return [];
    const { ports, deaths, done, sent, idle } = this.running;
    const { receiveMessageOnPort } = process.getBuiltinModule('node:worker_threads');
    for (let seen; (seen = Atomics.load(done, 0)) < sent * SHARDS;) {
      if (seen < 0) {
        const cause = receiveMessageOnPort(deaths)!.message as string;
        this.stop();
        fail(undefined, `the networks cannot run: ${cause}`);
      }
      checkpoint?.();
      Atomics.wait(done, 0, seen, MILLISECONDS_BETWEEN_CHECKPOINTS);
    }
    idle.refresh();
    return ports.map((port) => {
      let last: unknown;
      for (let next; (next = receiveMessageOnPort(port));) last = next.message;
      return last as Reply;
    });
  }

  stop(): void {
    this.running?.idle.close();
    void this.running?.watcher.terminate();
    this.running = undefined;
  }

  private start(): Running {
    const threads = process.getBuiltinModule('node:worker_threads');
    const { setTimeout } = process.getBuiltinModule('node:timers');
    const done = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const lines = Array.from({ length: SHARDS }, () => new threads.MessageChannel());
    const deaths = new threads.MessageChannel();
    const shards = lines.map(({ port2 }, shard) => ({ plan: this.plan, shard, port: port2, done }));
    const watcher = new threads.Worker(`(${watch.toString()})()`, {
      eval: true,
      execArgv: [],
      env: threads.SHARE_ENV,
      workerData: { program: programPath(), shards, port: deaths.port2 } satisfies WatchData,
      transferList: [deaths, ...lines].map(({ port2 }) => port2),
      resourceLimits: { codeRangeSizeMb: 16 },
    });
    watcher.unref();
    const idle = setTimeout(() => this.stop(), IDLE_MILLISECONDS).unref();
    const ports = lines.map(({ port1 }) => port1);
    return { watcher, ports, deaths: deaths.port1, done, idle, sent: 0 };
  }
}
