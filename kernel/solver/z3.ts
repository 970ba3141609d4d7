// z3, behind a synchronous call. It runs in a worker for which this thread waits, so that it can be stopped.
import type { MessagePort, Worker } from 'node:worker_threads';
import { fail } from '../diagnostics/diagnostics.ts';

/** The part of z3-solver's WebAssembly module that is used. Its usual interface starts threads of its own. */
interface Z3Module {
  readonly HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  _malloc(bytes: number): number;
  _free(address: number): void;
  _set_noop_error_handler(context: number): void;
  _Z3_mk_config(): number;
  _Z3_del_config(config: number): void;
  _Z3_mk_context(config: number): number;
  _Z3_del_context(context: number): void;
  _Z3_eval_smtlib2_string(context: number, script: number): number;
}

interface Line {
  readonly port: MessagePort;
  /** Its one cell is 1 from when a question is sent until the reply has been. */
  readonly busy: Int32Array;
}

type Reply = { readonly outputs: string[] } | { readonly problem: string };

const MILLISECONDS_BETWEEN_CHECKPOINTS = 20;

/** An idle worker is ended, since its memory never shrinks. Starting another takes a third of a second. */
const IDLE_MILLISECONDS = 5000;

/** How Emscripten says that the memory is full. */
const OUT_OF_MEMORY = '(OOM)';

const HINT =
  "it needs the package z3-solver, and 10 GB of address space, which 'ulimit -v' may deny";

/** The worker's whole program. It is sent as text, to be the same in every bundle, so it uses nothing around it. */
function serve(): void {
  const threads = process.getBuiltinModule('node:worker_threads');
  const { port, busy, from } = threads.workerData as Line & { from: string };
  const load = async (): Promise<Z3Module> => {
    const find = process.getBuiltinModule('node:module').createRequire(from);
    const start = find('z3-solver/build/z3-built.js') as (options: object) => Promise<Z3Module>;
    return await start({ print() {}, printErr() {} });
  };
  const answer = (z3: Z3Module, scripts: string[]): string[] => {
    const config = z3._Z3_mk_config();
    const context = z3._Z3_mk_context(config);
    z3._Z3_del_config(config);
    z3._set_noop_error_handler(context);
    const outputs = scripts.map((script) => {
      const bytes = Buffer.from(`${script}\0`, 'latin1');
      const address = z3._malloc(bytes.length) >>> 0;
      z3.HEAPU8.set(bytes, address);
      const output = z3.UTF8ToString(z3._Z3_eval_smtlib2_string(context, address));
      z3._free(address);
      return output.trim();
    });
    z3._Z3_del_context(context);
    return outputs;
  };
  const reply = (message: Reply): void => {
    port.postMessage(message);
    Atomics.store(busy, 0, 0);
    Atomics.notify(busy, 0);
  };
  let loading: Promise<Z3Module> | undefined;
  port.on('message', (scripts: string[]) => {
    (loading ??= load())
      .then((z3) => reply({ outputs: answer(z3, scripts) }))
      .catch((error) => reply({ problem: String(error).split('\n')[0] }));
  });
}

let host: (Line & { readonly worker: Worker; readonly idle: NodeJS.Timeout }) | undefined;

function start(): NonNullable<typeof host> {
  const { MessageChannel, Worker } = process.getBuiltinModule('node:worker_threads');
  const { port1, port2 } = new MessageChannel();
  const busy = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(`(${serve.toString()})()`, {
    eval: true,
    execArgv: [],
    workerData: { port: port2, busy, from: import.meta.url },
    transferList: [port2],
    // z3 recurses deeply. V8's usual range for code would end the process under a low `ulimit -v`.
    resourceLimits: { stackSizeMb: 64, codeRangeSizeMb: 16 },
  });
  worker.unref();
  const { setTimeout } = process.getBuiltinModule('node:timers');
  return { worker, port: port1, busy, idle: setTimeout(stop, IDLE_MILLISECONDS).unref() };
}

function stop(): void {
  host?.idle.close();
  void host?.worker.terminate();
  host = undefined;
}

/** Runs SMT-LIB scripts one after another in a new context, and gives what each printed, or nothing if z3 ran out of memory. */
export function askZ3(scripts: readonly string[], checkpoint?: () => void): string[] | undefined {
  // Jupyter can unwind a thread without running its handlers, and so leave a question behind.
  if (host && Atomics.load(host.busy, 0)) stop();
  const { port, busy, idle } = (host ??= start());
  const { receiveMessageOnPort } = process.getBuiltinModule('node:worker_threads');
  while (receiveMessageOnPort(port));
  Atomics.store(busy, 0, 1);
  port.postMessage(scripts);
  try {
    while (Atomics.wait(busy, 0, 1, MILLISECONDS_BETWEEN_CHECKPOINTS) !== 'not-equal') {
      checkpoint?.();
    }
  } catch (thrown) {
    stop();
    throw thrown;
  }
  idle.refresh();
  const reply = receiveMessageOnPort(port)!.message as Reply;
  if ('outputs' in reply) return reply.outputs;
  stop();
  if (reply.problem.includes(OUT_OF_MEMORY)) return undefined;
  return fail(undefined, `the solver z3 failed: ${reply.problem}`, HINT);
}
