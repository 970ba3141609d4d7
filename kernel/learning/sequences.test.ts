import { expect, test } from '@jest/globals';
import { parse } from '../language/parse.ts';
import { Sequences } from './sequences.ts';

test('each sequence comes once, and one that runs out of turns has no globals', () => {
  const program = parse(`int count;
    for (int go = 1; go; count++) <% go = observe(count); decoder(choose(0, 1)) %>;`);
  const all = [...new Sequences(program, { count: 10 }, { turnLimit: 3 }).all()];
  const finished = all.filter(({ globals }) => globals);
  expect(finished.map(({ choices }) => choices.map(({ outcome }) => outcome).join(''))).toEqual([
    '0',
    '10',
    '110',
  ]);
  expect(finished.map(({ globals }) => globals.count)).toEqual([11, 12, 13]);
  expect(all.length).toBeGreaterThan(finished.length);
});
