import { fileURLToPath } from 'node:url';
import { JupyterHome } from '../support/jupyter.ts';

/** Has the kernels `toy`, interrupted by message, and `toy-signal`. Both have little memory. */
export function toyHome(): JupyterHome {
  const script = fileURLToPath(new URL('main.js', import.meta.url));
  const argv = [process.execPath, '--max-old-space-size=64', script, '{connection_file}'];
  const home = new JupyterHome();
  home.addKernelspec('toy', { argv, interrupt_mode: 'message' });
  home.addKernelspec('toy-signal', { argv, interrupt_mode: 'signal' });
  return home;
}
