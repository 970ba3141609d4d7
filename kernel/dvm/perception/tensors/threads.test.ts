import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { scratchFolder } from '../../../../test/support/folders.ts';
import { PACKAGE_FOLDER } from '../../../system/package.ts';

const MODULE = pathToFileURL(
  join(PACKAGE_FOLDER, 'dist/kernel/dvm/perception/tensors/networks.js'),
);

/** It never closes its networks. */
const SCRIPT = `
  import { createRequire } from 'node:module';
  import { Networks } from '${MODULE}';
  const networks = new Networks([{
    encoders: [{ extent: [1, 1, 1], centres: [0], scales: [1], stages: [] }],
    uses: [0],
    head: [{ kind: 'linear', weights: [2, 3], bias: [0, 1] }],
    outcomes: [0, 1],
  }]);
  try {
    const scores = [...networks.scores(0, [{ data: [{ address: 0, numbers: [3] }], observed: [0] }])];
    const loaded = Object.keys(createRequire(import.meta.url).cache);
    console.log(JSON.stringify({ scores, loaded: loaded.filter((path) => /tensorflow/.test(path)) }));
  } catch ({ name, message }) {
    console.log(JSON.stringify({ name, message }));
  }`;

const FILES = {
  'ask.mjs': SCRIPT,
  'in-thread.mjs': `
    import { Worker } from 'node:worker_threads';
    new Worker(new URL('ask.mjs', import.meta.url));`,
  'die.cjs': `
    if (require('node:worker_threads').workerData?.shard === 1) process.exit(7);`,
};

/** What a script printed. It must end by itself, and quietly. */
function printedBy(script: keyof typeof FILES, variables: NodeJS.ProcessEnv = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [script], {
    cwd: scratchFolder(FILES),
    env: { ...process.env, ...variables },
    encoding: 'utf8',
    timeout: 120_000,
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout);
}

test.each(['ask.mjs', 'in-thread.mjs'] as const)(
  'in %s, the threads alone load TensorFlow.js, and they let the process end',
  (script) => {
    expect(printedBy(script)).toEqual({ scores: [6, 10], loaded: [] });
  },
);

test('says why TensorFlow.js does not start', () => {
  expect(printedBy('ask.mjs', { HNCP_BACKEND: 'cuda' })).toEqual({
    name: 'HncpError',
    message: expect.stringMatching(/^the networks cannot run: .* it takes tfjs-node or wasm$/),
  });
});

test('does not wait for a thread that has died', () => {
  expect(printedBy('ask.mjs', { NODE_OPTIONS: '--require ./die.cjs' })).toEqual({
    name: 'HncpError',
    message: 'the networks cannot run: a thread ended with status 7',
  });
});
