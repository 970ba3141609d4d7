import { expect, test } from '@jest/globals';
import { hncp } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';

const folder = scratchFolder({
  'warm.hncp': 'float t; int warm; warm = ??(t, 0..1);',
  'stopped.json.hncp-unfinished': '',
});

test.each([
  ['stopped.json', true],
  ['other.json', false],
])('the missing model %s is put down to a stopped training: %s', (model, wasStopped) => {
  const { status, stderr } = hncp(['run', 'warm.hncp', '--model', model], folder);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`${model}: no such file`)]);
  expect(stderr.includes('the same train command goes on')).toBe(wasStopped);
});
