import { describe, expect, test } from '@jest/globals';
import { examplesOf, TASKS } from '../../../test/support/sketches.ts';
import { evaluate, type Example, parse, train } from '../../index.ts';
import { SoftTrainer } from '../../internal.ts';

const sort = TASKS['a bare swap and nop'];

function trained(examples: Example[], seed: number) {
  let spent = 0;
  const { model } = train(parse(sort.sketch), examples, {
    learner: 'network',
    seed,
    onProgress: (progress) => (spent = progress.spent),
  });
  return { model, spent };
}

describe.each([1, 2, 3])('with seed %i', (seed) => {
  test('examples that teach nothing new cost only their check', () => {
    const examples = examplesOf(sort, 300, 8, seed);
    const { model, spent } = trained(examples, seed);
    // Descent on whole batches takes over 3e-3 of the budget.
    expect(spent).toBeLessThan(1.5e-3);
    expect(evaluate(parse(sort.sketch), examplesOf(sort, 5, 40, 9), { model }).accuracy).toBe(1);
  });

  test('a border that the examples leave open is still settled', () => {
    const pairs = Array.from({ length: 100 }, (_, at) => [Math.floor(at / 10), at % 10]);
    const exampleOf = (a: number[]) => ({ input: { a }, output: { a: a.toSorted() } });
    const shown = pairs.filter(
      ([first, second]) => Math.abs(first - second) !== 1 || (first + second) % 4 !== 1,
    );
    const { model } = trained(shown.map(exampleOf), seed);
    expect(evaluate(parse(sort.sketch), pairs.map(exampleOf), { model }).accuracy).toBe(1);
  });
});

test('a soft trainer starts from the loss of a coin, and descends', () => {
  const program = parse('int x, out; <% out = observe(x); decoder(choose(0, 1)) %>;');
  const examples = [0, 1, 2, 3, 3].map((x) => ({ input: { x }, output: { out: Number(x > 1) } }));
  const trainer = new SoftTrainer(program, examples);
  const losses = Array.from({ length: 20 }, () => trainer.step());
  expect(losses[0]).toBeCloseTo(Math.LN2, 1);
  expect(losses.at(-1)).toBeLessThan(0.1);
});
