import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Binder } from '../../dvm/binding.ts';
import { chooserOf } from '../../dvm/model/policy.ts';
import { parse } from '../../language/parse.ts';
import { Problem } from '../problem.ts';
import { Random } from '../random.ts';
import { solveTables } from './backtrack.ts';

const { executable } = parse(`int word[1], accepted;
  { int s;
    for (int i = 0; i < len(word); i++) <% s = observe(s, word[i]); decoder(choose(0..2)) %>;
    <% accepted = observe(s); decoder(choose(0, 1)) %>; }`);

/** The oracle: goes through every machine of three states. */
function isPossible(words) {
  for (let code = 0; code < 3 ** 6; code++) {
    const step = (state, symbol) => Math.floor(code / 3 ** (2 * state + symbol)) % 3;
    const verdicts = new Set(words.map(([word, accepted]) => `${word.reduce(step, 0)}${accepted}`));
    if ([0, 1, 2].every((state) => !verdicts.has(`${state}0`) || !verdicts.has(`${state}1`))) {
      return true;
    }
  }
  return false;
}

test('the solver finds tables if there are any, and otherwise says that there are none', () => {
  const word = fc.array(fc.nat(1), { maxLength: 5 });
  const words = fc.uniqueArray(fc.tuple(word, fc.nat(1)), {
    minLength: 6,
    maxLength: 14,
    selector: ([symbols]) => symbols.join(),
  });
  const seen = new Set();
  fc.assert(
    fc.property(words, fc.integer(), (labelled, seed) => {
      const binder = new Binder(executable);
      const examples = binder.bindAll(
        labelled.map(([symbols, accepted]) => ({ input: { word: symbols }, output: { accepted } })),
      );
      const problem = new Problem(
        { executable },
        binder,
        examples,
        new Random(seed),
        Infinity,
        () => undefined,
      );
      let tables;
      for (tables of solveTables(problem, new Random(seed))) if (tables) break;

      seen.add(tables !== undefined);
      expect(tables !== undefined).toBe(isPossible(labelled));
      if (!tables) return;
      const choosers = tables.map((table, decision) =>
        chooserOf(executable.decisions[decision], table),
      );
      for (const example of examples) {
        expect(
          problem.explains(example, (decision, observed) => choosers[decision](observed)),
        ).toBe(true);
      }
    }),
  );
  expect(seen.size).toBe(2);
});
