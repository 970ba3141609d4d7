import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { scratchFolder } from '../../test/support/folders.ts';
import { describeWith } from '../../test/support/programs.ts';
import { PACKAGE_FOLDER } from '../system/package.ts';

const MODULE = pathToFileURL(join(PACKAGE_FOLDER, 'dist/kernel/dvm/tensorflow.js'));

// The gradient of |Aw|² is 2AᵀAw, and here Aw = (3, 7).
const GRADIENT = [2 * (1 * 3 + 3 * 7), 2 * (2 * 3 + 4 * 7)];
const SCRIPT = `
  import { loadTensorFlow } from '${MODULE}';
  try {
    const { tf, backend } = await loadTensorFlow();
    const loss = (w) => tf.matMul([[1, 2], [3, 4]], w).square().sum();
    const gradient = [...tf.grad(loss)(tf.ones([2, 1])).dataSync()];
    console.log(JSON.stringify({ backend, engine: tf.getBackend(), gradient }));
  } catch ({ name, message }) {
    console.log(JSON.stringify({ name, message }));
  }`;

/** What the script printed. Anything else on either stream fails the test. */
function differentiate(variables: NodeJS.ProcessEnv, flags: string[] = []) {
  const env = { ...process.env, HNCP_BACKEND: '', ...variables };
  const words = [...flags, '--input-type=module', '--eval', SCRIPT];
  const { status, stdout, stderr } = spawnSync(process.execPath, words, { env, encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout);
}

/** Node's flags for a machine on which the native library cannot load. */
function withoutAddons() {
  const refuse = `process.dlopen = () => { throw new Error('no addons here\\nand more'); };`;
  return ['--require', join(scratchFolder({ 'refuse.cjs': refuse }), 'refuse.cjs')];
}

test('falls back to wasm, silently, where the native backend does not load', () => {
  expect(differentiate({}, withoutAddons())).toEqual({
    backend: 'wasm',
    engine: 'wasm',
    gradient: GRADIENT,
  });
});

test('does not fall back from a backend that was insisted on', () => {
  expect(differentiate({ HNCP_BACKEND: 'tfjs-node' }, withoutAddons())).toEqual({
    name: 'HncpError',
    message: expect.stringMatching(/^TensorFlow.js does not start on HNCP_BACKEND=tfjs-node: .+$/),
  });
});

test('names the backends when asked for another', () => {
  expect(differentiate({ HNCP_BACKEND: 'cuda' })).toEqual({
    name: 'HncpError',
    message: 'TensorFlow.js does not start on HNCP_BACKEND=cuda: it takes tfjs-node or wasm',
  });
});

describeWith('tfjs-node', 'where the native backend is built', () => {
  // Only the build against conda-forge's libtensorflow has, and needs, a C++ library of its own.
  const library = join(
    PACKAGE_FOLDER,
    'node_modules/@tensorflow/tfjs-node/deps/lib/libstdc++.so.6',
  );
  const preload = existsSync(library) ? { LD_PRELOAD: library } : {};

  test('it is preferred', () => {
    expect(differentiate(preload)).toEqual({
      backend: 'tfjs-node',
      engine: 'tensorflow',
      gradient: GRADIENT,
    });
  });

  test('wasm can still be insisted on', () => {
    expect(differentiate({ ...preload, HNCP_BACKEND: 'wasm' })).toMatchObject({
      engine: 'wasm',
      gradient: GRADIENT,
    });
  });
});
