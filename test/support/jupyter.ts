// A real Jupyter server on loopback, driven through the client library that JupyterLab uses.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { jest } from '@jest/globals';
import { KernelAPI, KernelConnection, ServerConnection } from '@jupyterlab/services';
import type { Kernel, KernelMessage } from '@jupyterlab/services';
import { scratchFolder } from './folders.ts';

export { jupyterPython } from '../../harness/benchmarks/jupyter/python.ts';

/** Where one test's Jupyter keeps everything, away from the user's own. */
export class JupyterHome {
  /** Kernels installed under this prefix are found. */
  readonly prefix = scratchFolder();
  readonly environment = {
    ...process.env,
    JUPYTER_PATH: join(this.prefix, 'share/jupyter'),
    JUPYTER_CONFIG_DIR: join(this.prefix, 'config'),
    JUPYTER_DATA_DIR: join(this.prefix, 'data'),
    JUPYTER_RUNTIME_DIR: join(this.prefix, 'runtime'),
    JUPYTER_NO_CONFIG: '1',
  };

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
  const token = randomUUID();
  const server = spawn(
    'jupyter',
    ['server', '--ip=127.0.0.1', '--port=0', '--allow-root', `--ServerApp.root_dir=${root}`],
    // A kernel without a notebook starts in the server's own folder.
    {
      cwd: root,
      env: { ...home.environment, JUPYTER_TOKEN: token },
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  );
  const exited = once(server, 'exit');
  let log = '';
  server.stderr.on('data', (text) => (log += text));

  await until(() => {
    if (server.exitCode !== null) throw new Error(`Jupyter did not start:\n${log}`);
    return log.includes('is running at');
  });
  const record = join(home.environment.JUPYTER_RUNTIME_DIR, `jpserver-${server.pid}.json`);
  const { port } = JSON.parse(readFileSync(record, 'utf8'));
  const serverSettings = ServerConnection.makeSettings({
    baseUrl: `http://127.0.0.1:${port}/`,
    wsUrl: `ws://127.0.0.1:${port}/`,
    token,
    appendToken: true,
  });
  // The client library announces every connection.
  const chatter = jest.spyOn(console, 'debug').mockImplementation(() => undefined);
  const connections: Kernel.IKernelConnection[] = [];

  /** A new client of a running kernel. */
  async function connectTo(model: Kernel.IModel): Promise<Kernel.IKernelConnection> {
    const kernel = new KernelConnection({ model, serverSettings });
    connections.push(kernel);
    await kernel.info;
    return kernel;
  }

  return {
    root,
    serverSettings,
    connectTo,
    log: () => log,
    async startKernel(name: string) {
      return connectTo(await KernelAPI.startNew({ name }, serverSettings));
    },
    /** Ends the server, which shuts its kernels down first. */
    async stop() {
      for (const kernel of connections) kernel.dispose();
      server.kill();
      await exited;
      chatter.mockRestore();
    },
  };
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
export async function until(condition: () => boolean) {
  while (!condition()) await sleep(20, undefined, { ref: false });
}
