import { describe, expect, test } from '@jest/globals';
import { number } from '../core/term.ts';
import { HncpError } from '../diagnostics/diagnostics.ts';
import { lineOf } from '../diagnostics/source.ts';
import { Binder } from '../dvm/binding.ts';
import { buildInput } from '../dvm/built-input.ts';
import { evaluate } from '../dvm/evaluate.ts';
import type { Filling, Model } from '../dvm/model/model.ts';
import type { Program } from '../dvm/program.ts';
import { run } from '../dvm/run.ts';
import type { Example } from '../examples/example.ts';
import { parse } from '../language/parse.ts';
import { filledDecider, UnknownTable } from './decisions.ts';
import { evaluator } from './evaluate.ts';
import { runOnExample } from './examples.ts';
import { Formulas } from './formulas.ts';
import { runOnSymbols } from './run.ts';
import { solve } from './solve.ts';

const RANGE = { low: -6, high: 9 };
const VALUES = Array.from({ length: RANGE.high - RANGE.low + 1 }, (_, at) => RANGE.low + at);

function modelOf({ executable }: Program, fillings: Filling[]): Model {
  return {
    learner: 'auto',
    seed: 1,
    examples: 1,
    explained: 1,
    holes: executable.ir.holes,
    fillings,
  };
}

/** One run, with unknowns for `a` and `b`, of a program that leaves its answer in `y`. */
function onSymbols(text: string, { unroll = 20, steps = 1e5, fillings = [] as Filling[] } = {}) {
  const program = parse(`#include <stdint.h>\n#include <stddef.h>\nint a, b, y;\n${text}`);
  const [core, { executable }, formulas] = [program.core!, program, new Formulas()];
  const inputs = new Map(['a', 'b'].map((name) => [name, [formulas.unknown(RANGE)]]));
  const symbolic = runOnSymbols(core, formulas, {
    unroll,
    steps,
    sizes: buildInput(executable, {}, undefined),
    given: ({ name, storage }) => (storage === 'local' ? undefined : inputs.get(name)),
    deciders: executable.decisions.map((site, at) => filledDecider(formulas, site, fillings[at])),
  });
  const endingFor = (a: number, b: number): number | string => {
    const valueOf = evaluator((unknown) => (unknown === inputs.get('a')![0] ? a : b));
    const stops = symbolic.stops.filter(({ when }) => valueOf(when));
    const kinds = [symbolic.finishes, symbolic.faults, symbolic.isCutShort].map(valueOf);
    const expected = [!stops[0], stops[0]?.kind === 'fault', stops[0] && stops[0].kind !== 'fault'];
    if (stops.length > 1 || kinds.some((holds, at) => !holds !== !expected[at])) return 'unclear';
    if (stops[0]) return `${stops[0].kind} at line ${lineOf(stops[0].span).number}`;
    return valueOf(symbolic.globals.get(core.globals.find(({ name }) => name === 'y')!)![0]);
  };
  return { program, formulas, endingFor };
}

function exactly(program: Program, a: number, b: number, fillings: Filling[]): unknown {
  try {
    return run(program, { input: { a, b }, model: modelOf(program, fillings) }).globals.y;
  } catch (error) {
    if (!(error instanceof HncpError)) throw error;
    return `fault at line ${lineOf(error.diagnostic.span!).number}`;
  }
}

const observed = (index: number) => ({ kind: 'observed', index }) as const;
const QUOTIENT: Filling = {
  kind: 'rule',
  rule: { kind: 'binary', operator: '/', left: observed(0), right: observed(1) },
};
const TABLE: Filling = { kind: 'table', tuples: [[-1], [0], [4]], outcomes: [2, 0, 1] };

test.each<[string, string, Filling[]?]>([
  [
    'the first of several faults',
    `int v[4] = {5, 0, 7, 8};
     y = v[a];
     y += 100 / (b % 3);
     assert(b && y / b != 21);
     y = a < 3 || v[b] ? y % v[a] : -1;`,
  ],
  [
    'loops, with jumps out of them',
    `int f(int n) {
       for (int i = 0; i < n; i++) {
         if (i == b) continue;
         int j = 0;
         do { if (i * j == 12) return -i; y += j; } while (++j < b);
         switch (i + b) { case 2: y++; case 3: y *= 2; break; case 11: return 7; default: y--; }
         if (y > 60) break;
       }
       return 1;
     }
     int sign = f(a);
     y *= sign;`,
  ],
  [
    'pointers into either of two arrays, or none',
    `void bump(int *p, int by) { *p += by; }
     void main() {
       int u[3] = {1, 2, 3}, v[5] = {4, 5, 6, 7, 8}, k = 9;
       int *p = a > 4 ? u : a > 0 ? v + 1 : a > -4 ? &k : NULL;
       bump(p + b, 10);
       for (int *q = v; q < v + 5; q++) y = 2 * y + *q + (q == p);
       y += u[0] + 3 * u[1] + 5 * u[2] + k;
       if (b == 1) y += p - v;
     }`,
  ],
  [
    'narrow and unsigned types',
    `void main() {
       uint8_t u = a * 50; int8_t s = b * 30; uint16_t w = -u; unsigned n = a;
       u += s; s >>= 1; w *= 300;
       y = u + 3 * s + (int16_t)w + (n < b) + (n >> 28) + n / 7u % 5 + (1 << b);
     }`,
  ],
  [
    'recursion',
    `int gcd(int p, int q) { return q ? gcd(q, p % q) : p; }
     int fib(int n) { y++; return n < 2 ? n : fib(n - 1) + fib(n - 2); }
     int total = 100 * gcd(a, b) + fib(a % 6);
     y += 10 * total;`,
  ],
  ['a rule that may divide by zero, or leave its range', 'y = ??(a, b, -2..3);', [QUOTIENT]],
  ['a table that lacks entries', 'if (b > 0) y = ??(a, 0..2);', [TABLE]],
  [
    'a constant in a narrow type',
    'uint8_t k = ??; y = k * a;',
    [{ kind: 'rule', rule: number(200) }],
  ],
])('%s: every input ends as on the exact engine', (_, text, fillings = []) => {
  const { program, endingFor } = onSymbols(text, { fillings });
  const pairs = VALUES.flatMap((a) => VALUES.map((b) => [a, b]));
  const endings = pairs.map(([a, b]) => exactly(program, a, b, fillings));
  expect(pairs.map(([a, b]) => endingFor(a, b))).toEqual(endings);
  expect(endings.some((ending) => typeof ending === 'number' && ending !== 0)).toBe(true);
});

