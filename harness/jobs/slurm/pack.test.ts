import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { job } from '../../../test/support/jobs.ts';
import { pack } from './pack.ts';

const ordersOf = (seconds: number[]) =>
  seconds.map((expectedSeconds) => ({ job: job('hncp', 1), codeHash: '', expectedSeconds }));

test('each order is in one task, and no task is empty or beyond the limit', () => {
  const times = fc.array(fc.double({ min: 0, max: 100, noNaN: true }), { minLength: 1 });
  fc.assert(
    fc.property(times, fc.integer({ min: 1, max: 12 }), (seconds, most) => {
      const tasks = pack(ordersOf(seconds), most);
      expect(tasks.flat().sort((left, right) => left - right)).toEqual([...seconds.keys()]);
      expect(tasks).not.toContainEqual([]);
      expect(tasks.length).toBeLessThanOrEqual(most);
    }),
  );
});

test('long jobs get a task each, and short ones share', () => {
  expect(pack(ordersOf([600, 600, 1, 1, 1]), 1000)).toEqual([[0], [1], [2, 3, 4]]);
});
