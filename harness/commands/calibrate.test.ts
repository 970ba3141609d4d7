import { expect, test } from '@jest/globals';
import { harness } from '../../test/support/command.ts';
import { tally } from '../calibration/tally.ts';

test('sorting is settled from its usual examples, and not from two', () => {
  const { status, stdout } = harness('calibrate --task sort --seeds 1 --json'.split(' '));
  const { trials } = JSON.parse(stdout);
  expect(trials.map(({ examples }) => examples)).toEqual([2, 4, 8, 16, 32, 64, 128, 256, 272]);
  expect([trials[0].verdict, trials.at(-1), status]).toMatchObject([
    'open',
    { verdict: 'settled', accuracy: 1 },
    0,
  ]);
});

test.each([
  ['a settled model that is wrong', { verdict: 'settled', accuracy: 0.97 }],
  ['a right model that is never settled', { verdict: 'open', accuracy: 1 }],
])('%s fails the calibration', (_, trial) => {
  const good = { verdict: 'settled', accuracy: 1, isUsual: true };
  expect(tally([good]).isCalibrated).toBe(true);
  expect(tally([good, { ...good, ...trial }]).isCalibrated).toBe(false);
});
