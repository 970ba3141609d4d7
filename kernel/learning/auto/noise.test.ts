import { expect, test } from '@jest/globals';
import { corrupted, learnNoisy, overlapping } from '../../../test/support/noisy.ts';
import { parse, train } from '../../index.ts';
import { Random } from '../random.ts';

test('overlapping classes give a short rule, well before the budget is spent', () => {
  let spent = 0;
  const { rules, accuracy, explained } = learnNoisy(overlapping(2, 6), 400, {
    budget: 0.3,
    onProgress: (progress) => (spent = progress.spent),
  });
  expect(rules).toEqual([expect.stringMatching(/y = a [+*] b [<>]=? \d+;$/)]);
  expect(accuracy).toBeGreaterThan(0.83);
  expect(explained).toBeLessThan(360);
  expect(spent).toBeLessThan(0.9);
});

test.each([
  [0.3, 2, (a, b) => Number(a > b), /y = (a >=? b|b <=? a);$/],
  [0.25, 10, (a, b) => (a + b) % 10, /y = \(a \+ b\) % 10;$/],
])('a rule is found under noise of %d among %d classes', (share, classes, rule, expected) => {
  const { rules } = learnNoisy(corrupted(classes, share, rule), 400, { budget: 0.15 });
  expect(rules).toEqual([expect.stringMatching(expected)]);
});

test('one wrong example does not cost a test its rule, where the hole has no range', () => {
  const random = new Random(1);
  const examples = Array.from({ length: 200 }, (_, at) => {
    const [a, b, c] = [0, 1, 2].map(() => random.below(41) - 20);
    return { input: { a, b, c }, output: { y: Number(a + b > c !== (at === 0)) } };
  });
  const program = parse('int a, b, c, y; y = ??(a, b, c);');
  const { model } = train(program, examples, { budget: 0.1, findsCauses: false });
  expect(model.fillings[0].kind).toBe('rule');
  expect(model.explained).toBe(199);
});

test.each([2, 10])('random outputs of %d classes are learned as a table', (classes) => {
  const draw = (random) => [random.below(1e6), random.below(classes)];
  const task = { width: 1, decoder: `choose(0..${classes - 1})`, draw };
  const { model, explained } = learnNoisy(task, 200, { budget: 0.05 });
  expect(model.fillings[0].kind).toBe('table');
  expect(explained).toBe(200);
});

test('entries that break a rule every time are a table, and not noise', () => {
  const breaksRule = (a) => ((a * a * a + 7 * a) % 101) % 4 === 0;
  const draw = (random) => {
    const a = random.below(100);
    return [a, (a + (breaksRule(a) ? 1 + (((a * a) % 97) % 9) : 0)) % 10];
  };
  const task = { width: 1, decoder: 'choose(0..9)', draw };
  expect(learnNoisy(task, 1500, { budget: 0.05 }).accuracy).toBe(1);
});
