import { expect, test } from '@jest/globals';
import { parse, Sequences } from '../../../kernel/index.ts';
import { sumOverChoices } from './sum-over-choices.ts';

test('it gives the loss and the derivatives that were worked out on paper', () => {
  // With p, q and r for 0, 1 and 2: a 2 faults, so the total is 1 with probability 2pq.
  const program = parse(`int total, unspecified[2];
    for (int i = 0, x; i < 2; i++) {
      <% x = observe(); decoder(choose(0..2)) %>;
      total += x;
      unspecified[x]++;
    }`);
  const sequences = [...new Sequences(program, {}).all()];
  const output = { total: 1, unspecified: [null, null] };
  const { value, slopes } = sumOverChoices(sequences, output, () => [0.5, 0.125, 0.375]);
  expect(value).toBe(-Math.log(0.125));
  expect(Object.fromEntries(slopes)).toEqual({
    'outcome 0 of decision 0 at ()': -2,
    'outcome 1 of decision 0 at ()': -8,
  });
});
