import { expect, test } from '@jest/globals';
import { jobResult } from '../../test/support/results.ts';
import { judge } from './claims.ts';
import { figure8 } from './figure-8.ts';

const reaches32 = jobResult({ 48: 1, 64: 1, 96: 0 });
const reaches24 = jobResult({ 48: 1, 64: 0, 96: 0 });

test.each([
  ['reproduced', 2, [reaches32, reaches32]],
  ['inconclusive', 1, [reaches32, reaches24]],
  ['not reproduced', 0, [reaches24, reaches24]],
])('a claim is %s when %i of 2 seeds pass', (verdict, passed, results) => {
  expect(judge(figure8.claims, results)).toMatchObject([{ verdict, passed, seeds: 2 }]);
});

test('a claim is not judged on other methods or tasks', () => {
  const others = [
    { ...reaches32, method: 'other' },
    { ...reaches32, task: 'other' },
  ];
  expect(judge(figure8.claims, others)).toEqual([]);
});
