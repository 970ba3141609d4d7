// The installed kernel under more of Jupyter's own programs.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { hncp } from '../support/command.ts';
import { JupyterHome, jupyterPython } from '../support/jupyter.ts';
import { describeWith } from '../support/programs.ts';

function runScript(name: string) {
  const home = new JupyterHome();
  hncp(['install', '--prefix', home.prefix]);
  const script = fileURLToPath(new URL(name, import.meta.url));
  const options = { cwd: home.prefix, env: home.environment, timeout: 55_000 };
  return spawnSync(jupyterPython(), [script], { ...options, encoding: 'utf8' });
}

describeWith('jupyter', 'jupyter_kernel_test', () => {
  test('passes, and skips only the pager', () => {
    expect(runScript('conformance.py').stderr).toMatch(/Ran 13 tests.*\s+OK \(skipped=1\)/);
  });
});

describeWith('jupyter', 'a client that requires encryption', () => {
  test('is served, and every channel speaks Curve', () => {
    const { stdout, stderr } = runScript('encryption.py');
    const channels = ['shell', 'control', 'iopub', 'stdin', 'hb'];
    expect(JSON.parse(stdout || JSON.stringify(stderr))).toEqual({
      results: ['42'],
      mechanisms: Object.fromEntries(channels.map((channel) => [channel, 'CURVE'])),
    });
  });
});

describeWith('jupyter-console', 'jupyter console', () => {
  test('has a whole session, highlighted as C', () => {
    const { status, stdout, stderr } = runScript('console.py');
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    // A keyword has a colour of its own.
    expect(stdout).toMatch(/38;5;[\d;]+mwhile/);
  });
});