describe('limits', () => {
  test.each([
    'for (int i = 0; i < a; i++) y += 2;',
    'int twice(int n) { return n > 0 ? 2 + twice(n - 1) : 0; } y = twice(a);',
  ])('only the inputs that need more turns are cut short: %s', (text) => {
    const { endingFor } = onSymbols(text, { unroll: 4 });
    expect([0, 4, 5, 9].map((a) => endingFor(a, 0))).toEqual([
      0,
      8,
      'unroll at line 4',
      'unroll at line 4',
    ]);
  });

  test('turns that depend on no unknown are not counted', () => {
    const { endingFor } = onSymbols('for (int i = 0; i < 500; i++) y += a;', { unroll: 1 });
    expect(endingFor(3, 0)).toBe(1500);
  });

  test.each([
    ['an endless loop', 'while (1) y++;'],
    ['an endless recursion', 'int f(int n) { return f(n + 1) + 1; } y = f(0);'],
    [
      'a recursion that branches',
      'int f(int n) { return n == y ? 1 : f(n * a) + f(n + b); } y = f(a);',
    ],
    ['a huge array', 'int v[1000000]; y = v[a];'],
    ['reading a long array again and again', 'int v[20000]; while (1) y = v[a * b * 300];'],
    ['merging a long array again and again', 'int v[20000]; while (1) if (a) v[0] = 0;'],
  ])('%s is given up within the limit of size', (_, text) => {
    const { formulas, endingFor } = onSymbols(text, { steps: 5e4 });
    expect(endingFor(0, 1)).toBe('size at line 4');
    expect(formulas.size).toBeLessThan(5.1e4);
  });
});

describe('unknown holes', () => {
  function fillingsFor(program: Program, examples: Example[]): Filling[] | string {
    const { executable } = program;
    const formulas = new Formulas();
    const tables = executable.decisions.map((site) => new UnknownTable(formulas, site));
    const options = { deciders: tables.map(({ decide }) => decide), unroll: 8 };
    const conditions = new Binder(executable)
      .bindAll(examples)
      .map((example) => runOnExample(program, formulas, example, options).explains);
    const answer = solve(conditions, { work: 1e9 });
    return answer.status === 'sat'
      ? tables.map((table) => table.filling(answer.valueOf))
      : answer.status;
  }

  const examplesOf = (f: (x: number) => number, ...values: number[]): Example[] =>
    values.map((x) => ({ input: { x }, output: { y: f(x) } }));

  test('constants are found, over all 32 bits', () => {
    const program = parse('unsigned x, y; y = x * ?? + ??;');
    const examples = examplesOf((x) => (Math.imul(x, 0x9e3779b1) + 12345) >>> 0, 3, 10);
    const rules = [0x9e3779b1 | 0, 12345].map((value) => ({ kind: 'rule', rule: number(value) }));
    expect(fillingsFor(program, examples)).toEqual(rules);
  });

  test.each([
    ['few values', '0..2'],
    ['too many values to list', '0..100000'],
  ])('a table that is asked about its own answers, of %s, is a function', (_, range) => {
    const program = parse(`int x, y; for (int i = 0; i < x; i++) y = ??(y, ${range});`);
    const examples = examplesOf((x) => x % 3, 2, 3, 4);
    const model = modelOf(program, fillingsFor(program, examples) as Filling[]);
    expect(evaluate(program, examples, { model }).accuracy).toBe(1);
    // After two steps it is back at its start, so after four it must be too.
    expect(
      fillingsFor(
        program,
        examplesOf((x) => x - 2, 2, 4),
      ),
    ).toBe('unsat');
  });

  test('an entry is one of the listed outcomes, and one that faults is avoided', () => {
    const program = parse(
      'int x, y, k; <% k = observe(x); decoder(choose(0, 3, 10)) %>; y = 5 / k;',
    );
    expect(
      fillingsFor(
        program,
        examplesOf(() => 0, 1),
      ),
    ).toMatchObject([{ outcomes: [10] }]);
    expect(
      fillingsFor(
        program,
        examplesOf(() => 5, 1),
      ),
    ).toBe('unsat');
  });
});
