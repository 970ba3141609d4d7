// A real Jupyter server on loopback, driven through the client library that JupyterLab uses.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Kernel, KernelMessage } from '@jupyterlab/services';
import { environmentUnder, startServer } from '../../harness/notebooks/server.ts';
import { scratchFolder } from './folders.ts';

export { jupyterPython } from '../../harness/benchmarks/jupyter/python.ts';

/** Where one test's Jupyter keeps everything, away from the user's own. */
export class JupyterHome {
  /** Kernels installed under this prefix are found. */
  readonly prefix = scratchFolder();
  readonly environment = environmentUnder(this.prefix);

  addKernelspec(name: string, spec: { argv: string[]; interrupt_mode?: 'signal' | 'message' }) {
    const folder = join(this.environment.JUPYTER_PATH, 'kernels', name);
    mkdirSync(folder, { recursive: true });
    const fields = { display_name: name, language: name, ...spec };
    writeFileSync(join(folder, 'kernel.json'), JSON.stringify(fields));
  }
}

export type JupyterServer = Awaited<ReturnType<typeof startJupyter>>;

/** Starts a server whose root folder, where its kernels run, holds `files`. Call `stop` after. */
export async function startJupyter(home: JupyterHome, files: Record<string, string> = {}) {
  const root = scratchFolder(files);
  return { root, ...(await startServer(home.prefix, root)) };
}

const NOT_OUTPUTS = ['status', 'execute_input'];

/**
 * Runs a cell to its end. `outputs` has its messages in order, each as its content and its `type`.
 * `result` is the plain text of its result, and `onOutput` sees each output as it arrives.
 */
export async function execute(
  kernel: Kernel.IKernelConnection,
  code: string,
  options: Partial<KernelMessage.IExecuteRequestMsg['content']> = {},
  onOutput?: (output: CellOutput) => void,
) {
  const outputs: CellOutput[] = [];
  const future = kernel.requestExecute({ code, stop_on_error: true, ...options });
  future.onIOPub = ({ header: { msg_type: type }, content }) => {
    if (NOT_OUTPUTS.includes(type)) return;
    outputs.push({ type, ...content });
    onOutput?.({ type, ...content });
  };
  const reply = (await future.done).content;
  const printed = (name: string) =>
    outputs.flatMap((output) => (output.name === name ? [output.text] : [])).join('');
  return {
    reply,
    outputs,
    stdout: printed('stdout'),
    stderr: printed('stderr'),
    result: outputs.find(({ type }) => type === 'execute_result')?.data?.['text/plain'],
  };
}

export interface CellOutput {
  type: string;
  name?: string;
  text?: string;
  data?: Record<string, unknown>;
  [field: string]: unknown;
}

/** Waits for `condition`. The test's own time limit ends a wait in vain. */
export async function until(condition: () => boolean | Promise<boolean>) {
  while (!(await condition())) await sleep(20, undefined, { ref: false });
}
