// Stops JavaScript that reaches no checkpoint, and keeps its thread and all its state.
//
// The inspector can run an expression in a busy worker, on top of whatever is running there. That
// expression checks that the errand is still the one meant, and then has V8 unwind the whole stack.
// No port is opened. (The `breakOnSigint` of node:vm would miss a loop that follows an `await`.)
//
// The unwinding skips Node's own `finally` blocks too, which unbalances its stack of asynchronous
// contexts. That is harmless as long as nothing checks the stack: hence `WORKER_FLAGS`, and hence
// the worker must not use node:async_hooks. Before Node 24 that includes AsyncLocalStorage.
import { Session } from 'node:inspector';
import type { Worker } from 'node:worker_threads';

export const WORKER_FLAGS = ['--no-force-async-hooks-checks'];

const HALT = 'jupyter.halt';

/** In the worker: lets `haltErrand` unwind this thread whenever `shouldHalt` agrees. */
export function allowHalting(shouldHalt: (id: number) => boolean): void {
  const session = new Session();
  session.connect();
  Object.defineProperty(globalThis, Symbol.for(HALT), {
    value: (id: number) => {
      if (shouldHalt(id)) session.post('Runtime.terminateExecution');
    },
  });
}

/** In the main thread. Returns a function that lets go of the worker, to call when the errand ends. */
export function haltErrand(worker: Worker, id: number): () => void {
  const session = new Session();
  session.connect();
  session.on('NodeWorker.attachedToWorker', ({ params: { sessionId, workerInfo } }) => {
    if (!workerInfo.title.startsWith(`[worker ${worker.threadId}]`)) return;
    const expression = `globalThis[Symbol.for('${HALT}')]?.(${id})`;
    const message = JSON.stringify({ id, method: 'Runtime.evaluate', params: { expression } });
    session.post('NodeWorker.sendMessageToWorker', { sessionId, message });
  });
  session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
  return () => session.disconnect();
}
