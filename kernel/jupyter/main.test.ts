import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { type Kernel, SessionAPI } from '@jupyterlab/services';
import { hncp } from '../../test/support/command.ts';
import type { JupyterServer } from '../../test/support/jupyter.ts';
import { execute, JupyterHome, startJupyter, until } from '../../test/support/jupyter.ts';
import { PAIRS, SORT } from '../../test/support/notebook.ts';
import { describeWith } from '../../test/support/programs.ts';

const HELD = [
  'int kept = 21; int twice(int n) { return 2 * n; }',
  '%%hncp endless\nprint(1); while (1);',
  // No swap makes a 7, and gradient descent cannot know that, so it goes on to its budget's end.
  '%%examples noise\ninput.a,output.a\n0 1 2,7 7 7',
  `%%hncp sort\n${SORT}`,
  `%%examples pairs\n${PAIRS}`,
  '%train sort --data pairs --json',
  '%%ts\nimport { setTimeout as sleep } from "node:timers/promises";\nlet word = "kept", turns = 0;',
];
const ENDLESS_TRAINING =
  'train(sketches.sort, examples.noise, { learner: "network", budget: 1000 })';
const STUBBORN_LOOP = 'for (;;) try { turns++; await sleep(1) } catch {}';
const WITH_CHILDREN = `%%ts
import { execFileSync, execSync, fork, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
const script = 'echo né; echo oh >&2', words = ['-c', script];
const ended = async (child, event) => (await once(child, event), child.stdout);`;

