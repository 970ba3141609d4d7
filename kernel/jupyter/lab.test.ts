import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { scriptOf } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { JupyterHome, until } from '../../test/support/jupyter.ts';
import { describeWith } from '../../test/support/programs.ts';
import { PACKAGE_FOLDER } from '../system/package.ts';

test('without Jupyter, one line says how to get it and nothing is written', () => {
  const cwd = scratchFolder();
  const { status, stderr } = spawnSync(process.execPath, [scriptOf('hncp'), 'lab'], {
    cwd,
    env: { PATH: cwd },
    encoding: 'utf8',
  });
  expect(stderr).toMatch(/^error: .*pip install jupyterlab\n$/);
  expect(status).toBe(1);
  expect(readdirSync(cwd)).toEqual([]);
});

describeWith('jupyter', 'hncp lab', () => {
  test('serves the notebooks with a kernel that was never installed, and keeps edits', async () => {
    const notebooks = readdirSync(join(PACKAGE_FOLDER, 'notebooks')).filter((name) =>
      name.endsWith('.ipynb'),
    );
    const edited = join('hncp-notebooks', notebooks[0]);
    const cwd = scratchFolder({ [edited]: 'mine' });
    const flags = ['--no-browser', '--allow-root', '--port', '0'];
    const env = { ...new JupyterHome().environment, JUPYTER_TOKEN: 'token' };
    const lab = spawn(process.execPath, [scriptOf('hncp'), 'lab', ...flags], { cwd, env });
    const exited = once(lab, 'exit');
    let log = '';
    lab.stderr.on('data', (text) => (log += text));
    try {
      await until(() => log.includes('Control-C') || lab.exitCode !== null);
      const [port] = /(?<=127\.0\.0\.1:)[1-9]\d*/.exec(log)!;
      const get = async (path: string) =>
        (await fetch(`http://127.0.0.1:${port}/api/${path}?token=token`)).json();
      // Jupyter names its port a moment before it listens there.
      await until(() => get('status').then(Boolean, () => false));
      expect(await get('kernelspecs')).toHaveProperty('kernelspecs.hncp.resources.logo-svg');
      const { content } = await get('contents');
      expect(content).toEqual(
        expect.arrayContaining(
          notebooks.map((name) => expect.objectContaining({ name, writable: true })),
        ),
      );
      expect(readFileSync(join(cwd, edited), 'utf8')).toBe('mine');
    } finally {
      lab.kill();
    }
    expect(await exited).toEqual([0, null]);
  });
});
