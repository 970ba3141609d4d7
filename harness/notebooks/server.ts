// A Jupyter server of one's own on loopback, reached through the client library that JupyterLab uses.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { type Kernel, KernelAPI, KernelConnection, ServerConnection } from '@jupyterlab/services';
import { HncpError } from '../../kernel/index.ts';

export interface Server {
  readonly serverSettings: ServerConnection.ISettings;
  /** A new client of a running kernel. */
  connectTo(model: Kernel.IModel): Promise<Kernel.IKernelConnection>;
  startKernel(name: string): Promise<Kernel.IKernelConnection>;
  /** Ends the server, which shuts its kernels down first. */
  stop(): Promise<void>;
}

/** Has Jupyter keep everything under `prefix`, away from the user's own, and find the kernels there. */
export function environmentUnder(prefix: string): NodeJS.ProcessEnv {
  return {
    ...process.env,
    JUPYTER_PATH: join(prefix, 'share', 'jupyter'),
    JUPYTER_CONFIG_DIR: join(prefix, 'config'),
    JUPYTER_DATA_DIR: join(prefix, 'data'),
    JUPYTER_RUNTIME_DIR: join(prefix, 'runtime'),
    JUPYTER_NO_CONFIG: '1',
  };
}

/** Serves the folder `root`, where its kernels run. `flags` go to `jupyter server`. */
export async function startServer(
  prefix: string,
  root: string,
  flags: readonly string[] = [],
): Promise<Server> {
  const token = randomUUID();
  const env = { ...environmentUnder(prefix), JUPYTER_TOKEN: token };
  const words = [
    'server',
    '--ip=127.0.0.1',
    '--port=0',
    '--allow-root',
    `--ServerApp.root_dir=${root}`,
    ...flags,
  ];
  // A kernel without a notebook starts in the server's own folder.
  const server = spawn('jupyter', words, { cwd: root, env, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  const ended = new Promise<void>((resolve) => {
    server.on('exit', () => resolve()).on('error', () => resolve());
  });
  const announced = new Promise<string>((resolve) => {
    server.stderr.on('data', (text) => {
      const [, port] = /is running at.*?127\.0\.0\.1:(\d+)\//s.exec((log += text)) ?? [];
      if (port) resolve(port);
    });
  });
  const port = await Promise.race([announced, ended]);
  if (!port) {
    throw new HncpError({
      message: `Jupyter did not start: ${log.trim().split('\n').at(-1) || 'it is not on the PATH'}`,
      hint: 'get it with: pip install jupyterlab',
    });
  }

  const serverSettings = ServerConnection.makeSettings({
    baseUrl: `http://127.0.0.1:${port}/`,
    wsUrl: `ws://127.0.0.1:${port}/`,
    token,
    appendToken: true,
  });
  // The client library announces every connection on standard output.
  const { debug } = console;
  console.debug = () => undefined;
  const connections: Kernel.IKernelConnection[] = [];

  async function connectTo(model: Kernel.IModel): Promise<Kernel.IKernelConnection> {
    const kernel = new KernelConnection({ model, serverSettings });
    connections.push(kernel);
    await kernel.info;
    return kernel;
  }

  return {
    serverSettings,
    connectTo,
    startKernel: async (name) => connectTo(await KernelAPI.startNew({ name }, serverSettings)),
    async stop() {
      for (const kernel of connections) kernel.dispose();
      server.kill();
      await ended;
      console.debug = debug;
    },
  };
}
