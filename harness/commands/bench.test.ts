import { expect, test } from '@jest/globals';
import { harness } from '../../test/support/command.ts';
import { describeWith } from '../../test/support/programs.ts';
import { printResults, resultOf } from '../benchmarks/benchmark.ts';
import { beside, LIMIT, type Solver } from '../benchmarks/solvers/contest.ts';
import { CVC5 } from '../benchmarks/solvers/cvc5.ts';
import { Z3 } from '../benchmarks/solvers/z3.ts';
import { SUITES } from '../tasks/suites/suites.ts';
import type { Task } from '../tasks/task.ts';

const resultFor = (ours: number, floor?: number) =>
  resultOf({
    name: 'sum',
    peerName: 'C',
    unit: 'ms',
    target: 0.5,
    goal: 0.1,
    measure: () => ({ ours, peer: 8, floor }),
  });

test.each([
  [0.8, undefined, 'goal met'],
  [4, undefined, 'met'],
  [6, undefined, 'missed'],
  [6, 4, 'missed'],
  [6, 5, 'floor too high'],
])('%d ms against 8, with the floor %s: %s', async (ours, floor, verdict) => {
  expect(await resultFor(ours, floor)).toMatchObject({ ratio: ours / 8, verdict });
});

test('results are printed as a table', async () => {
  expect(printResults([await resultFor(1.2345, 1)]).split('\n')).toEqual([
    'benchmark  ours     peer      floor  ratio  target  goal  verdict',
    'sum        1.23 ms  8 ms (C)  1 ms   0.15   0.5     1/10  met',
    '',
  ]);
});

test('a name that matches no benchmark is refused', () => {
  const { status, stderr } = harness(['bench', '--only', 'start,nothing']);
  expect(stderr).toMatch(/no benchmark has 'nothing'[^]*kernel/);
  expect(status).toBe(2);
});

for (const [solver, suite, name] of [
  [Z3, 'machines', 'turing-prepend'],
  [CVC5, 'functions', 'lowest-bit-off'],
] as const) {
  describeWith(solver.name as 'z3' | 'cvc5', `beside ${solver.name}`, () => {
    const task = SUITES[suite].find((each) => each.name === name)!;

    test('both solve an easy task, and the totals say so', async () => {
      const [one, total, missed] = await Promise.all(beside(solver, [task]).map(resultOf));
      expect(Math.max(one.ours, one.peer)).toBeLessThan(LIMIT);
      expect(total).toMatchObject({ ours: one.ours, peer: one.peer });
      expect(missed).toMatchObject({ ours: 0, peer: 1, verdict: 'met' });
    });

    test('an answer that misses held-out examples is a failure, for either', async () => {
      const other = SUITES[suite][SUITES[suite].indexOf(task) === 0 ? 1 : 0];
      const example: Task['example'] = (random, length, purpose) =>
        (purpose === 'train' ? task : other).example(random, length, purpose);
      const first: Solver = {
        ...solver,
        attempts: (...given) => solver.attempts(...given).slice(0, 1),
      };
      const [one] = beside(first, [{ ...task, example }]);
      expect(await one.measure()).toEqual({ ours: LIMIT, peer: LIMIT });
    });
  });
}

describeWith('jupyter', 'harness bench', () => {
  test('measures only what is asked for, beside its peer and its floor', () => {
    const { stdout } = harness(['bench', '--only', 'round-trip', '--json']);
    const [ours, peer, floor] = Array(3).fill(expect.any(Number));
    expect(JSON.parse(stdout).benchmarks).toMatchObject([
      { name: 'kernel-round-trip', peerName: 'ipykernel', ours, peer, floor },
    ]);
  });
});
