import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { scratchFolder } from '../../test/support/folders.ts';
import { job } from '../../test/support/jobs.ts';
import { Cache } from './cache.ts';

const order = { job: job('npi', 1, { steps: 9, units: 8 }), codeHash: 'code', expectedSeconds: 1 };
const measured = {
  result: [],
  seconds: 2,
  backend: 'wasm',
  codeHash: 'code',
  dataHash: '',
} as const;

const cache = new Cache(scratchFolder());
cache.prepare();
cache.write(order, measured);

test('the order of the settings and the expected time are no part of the key', () => {
  const same = { ...order, job: job('npi', 1, { units: 8, steps: 9 }), expectedSeconds: 5 };
  expect(cache.read(same, 'wasm')).toEqual(measured);
});

test.each([
  { method: 'seq2seq' },
  { task: 'add' },
  { seed: 2 },
  { settings: { steps: 10, units: 8 } },
  { trainings: [{ examples: 17, lengths: [2] }] },
  { trainings: [{ examples: 16, lengths: [3] }] },
  { tests: [] },
])('another job has another key: %j', (change) => {
  expect(cache.read({ ...order, job: { ...order.job, ...change } }, 'wasm')).toBeUndefined();
});

test('so have other code and another backend', () => {
  expect(cache.read({ ...order, codeHash: 'edited' }, 'wasm')).toBeUndefined();
  expect(cache.read(order, 'tfjs-node')).toBeUndefined();
});

test('a folder that cannot be made is named', () => {
  const file = join(scratchFolder({ taken: '' }), 'taken');
  expect(() => new Cache(file).prepare()).toThrow(`cannot keep results in ${file}`);
});
