import { describe, expect, test } from '@jest/globals';
import { Binder } from '../../dvm/binding.ts';
import { TableEngine } from '../../dvm/exact/table-engine.ts';
import { chooserOf } from '../../dvm/model/policy.ts';
import { evaluate, parse, Random, train } from '../../index.ts';
import { Problem } from '../problem.ts';
import { annealTables } from './anneal.ts';
import { Chain } from './chain.ts';
import { Moves } from './moves.ts';
import { isListing, isProgram, tableShapes } from './programs.ts';

const listOf = (length, item) => Array.from({ length }, (_, at) => item(at));

/** Five lines for an accumulator. Line 0 halts. */
const MACHINE = `int data[1], total, halted;
  int line = 1, at;
  for (int step = 0; step < 4 * len(data) && line != 0; step++) {
    int op = ??(line, 0..4), yes = ??(line, 0..5), no = ??(line, 0..5);
    if (op == 1) total += data[at];
    if (op == 2) total -= data[at];
    if (op == 3) at = (at + 1) % len(data);
    if (op == 4) total *= 2;
    line = data[at] ? yes : no;
  }
  halted = line == 0;`;

/** Horner's rule in base 2, over the numbers before the first zero. */
function horner(random, length) {
  const numbers = listOf(1 + random.below(length - 1), () => 1 + random.below(9));
  const total = numbers.reduce((sum, value) => 2 * sum + value);
  return {
    input: { data: listOf(length, (at) => numbers[at] ?? 0) },
    output: { total, halted: 1 },
  };
}

const LOOKUP = 'int x, y; y = ??(x, 0..3);';

function problemOf(sketch, examples, checkpoint = () => undefined) {
  const { executable } = parse(sketch);
  const binder = new Binder(executable);
  const bound = binder.bindAll(examples);
  return new Problem({ executable }, binder, bound, new Random(1), Infinity, checkpoint);
}

function hornerExamples(count, length, seed = 1) {
  const random = new Random(seed);
  return listOf(count, () => horner(random, length));
}

function missesOf(problem, tables) {
  const choosers = tables.map((table, at) => chooserOf(problem.executable.decisions[at], table));
  const policy = (decision, observed) => choosers[decision](observed);
  return problem.examples.filter((example) => !problem.explains(example, policy)).length;
}

test('a sketch is a program where any example can reach any row, and not where holes see the data', () => {
  expect(isProgram(problemOf(MACHINE, hornerExamples(16, 5)))).toBe(true);
  const pairs = listOf(8, (x) => ({ input: { x }, output: { y: x % 4 } }));
  expect(isProgram(problemOf(LOOKUP, pairs))).toBe(false);
});

test('constants beside a table do not make it a listing', () => {
  const sketch = `int total, a = ??(0..9), b = ??(0..9), c = ??(0..9), data[1], halted;
    for (int line = 0; line < len(data); line++) total += ??(line, 0..3);`;
  const examples = hornerExamples(16, 5);
  expect(isListing(problemOf(MACHINE, examples))).toBe(true);
  const problem = problemOf(sketch, examples);
  expect([isProgram(problem), isListing(problem)]).toEqual([true, false]);
});

test('after any moves, a chain knows what a fresh one finds by running every example', () => {
  const problem = problemOf(MACHINE, hornerExamples(70, 5));
  const random = new Random(1);
  const { executable, examples, outcomes } = problem;
  const engine = new TableEngine(executable, tableShapes(problem), examples, () => 1, problem);
  const options = { examples: [...examples.keys()], turnLimit: 100, rowPrice: 1 / 64 };
  const [chain, moves] = [new Chain(engine, problem, options), new Moves(engine, outcomes, random)];
  const stateOf = ({ energy, misses, wrongFirst, reads, liveRows, turns }: Chain) => {
    const wrong = wrongFirst.slice(0, misses).sort().join();
    return { energy, wrong, reads: reads.join(' '), liveRows, turns };
  };
  const energies = new Set();
  for (let count = 0; count < 400; count++) {
    const [example, bound, before] = [random.below(examples.length), count % 40, chain.energy];
    moves.inProgram(chain, example);
    chain.decide(bound, example);
    expect(chain.energy).toBeLessThanOrEqual(before + bound);
    expect(stateOf(chain)).toEqual(stateOf(new Chain(engine, problem, options)));
    energies.add(chain.energy);
  }
  expect(energies.size).toBeGreaterThan(5);
});

test('among wrong examples it finds the table that most agree with', () => {
  const votes = listOf(250, (at) => ({
    input: { x: at % 50 },
    output: { y: ((at % 50) + (at < 50 ? 1 : 0)) % 4 },
  }));
  const problem = problemOf(LOOKUP, votes);
  let fewest = Infinity;
  for (const tables of annealTables(problem, new Random(1))) {
    if (tables) fewest = Math.min(fewest, missesOf(problem, tables));
    if (problem.work > 5e7) break;
  }
  expect(fewest).toBe(50);
});

test('a checkpoint stops it while it runs compiled', () => {
  const impossible = hornerExamples(16, 5).map(({ input }) => ({ input, output: { halted: 2 } }));
  const problem = problemOf(MACHINE, impossible, () => {
    if (problem.work > 5e7) throw new Error('stop');
  });
  expect(() => [...annealTables(problem, new Random(1))]).toThrow('stop');
  expect(problem.work).toBeLessThan(5.5e7);
});

describe('the default learner', () => {
  const program = parse(MACHINE);

  test.each([16, 500])('learns a loop from %s short examples, early in its budget', (count) => {
    let spent = 0;
    const onProgress = (progress) => (spent = progress.spent);
    const { model, verdict } = train(program, hornerExamples(count, 5), { onProgress });
    expect(['settled', 'open']).toContain(verdict);
    expect(spent).toBeLessThan(0.15);
    expect(evaluate(program, hornerExamples(50, 16, 2), { model }).accuracy).toBe(1);
  });

  test('does not call a program settled if the examples fit another', () => {
    const single = listOf(9, (at) => ({
      input: { data: [at + 1, 0, 0] },
      output: { total: at + 1, halted: 1 },
    }));
    const { explained, verdict } = train(program, single);
    expect([explained, verdict]).toEqual([9, 'open']);
  });
});
