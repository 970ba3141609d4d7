import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { type Kernel, SessionAPI } from '@jupyterlab/services';
import { hncp } from '../../test/support/command.ts';
import { execute, JupyterHome, startJupyter } from '../../test/support/jupyter.ts';
import type { JupyterServer } from '../../test/support/jupyter.ts';
import { PAIRS, SORT } from '../../test/support/notebook.ts';
import { describeWith } from '../../test/support/programs.ts';

describeWith('jupyter', 'the installed kernel in a Jupyter server', () => {
  let server: JupyterServer;
  let kernel: Kernel.IKernelConnection;

  beforeAll(async () => {
    const home = new JupyterHome();
    expect(hncp(['install', '--prefix', home.prefix]).status).toBe(0);
    server = await startJupyter(home, { 'work/triples.csv': 'input.a,output.a\n3 1 2,1 2 3\n' });
    const session = await SessionAPI.startSession(
      { path: 'work/sort.ipynb', name: 'sort.ipynb', type: 'notebook', kernel: { name: 'hncp' } },
      server.serverSettings,
    );
    kernel = await server.connectTo(session.kernel!);
  });

  afterAll(() => server?.stop());

  test('trains a sketch on pairs and runs it on a longer input', async () => {
    await execute(kernel, `%%hncp sort\n${SORT}`);
    await execute(kernel, `%%examples pairs\n${PAIRS}`);
    const training = await execute(kernel, '%train sort --data pairs');
    expect(training.stdout).toMatch(/^explained 16 of 16 examples/);
    expect(training.outputs.filter(({ type }) => type === 'display_data')).toHaveLength(1);

    const run = await execute(kernel, '%run sort --input {"a": [3, 0, 2, 3, 1, 0, 2, 1]}');
    expect(run.stdout).toBe('{"a":[0,0,1,1,2,2,3,3]}\nmain returned 0\n');
    expect((await execute(kernel, '%eval --data triples.csv')).stdout).toContain('1 of 1');
  });

  test('is usable after a failed cell', async () => {
    await execute(kernel, 'int x = 1;');
    const { reply } = await execute(kernel, 'x = 0;\n1 / x');
    expect(reply).toMatchObject({ status: 'error', evalue: 'division by zero' });
    expect(reply).toHaveProperty('traceback.1', '  2 | 1 / x');
    expect((await execute(kernel, 'x + 1')).result).toBe('2');
  });

  test('is usable after an interrupted loop', async () => {
    await execute(kernel, 'int y = 1;');
    const { reply } = await execute(kernel, 'print(++y); while (1);', {}, ({ type }) => {
      if (type === 'stream') void kernel.interrupt();
    });
    expect(reply).toMatchObject({ status: 'error', ename: 'Interrupted' });
    expect((await execute(kernel, 'y')).result).toBe('1');
  });
});
