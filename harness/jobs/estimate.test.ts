import { expect, test } from '@jest/globals';
import { job } from '../../test/support/jobs.ts';
import { Estimate } from './estimate.ts';

const orders = (method: string, count: number, expectedSeconds: number) =>
  Array.from({ length: count }, (_, seed) => ({
    job: job(method, seed),
    codeHash: '',
    expectedSeconds,
  }));
const took = (seconds: number) => ({ result: [], seconds, codeHash: '', dataHash: '' });

test("the prior is shared among the cores, and corrected by each method's finished jobs", () => {
  const slow = orders('npi', 5, 60);
  const quick = orders('hncp', 5, 60);
  const estimate = new Estimate([...slow, ...quick], 12);
  expect(estimate.progress(0).text).toBe('2 of 12 jobs, waiting to start');
  estimate.start(slow[0], 0);
  estimate.start(quick[0], 0);
  expect(estimate.progress(0).text).toBe('2 of 12 jobs, about 5 min left');
  estimate.end(quick[0], took(30));
  estimate.end(slow[0], took(180));
  // (4 × 180 + 4 × 30) / 2 seconds
  expect(estimate.progress(180)).toEqual({ fraction: 0.2, text: '4 of 12 jobs, about 7 min left' });
});

test('the longest job bounds the time left, and a failure corrects nothing', () => {
  const [long, short] = [...orders('npi', 1, 7200), ...orders('npi', 1, 60)];
  const estimate = new Estimate([long, short], 2);
  estimate.start(long, 0);
  estimate.start(short, 0);
  estimate.end(short, { failure: 'died' });
  expect(estimate.progress(360).text).toBe('1 of 2 jobs, 1 failed, about 1.9 h left');
});
