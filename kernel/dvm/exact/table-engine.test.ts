// The plain engine is the oracle here. It reads the same tables through a policy.
import { afterEach, expect, jest, test } from '@jest/globals';
import fc from 'fast-check';
import { parse } from '../../language/parse.ts';
import { Binder } from '../binding.ts';
import { ExactEngine } from './engine.ts';
import { TableEngine } from './table-engine.ts';

const TURN_LIMIT = 60;

const drawn = (fixed, ...gaps) =>
  fc.tuple(...gaps).map((all) => String.raw({ raw: fixed }, ...all));
const oneOf = (words) => fc.constantFrom(...words.split(' '));

const value = oneOf('x y g a[0] a[x&1] a[y] own[x&3] 1 2');
const place = oneOf('x y g a[x&1] a[y] own[y&3]');
const step = fc.oneof(
  drawn`${place} = ??(${value}, 0..2);`,
  drawn`${place} = ??(x, y, 0..2); ${place} = ??(x, y, 0..2);`,
  drawn`<% observe(${value}); decoder(choose(${place} += 1, nop, y = x)) %>;`,
  drawn`${place} = ${value} ${oneOf('+ - / <')} ${value};`,
  drawn`{ int wide[200]; wide[x] = y; g += wide[1]; }`,
);
const statement = fc.oneof(
  step,
  drawn`while (${value} < ${value}) { ${step} }`,
  drawn`for (int i = 0; i < 3; i++) { ${step} ${step} }`,
  drawn`if (${value} > 0) ${oneOf('y= return')} f(x - 1, ${value});`,
  drawn`if (${value} == 2) ${oneOf('assert(x) print(y)')};`,
);
const sketches = drawn`#include <assert.h>
  #define N 3
  int a[N], g;
  int f(int x, int y) { int own[4]; ${statement} ${statement} return ??(x, 0..2); }
  int main() { int x = a[1], y = 0, own[4]; ${statement} g += f(a[0], y); ${statement} return 0; }`;

const cells = fc.array(fc.nat(2), { minLength: 2, maxLength: 6 });
const examples = fc.array(
  fc.tuple(cells, fc.nat(3)).map(([a, g]) => ({ input: { a }, output: { a: a.with(0, null), g } })),
  { minLength: 1, maxLength: 2 },
);

/** Ranges are narrow, so that some rows are found directly and some by hashing. */
function shapesOf({ decisions }) {
  const widths = [...new Set(decisions.map(({ hole }) => hole.observed.length))];
  return widths.map((width) => ({
    decisions: [...decisions.keys()].filter((at) => decisions[at].hole.observed.length === width),
    ranges: Array(width).fill({ low: 0, high: 1 }),
  }));
}

/** Runs each example on several tables, and gives all that a caller can see. */
function runsOf(executable, bound, outcomes, check?) {
  let [count, work] = [0, 0];
  const next = () => outcomes[count++ % outcomes.length];
  const meter = { spend: (more) => (work += more), checkpoint: () => undefined };
  const engine = new TableEngine(executable, shapesOf(executable), bound, next, meter, 0);
  return Array.from({ length: 8 * bound.length }, (_, round) => {
    for (const { first } of engine.rows) engine.memory[first] = next();
    engine.clearLog();
    const wrong = engine.wrongCells(round % bound.length, TURN_LIMIT);
    const log = [...engine.memory.subarray(engine.map.log, engine.map.log + engine.logged)];
    const run = { wrong, turns: engine.turns, log };
    check?.(engine, bound[round % bound.length], run);
    return { ...run, work };
  });
}

function forRandomSketches(numRuns, action) {
  const outcomes = fc.array(fc.nat(2), { minLength: 7, maxLength: 23 });
  fc.assert(
    fc.property(sketches, examples, outcomes, (text, given, some) => {
      const { executable } = parse(text);
      action(executable, new Binder(executable).bindAll(given), some);
    }),
    { numRuns },
  );
}

afterEach(() => void jest.restoreAllMocks());

test('a compiled run has the wrong cells, the turns and the rows of a plain one', () => {
  const plainRuns = jest.spyOn(ExactEngine.prototype, 'run');
  const seen = new Set();
  let runs = 0;
  forRandomSketches(50, (executable, bound, outcomes) => {
    const plain = new ExactEngine(executable);
    runsOf(executable, bound, outcomes, ({ rows, memory, map }, example, run) => {
      const read = new Set();
      const policy = (decision, observed) => {
        const { table, column } = map.places[decision];
        const row = rows.findIndex(
          (each) => each.table === table && each.tuple.every((one, at) => one === observed[at]),
        );
        read.add(row);
        return memory[rows[row].first + column];
      };
      const wrong = plain.run(example, policy, TURN_LIMIT) ? plain.wrongCells(example) : -1;
      expect(run).toEqual({ wrong, turns: plain.turns, log: [...read] });
      seen.add(plain.ranOutOfTurns ? 'endless' : Math.sign(wrong));
      runs++;
    });
  });
  expect(seen).toEqual(new Set(['endless', -1, 0, 1]));
  // Beside the oracle's runs, only each layout's first one was JavaScript.
  expect(plainRuns.mock.calls.length).toBeLessThanOrEqual(runs + runs / 8);
});

test('without WebAssembly the runs are the same, and count the same work', () => {
  const { WebAssembly } = globalThis as { WebAssembly?: unknown };
  forRandomSketches(15, (executable, bound, outcomes) => {
    const compiled = runsOf(executable, bound, outcomes);
    try {
      Object.assign(globalThis, { WebAssembly: undefined });
      expect(runsOf(executable, bound, outcomes)).toEqual(compiled);
    } finally {
      Object.assign(globalThis, { WebAssembly });
    }
  });
});
