import { expect, test } from '@jest/globals';
import { Binder } from '../../dvm/binding.ts';
import { parse, Random } from '../../index.ts';
import { Problem } from '../problem.ts';
import { bitsBeyondCopying } from './evidence.ts';

/** Of 64 bits, for eight examples with four cells each. */
function bitsLeft(change) {
  const program = parse('int cells[4]; cells[0] = ??(cells[1], 0..3);');
  const examples = Array.from({ length: 8 }, (_, at) => {
    const cells = [at % 4, at >> 2, 2, 3];
    return { input: { cells }, output: { cells: cells.map(change) } };
  });
  const binder = new Binder(program.executable);
  const bound = binder.bindAll(examples);
  const problem = new Problem(program, binder, bound, new Random(1), 1e9, () => 0);
  return bitsBeyondCopying({ problem }, 64);
}

test('cells that stay as they were given are no evidence for a model', () => {
  expect(bitsLeft((value) => value)).toBe(0);
  expect(bitsLeft((value, at) => (at === 0 ? 3 - value : value))).toBe(16);
  expect(bitsLeft((value) => 3 - value)).toBe(64);
});
