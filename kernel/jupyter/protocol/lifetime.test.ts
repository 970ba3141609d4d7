// Windows is imitated: the process is told that it runs there, and is given a handle as Jupyter would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';

const MODULE = new URL('../../../dist/kernel/jupyter/protocol/lifetime.js', import.meta.url);

/** It reports every process that it asks after, and ends its parent after the first few. */
const KERNEL = `
  Object.defineProperty(process, 'platform', { value: 'win32' });
  const { ppid, kill } = process, asked = [];
  Object.defineProperty(process, 'ppid', { value: ppid });
  process.kill = (id, signal) => {
    if (asked.push(id) === 2) kill(ppid, 'SIGKILL');
    return kill(id, signal);
  };
  const { whenUnwanted, windDown } = await import('${MODULE.href}');
  const patience = setTimeout(() => console.log('"outlived its parent"'), 20_000);
  whenUnwanted(() => {
    windDown();
    console.log(JSON.stringify([...new Set(asked)]));
    clearTimeout(patience);
  });`;

test('on Windows the kernel watches its parent, and takes the handle for no process', async () => {
  const words = ['-c', '"$0" --input-type=module -e "$1"; true', process.execPath, KERNEL];
  // The handle happens to be the id of a process that lives on.
  const env = { JPY_PARENT_PID: String(process.pid) };
  const parent = spawn('/bin/sh', words, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const [report] = await Promise.all([text(parent.stdout), once(parent, 'exit')]);
  expect(JSON.parse(report)).toEqual([parent.pid]);
});
