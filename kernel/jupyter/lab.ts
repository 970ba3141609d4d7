// `hncp lab`: JupyterLab on the user's own copy of the tutorial, with the kernel at hand.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { command, STATUS } from '../commands/command.ts';
import { fail } from '../diagnostics/diagnostics.ts';
import { ensureFolder } from '../system/files.ts';
import { PACKAGE_FOLDER } from '../system/package.ts';
import { writeText } from '../system/writing.ts';
import { writeKernelspec } from './install.ts';

/** Files are written anew, since a copy would inherit the permissions of a read-only package. */
function copyMissing(from: string, to: string): void {
  ensureFolder(to, '--folder');
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [original, copy] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) copyMissing(original, copy);
    else if (!existsSync(copy)) writeText(copy, readFileSync(original));
  }
}

export const labCommand = command({
  name: 'lab',
  summary: 'Open the tutorial in JupyterLab',
  options: {
    folder: {
      type: 'string',
      requiresArg: true,
      default: 'hncp-notebooks',
      describe: 'Where your copy of the notebooks is kept',
    },
    port: { type: 'number', requiresArg: true, describe: 'The port to serve on' },
    browser: { type: 'boolean', default: true, describe: 'Open a browser; --no-browser does not' },
    'allow-root': { type: 'boolean', default: false, describe: 'Let Jupyter run as root' },
  },
  async perform(flags) {
    if (spawnSync('jupyter', ['lab', '--version']).status !== 0) {
      fail(undefined, 'JupyterLab is not on the PATH; get it with: pip install jupyterlab');
    }
    const folder = resolve(flags.folder);
    copyMissing(join(PACKAGE_FOLDER, 'notebooks'), folder);
    const data = join(folder, '.jupyter');
    writeKernelspec(data, '--folder');

    const JUPYTER_PATH = [data, process.env.JUPYTER_PATH].filter(Boolean).join(delimiter);
    const passedOn = [
      flags.port !== undefined && `--port=${flags.port}`,
      !flags.browser && '--no-browser',
      flags['allow-root'] && '--allow-root',
    ].filter((word) => word !== false);
    const lab = spawn('jupyter', ['lab', folder, ...passedOn], {
      env: { ...process.env, JUPYTER_PATH },
      stdio: ['inherit', process.stderr, 'inherit'],
    });
    process.on('SIGTERM', () => lab.kill());
    // A terminal sends Ctrl+C to Jupyter too, which asks before it stops.
    process.on('SIGINT', () => process.stdin.isTTY || lab.kill());
    const [status] = (await once(lab, 'exit')) as [number | null];
    return { report: { folder }, text: '', status: status ? STATUS.fault : STATUS.done };
  },
});