describeWith('jupyter', 'the installed kernel in a Jupyter server', () => {
  let server: JupyterServer;
  let kernel: Kernel.IKernelConnection;

  beforeAll(async () => {
    const home = new JupyterHome();
    expect(hncp(['install', '--prefix', home.prefix]).status).toBe(0);
    server = await startJupyter(home, {
      'work/half.mjs': 'export const half = (n) => n / 2;',
      'work/speak.mjs': 'console.log("né"); console.error("oh");',
      'work/triples.csv': 'input.a,output.a\n3 1 2,1 2 3\n',
    });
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

  test.each([
    ['an endless loop', 'print(++kept); while (1);'],
    ['an endless printing loop', 'while (1) print(++kept);'],
    ['an endless %run', '%run endless'],
    ['a training', '%train sort --data noise --learner network --budget 1000'],
    ['a TypeScript loop', '%%ts\nconsole.log(); for (;;);'],
    ['a training in TypeScript', `%%ts\nconsole.log();\n${ENDLESS_TRAINING}`],
    ['a TypeScript wait', '%%ts\nconsole.log(); await new Promise(() => {})'],
    ['a stubborn TypeScript loop', `%%ts\nconsole.log();\n${STUBBORN_LOOP}`],
  ])('interrupts %s, and keeps all that the notebook holds', async (_, code) => {
    for (const cell of HELD) expect((await execute(kernel, cell)).reply.status).toBe('ok');
    let interrupt: Promise<void> | undefined;
    const { reply } = await execute(kernel, code, {}, () => (interrupt ??= kernel.interrupt()));
    await interrupt;
    expect(reply).toMatchObject({ status: 'error', ename: 'Interrupted' });
    expect((await execute(kernel, 'twice(kept)')).result).toBe('42');
    expect((await execute(kernel, '%eval sort --data pairs --json')).stdout).toContain(
      '"correct":16',
    );
    const stillness = '%%ts\nconst before = turns; await sleep(30); [word, turns - before]';
    expect((await execute(kernel, stillness)).result).toBe("[ 'kept', 0 ]");
  });

  test('interrupts a training on pictures, ends its threads, and then goes on with it', async () => {
    const sketch = 'float p[8][8]; int lit; lit = ??(p, 0..1);';
    const pictures = `const random = new Random(1);
      const row = (lit) => Array.from({ length: 8 }, () => lit + random.around(2));
      examples.lights = Array.from({ length: 200 }, (_, at) => ({
        input: { p: Array.from({ length: 8 }, () => row(at % 2)) },
        output: { lit: at % 2 },
      }));`;
    const workers = async () =>
      (await execute(kernel, '%%ts\nprocess.report.getReport().workers.length')).result;
    await execute(kernel, `%%hncp light\n${sketch}`);
    await execute(kernel, `%%ts\n${pictures}`);
    const before = await workers();
    const code = '%train light --data lights --budget 2';
    let interrupt: Promise<void> | undefined;
    const { reply } = await execute(kernel, code, {}, ({ data }) => {
      // It keeps a snapshot every few percent.
      if (parseInt(data?.['text/plain']) >= 10) interrupt ??= kernel.interrupt();
    });
    await interrupt;
    expect(reply).toMatchObject({ status: 'error', ename: 'Interrupted' });
    await until(async () => (await workers()) === before);
    const { stdout, stderr } = await execute(kernel, code);
    expect(stderr).toMatch(/went on from [1-9][\d.]*% of a training that was stopped/);
    expect(stdout).toContain(': approximate');
  });

  test.each(['%check hard --budget 1000', '%%ts\ncheck(sketches.hard, { budget: 1000 })'])(
    'interrupts z3, which then answers the next question: %j',
    async (code) => {
      const claiming = (name: string, claim: string) =>
        execute(kernel, `%%hncp ${name}\nproperty sums(int a, int b) { assert(${claim}); }`);
      await claiming('easy', '(a | b) + (a & b) == a + b');
      await claiming('hard', '((a | b) + (a & b)) * a == (a + b) * a');
      const checking = execute(kernel, code);
      await sleep(1000);
      await kernel.interrupt();
      expect((await checking).reply).toMatchObject({ status: 'error', ename: 'Interrupted' });
      expect((await execute(kernel, '%check easy --json')).stdout).toContain('"by":"solver"');
    },
  );

  describeWith('coqc', 'with Coq', () => {
    test('an interrupt ends a proof, and removes its folder', async () => {
      const told = join(server.root, 'folder.out');
      const endless = 'Goal True. do 1000000 do 1000000 idtac.';
      await execute(kernel, '%%hncp plain\nint x;');
      await execute(kernel, `%%coq slow\nRedirect "${server.root}/folder" Pwd. ${endless}`);
      const proving = execute(kernel, '%prove plain --theorem slow');
      await until(() => existsSync(told) && readFileSync(told, 'utf8').endsWith('\n'));
      const folder = readFileSync(told, 'utf8').trim();
      expect(existsSync(folder)).toBe(true);
      await kernel.interrupt();
      expect((await proving).reply).toMatchObject({ status: 'error', ename: 'Interrupted' });
      await until(() => !existsSync(folder));
    });
  });

  test('stops queued cells after an error', async () => {
    const cells = ['int ran = 0;', '1 / ran', 'ran = 1;'].map((code) => execute(kernel, code));
    const statuses = (await Promise.all(cells)).map(({ reply }) => reply.status);
    expect(statuses).toEqual(['ok', 'error', 'aborted']);
    expect((await execute(kernel, 'ran')).result).toBe('0');
  });

  test('prints the start and the end of 200,000 lines, in few messages', async () => {
    const { stdout, outputs } = await execute(kernel, 'for (int n = 0; n < 200000; n++) print(n);');
    const lines = Array.from({ length: 200_000 }, (_, n) => `${n}\n`);
    expect(stdout === [...lines.slice(0, 5000), ...lines.slice(-100)].join('')).toBe(true);
    expect(outputs.length).toBeLessThan(200);
  });

  test('completes and inspects after an emoji and Korean text', async () => {
    await execute(kernel, 'int total = 5;');
    const code = '/* 😀 합계 𨭎 */ total + 1';
    expect((await kernel.requestComplete({ code, cursor_pos: 16 })).content).toMatchObject({
      matches: ['total'],
      cursor_start: 13,
      cursor_end: 16,
      metadata: { _jupyter_types_experimental: [{ text: 'total', type: 'variable', start: 13 }] },
    });
    const help = await kernel.requestInspect({ code, cursor_pos: 13, detail_level: 0 });
    expect(help.content).toMatchObject({ data: { 'text/plain': 'int total = 5' } });
  });

  test("completes a path from the notebook's folder", async () => {
    const { content } = await kernel.requestComplete({ code: '%eval --data tri', cursor_pos: 16 });
    expect(content).toMatchObject({ matches: ['triples.csv'] });
  });

  test.each([
    '#define K 2\nconst int k = K; int f() { return k; }\nf()',
    '%%ts\nimport { sep } from "node:path"; class C {} const k = 2; function f() { return k }\nf()',
  ])('runs %j twice', async (code) => {
    expect((await execute(kernel, code)).result).toBe('2');
    expect((await execute(kernel, code)).result).toBe('2');
  });

  test("imports from the notebook's folder, without a warning", async () => {
    const code =
      '%%ts\nimport { half } from "./half.mjs";\nhalf((await import("./half.mjs")).half(8))';
    expect(await execute(kernel, code)).toMatchObject({ result: '2', stderr: '' });
  });

  test.each([
    ['process.exit(1)', 'a cell cannot end the process'],
    ['Promise.reject(new Error("stray")); 1', 'Error: stray'],
    ['setTimeout(() => null.x); await new Promise(() => {})', 'TypeError'],
  ])('outlives %s, and points at it', async (code, message) => {
    const { reply } = await execute(kernel, `%%ts\nconst alive = true;\n${code}`);
    expect(reply).toMatchObject({
      traceback: expect.arrayContaining([expect.stringContaining(`:3:1: error: ${message}`)]),
    });
    expect(JSON.stringify(reply)).not.toMatch(/\.js|node:/);
    expect((await execute(kernel, '%%ts\nalive')).result).toBe('true');
  });

  test.each([
    `execSync(script, { stdio: 'inherit' })`,
    `execFileSync('sh', words, { stdio: [0, 1, 2], encoding: 'hex' })`,
    `spawnSync('sh', words, { stdio: ['ignore', process.stdout, process.stderr] }).stdout`,
    `spawnSync(script, { stdio: 'inherit', shell: true }).stdout`,
    `await ended(spawn('sh', words, { stdio: 'inherit' }), 'exit')`,
    `await ended(spawn('sh', words, { stdio: ['pipe', 'inherit', 2] }), 'close')`,
    `await ended(fork('speak.mjs'), 'close')`,
  ])('shows what the child of %s writes', async (call) => {
    expect(await execute(kernel, `${WITH_CHILDREN}\n${call}`)).toMatchObject({
      stdout: 'né\n',
      stderr: 'oh\n',
      result: 'null',
    });
  });

  test('starts many children without a warning', async () => {
    const loop = `for (let i = 0; i < 5; i++) await ended(spawn('true', { stdio: 'inherit' }), 'close')`;
    expect((await execute(kernel, `${WITH_CHILDREN}\n${loop}`)).outputs).toEqual([]);
  });

  test('leaves a child the pipes and the failures that its caller asked for', async () => {
    const run = (code: string) => execute(kernel, `${WITH_CHILDREN}\n${code}`);
    expect(
      await run(`execSync(script, { stdio: [0, 'pipe', 1], encoding: 'utf8' })`),
    ).toMatchObject({
      stdout: 'oh\n',
      result: "'né\\n'",
    });
    const caught = (call: string) =>
      run(`let e; try { ${call} } catch (x) { e = x }\ne.code ?? e.status`);
    expect(await caught(`execSync('echo a; exit 3', { stdio: 'inherit' })`)).toMatchObject({
      stdout: 'a\n',
      result: '3',
    });
    expect((await caught(`execFileSync('./absent', { stdio: 'inherit' })`)).result).toBe(
      "'ENOENT'",
    );
    const absent = `await ended(spawn('./absent', { stdio: 'inherit' }), 'close')`;
    expect((await caught(absent)).result).toBe("'ENOENT'");
  });

  test('interrupts a child that prints for ever, and ends it', async () => {
    const code = `${WITH_CHILDREN}
      const child = spawn('yes', { stdio: 'inherit' }), end = once(child, 'exit'); await end`;
    let interrupt: Promise<void> | undefined;
    const { reply } = await execute(kernel, code, {}, () => (interrupt ??= kernel.interrupt()));
    await interrupt;
    expect(reply).toMatchObject({ status: 'error', ename: 'Interrupted' });
    expect(await execute(kernel, '%%ts\nawait end; child.killed')).toMatchObject({
      stdout: '',
      result: 'true',
    });
  });

  test("shows nothing of a TypeScript cell's timer under a later cell", async () => {
    await execute(
      kernel,
      '%%ts\nconst timer = setInterval(() => { console.log(1); display(2) }, 1)',
    );
    const next = '%%ts\nawait new Promise((wake) => setTimeout(wake, 30)); clearInterval(timer)';
    expect((await execute(kernel, next)).outputs).toEqual([]);
  });

  test("starts in the server's root folder when it has no notebook", async () => {
    const other = await server.startKernel('hncp');
    const { stdout } = await execute(other, '%%ts\nconsole.log(process.cwd())');
    expect(stdout.trim()).toBe(realpathSync(server.root));
  });
});
