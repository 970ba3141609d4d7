import { expect, test } from '@jest/globals';
import { harness } from '../../test/support/command.ts';
import { parity } from '../tasks/parity.ts';
import { sketchOf } from '../tasks/task.ts';
import { isTrue } from './judge.ts';
import { mistakesIn } from './plant.ts';

test('every mistake of the three kinds is planted', () => {
  const text =
    'int a[3], x;\nfor (int i = 0; i < 3; i++) <% x = observe(x, a[i]); decoder(id(0..5)) %>;';
  expect(
    mistakesIn({ name: 'sketch', text }).map(({ description }) => description.split('→ ')[1]),
  ).toEqual([
    'for (int i = -1; i < 3; i++)',
    'for (int i = 1; i < 3; i++)',
    'for (int i = 0; i < 2; i++)',
    'for (int i = 0; i < 4; i++)',
    'a[i]',
    'x',
    '1..5',
    '0..4',
  ]);
});

test.each([
  ['i = 0', true],
  ['i = 1 - 1', true],
  ['i = -2', false],
  [undefined, false],
])('for a loop that starts at -1, the edit %s is judged %s', (text, expected) => {
  const [mistake] = mistakesIn(sketchOf(parity));
  const start = mistake.mutant.text.indexOf('i = -1');
  const span = { source: mistake.mutant, start, end: start + 'i = -1'.length };
  const edit = text === undefined ? undefined : { span, text };
  expect(isTrue({ kind: 'fault', message: '', span, edit }, mistake, parity, 1)).toBe(expected);
});

test('the command reports the mistakes of one task', () => {
  const { stdout, status } = harness(['mistakes', '--task', 'parity', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ planted: 2, failed: 2, named: 2, holds: true });
  expect(status).toBe(0);
});
