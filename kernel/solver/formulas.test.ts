import { spawnSync } from 'node:child_process';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { describeWith } from '../../test/support/programs.ts';
import { BINARY, type BinaryOperator, UNARY, type UnaryOperator } from '../core/operators.ts';
import { INT, INTEGER_TYPES, UNSIGNED, wrapTo } from '../core/types.ts';
import { evaluator } from './evaluate.ts';
import { type Formula, Formulas } from './formulas.ts';
import { printSmtLib } from './smt-lib.ts';
import { solve } from './solve.ts';

const EDGES = [0, 1, -1, 2, 3, 7, 31, 32, 255, -128, 2 ** 31 - 1, -(2 ** 31)];
const word = fc.oneof(fc.constantFrom(...EDGES), fc.integer({ min: -9, max: 9 }), fc.integer());
const range = fc.oneof(
  fc.constantFrom(...INTEGER_TYPES, { low: 5, high: 2 ** 32 - 7 }),
  fc.tuple(word, word).map(([a, b]) => ({ low: Math.min(a, b), high: Math.max(a, b) })),
);
const unknown = range.chain(({ low, high }) =>
  fc.record({
    range: fc.constant({ low, high }),
    value: fc.oneof(fc.constantFrom(low, high), fc.integer({ min: low, max: high })),
  }),
);
const step = fc.record({
  operator: fc.constantFrom(
    ...Object.keys(BINARY),
    'unary',
    'unary',
    '?',
    '?',
    '?',
    'convert',
    'in',
  ),
  operands: fc.tuple(fc.nat(), fc.nat(), fc.nat()),
  unary: fc.constantFrom(...(Object.keys(UNARY) as UnaryOperator[])),
  type: fc.constantFrom(...INTEGER_TYPES),
  range,
});

/** Formulas that are built from each other, each beside the value that plain arithmetic gives it. */
const circuit = fc
  .tuple(
    fc.array(unknown, { minLength: 2, maxLength: 3 }),
    fc.array(word, { minLength: 1, maxLength: 3 }),
    fc.array(step, { minLength: 25, maxLength: 40 }),
  )
  .map(([unknowns, numbers, steps]) => {
    const formulas = new Formulas();
    const inputs = unknowns.map(({ range, value }): [Formula, number] => [
      formulas.unknown(range),
      value | 0,
    ]);
    const all = [...inputs, ...numbers.map((n): [Formula, number] => [formulas.number(n), n])];
    for (const { operator, operands, unary, type, range } of steps) {
      const [[a, x], [b, y], [c, z]] = operands.map((at) => all[at % all.length]);
      if (operator === 'unary') all.push([formulas.unary(unary, a), UNARY[unary](x)]);
      else if (operator === '?') all.push([formulas.conditional(a, b, c), x ? y : z]);
      else if (operator === 'convert') all.push([formulas.convert(type, a), wrapTo(type, x) | 0]);
      else if (operator === 'in') {
        all.push([formulas.isIn(a, range), +((x - range.low) >>> 0 <= range.high - range.low)]);
      } else {
        const binary = operator as BinaryOperator;
        all.push([formulas.binary(binary, a, b), BINARY[binary].apply(x, y)]);
      }
    }
    const equations = (pairs: [Formula, number][]): Formula =>
      formulas.all(pairs.map(([each, value]) => formulas.equal(each, formulas.number(value))));
    return { inputs, all, fixed: equations(inputs), differs: formulas.not(equations(all)) };
  });

test('simplifying keeps the value of a formula, which lies within its range', () => {
  fc.assert(
    fc.property(circuit, ({ inputs, all }) => {
      const valueOf = evaluator((each) => new Map(inputs).get(each)!);
      return all.every(
        ([each, value]) => valueOf(each) === value && each.low <= value && value <= each.high,
      );
    }),
    { numRuns: 1000 },
  );
});

describeWith('z3', 'the SMT-LIB text', () => {
  test('means the same to an installed z3', () => {
    const scripts = fc
      .sample(circuit, 100)
      .map(({ fixed, differs }) => `${printSmtLib([fixed, differs])}(check-sat)(reset)`);
    const { stdout } = spawnSync('z3', ['-in'], { input: scripts.join('\n'), encoding: 'utf8' });
    expect(stdout).toBe('unsat\n'.repeat(scripts.length));
  });
});

