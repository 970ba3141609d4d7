// TensorFlow.js, on its native backend where that loads and on WebAssembly otherwise. It takes most
// of a second to load, so nothing imports it but this.
import type * as TensorFlow from '@tensorflow/tfjs';
import { fail } from '../diagnostics/diagnostics.ts';

export type Tf = typeof TensorFlow;

const STARTERS = {
  async 'tfjs-node'(): Promise<string> {
    // Jobs take one core each, and a sum split among threads is rounded differently from run to run.
    process.env.TF_NUM_INTEROP_THREADS ??= '1';
    process.env.TF_NUM_INTRAOP_THREADS ??= '1';
    process.env.TF_CPP_MIN_LOG_LEVEL ??= '3';
    // It calls two functions that Node 23 removed.
    // eslint-disable-next-line no-restricted-properties
    const util: object = process.getBuiltinModule('node:util');
    Object.assign(util, {
      isNullOrUndefined: (value: unknown) => value === null || value === undefined,
      isArray: Array.isArray,
    });
    // The package is optional, so its name is kept from the type checker.
    const name = '@tensorflow/tfjs-node';
    await import(name);
    return 'tensorflow';
  },
  async wasm(): Promise<string> {
    await import('@tensorflow/tfjs-backend-wasm');
    return 'wasm';
  },
};

export type Backend = keyof typeof STARTERS;

export interface LoadedTensorFlow {
  readonly tf: Tf;
  readonly backend: Backend;
}

/** Best first. */
export const BACKENDS = Object.keys(STARTERS) as Backend[];

async function start(): Promise<LoadedTensorFlow> {
  const asked = process.env.HNCP_BACKEND;
  const allowed = BACKENDS.filter((backend) => !asked || backend === asked);
  let problem = `it takes ${BACKENDS.join(' or ')}`;
  const tf = await import('@tensorflow/tfjs');
  // This silences the advice to install the native backend.
  tf.enableProdMode();
  for (const backend of allowed) {
    try {
      if (await tf.setBackend(await STARTERS[backend]())) return { tf, backend };
    } catch (error) {
      problem = (error as Error).message.split('\n')[0];
    }
  }
  const wanted = asked ? ` on HNCP_BACKEND=${asked}` : '';
  return fail(undefined, `TensorFlow.js does not start${wanted}: ${problem}`);
}

let loading: Promise<LoadedTensorFlow> | undefined;

/** The environment variable `HNCP_BACKEND` insists on one backend. */
export function loadTensorFlow(): Promise<LoadedTensorFlow> {
  return (loading ??= start());
}