describe('solve', () => {
  const work = 1e9;

  /** Two factors of a number, neither of them 1. */
  function factorsOf(product: number, high: number): { factors: Formula[]; holds: Formula[] } {
    const formulas = new Formulas();
    const [a, b] = [formulas.unknown({ low: 2, high }), formulas.unknown({ low: 2, high })];
    const holds = [formulas.equal(formulas.binary('*', a, b), formulas.number(product))];
    return { factors: [a, b], holds };
  }

  /** That `(a | b) + (a & b)` is `a + b`, inside a product, which z3 cannot show bit by bit. */
  function tooHard(): Formula[] {
    const formulas = new Formulas();
    const [a, b] = [formulas.unknown(INT), formulas.unknown(UNSIGNED)];
    const [either, both] = [formulas.binary('|', a, b), formulas.binary('&', a, b)];
    const left = formulas.binary('*', formulas.binary('+', either, both), a);
    return [formulas.binary('!=', left, formulas.binary('*', formulas.binary('+', a, b), a))];
  }

  test('finds values, or shows that there are none', () => {
    const { factors, holds } = factorsOf(211 * 223, 255);
    const answer = solve(holds, { work });
    expect(answer.status === 'sat' && factors.map(answer.valueOf).sort()).toEqual([211, 223]);
    expect(solve(factorsOf(40009, 255).holds, { work }).status).toBe('unsat');
  });

  test('reads back values of any range', () => {
    fc.assert(
      fc.property(circuit, ({ fixed, inputs }) => {
        const answer = solve([fixed], { work });
        return (
          answer.status === 'sat' && inputs.every(([each, value]) => answer.valueOf(each) === value)
        );
      }),
      { numRuns: 20 },
    );
  });

  test('gives up when its work is spent', () => {
    expect(solve(tooHard(), { work: 1e8 })).toEqual({ status: 'unknown', work: 1e8 });
  });

  test('shows by algebra that multiplication distributes', () => {
    const formulas = new Formulas();
    const [a, b, c] = [INT, INT, INT].map((type) => formulas.unknown(type));
    const left = formulas.binary('*', a, formulas.binary('+', b, c));
    const right = formulas.binary('+', formulas.binary('*', a, b), formulas.binary('*', c, a));
    expect(solve([formulas.binary('!=', left, right)], { work: 2e7 }).status).toBe('unsat');
  });

  test('refuses a question that would fill its memory, for little work', () => {
    const formulas = new Formulas();
    let power = formulas.unknown(INT);
    for (let turn = 0; turn < 1000; turn++) {
      power = formulas.binary('+', formulas.binary('*', power, power), formulas.number(turn));
    }
    const answer = solve([formulas.equal(power, formulas.TRUE)], { work: 1e12 });
    expect(answer.status).toBe('unknown');
    expect(answer.work).toBeLessThan(1e8);
  });

  test('takes a long chain of conditions, each link of which is used', () => {
    const formulas = new Formulas();
    const truth = (): Formula => formulas.unknown({ low: 0, high: 1 });
    let chain = formulas.TRUE;
    const ends = Array.from({ length: 8000 }, () =>
      formulas.and((chain = formulas.and(chain, truth())), truth()),
    );
    expect(solve([formulas.any(ends)], { work }).status).toBe('sat');
  });

  test('gives the same answer for the same work, after other questions and after being stopped', () => {
    const ask = (): unknown => {
      const { factors, holds } = factorsOf(2 * 3 * 5 * 7 * 11 * 13 * 17, 4095);
      const answer = solve(holds, { work });
      return [answer.work, answer.status === 'sat' && factors.map(answer.valueOf)];
    };
    const first = ask();
    solve(factorsOf(40009, 255).holds, { work });
    expect(ask()).toEqual(first);
    let calls = 0;
    const checkpoint = (): void => {
      if (++calls > 5) throw new Error('stopped');
    };
    expect(() => solve(tooHard(), { work: 1e12, checkpoint })).toThrow('stopped');
    expect(ask()).toEqual(first);
  });
});
