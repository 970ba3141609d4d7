import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { BINARY, UNARY } from '../../core/operators.ts';
import { evaluatorOf } from '../../core/term.ts';
import { printRule } from '../../dvm/model/print-rule.ts';
import { Selections } from '../../dvm/model/selections.ts';
import { HncpError, parse, run, train } from '../../index.ts';
import { Random } from '../random.ts';
import { Bank } from './bank.ts';
import { Columns } from './columns.ts';
import { Grammar } from './grammar.ts';
import { plainly } from './plainly.ts';
import { least, Splitter } from './splits.ts';

const { term } = fc.letrec((tie) => ({
  term: fc.oneof(
    { maxDepth: 4 },
    fc.record({ kind: fc.constant('observed'), index: fc.nat(1) }),
    fc.record({
      kind: fc.constant('number'),
      value: fc.oneof(fc.integer({ min: -2, max: 2 }), fc.integer()),
    }),
    fc.record({
      kind: fc.constant('unary'),
      operator: fc.constantFrom(...Object.keys(UNARY)),
      operand: tie('term'),
    }),
    fc.record({
      kind: fc.constant('binary'),
      operator: fc.constantFrom(...Object.keys(BINARY)),
      left: tie('term'),
      right: tie('term'),
    }),
    fc.record({
      kind: fc.constant('logical'),
      operator: fc.constantFrom('&&', '||'),
      left: tie('term'),
      right: tie('term'),
    }),
    fc.record({
      kind: fc.constant('conditional'),
      test: tie('term'),
      ifTrue: tie('term'),
      ifFalse: tie('term'),
    }),
  ),
}));

const small = fc.integer({ min: -3, max: 3 });
const siteOf = (target, decoder) =>
  parse(`int x, y, a[2], out; <% ${target} observe(x - y, a[x & 1]); decoder(${decoder}) %>;`)
    .executable.decisions[0];
const SITES = {
  value: siteOf('out =', 'id'),
  action: siteOf('', 'choose(nop, out = 0, out += 2)'),
  selection: siteOf('out =', 'choose(x - y, a[x & 1], 2)'),
};

/** What `out` is after the lines have run as HNCP, or NaN if they fault. */
function outAfter(lines, x, y) {
  const program = parse(`int x = ${x}, y = ${y}, a[2] = {0, 5}, out = -1;\n${lines.join('\n')}`);
  try {
    return run(program).globals.out;
  } catch (error) {
    if (error instanceof HncpError) return NaN;
    throw error;
  }
}

test('a rule for a value, printed and run as HNCP, gives what the rule gives', () => {
  fc.assert(
    fc.property(term, small, small, (rule, x, y) => {
      const lines = printRule(rule, SITES.value);
      expect(outAfter(lines, x, y)).toBe(evaluatorOf(rule)([x - y, 5 * (x & 1)]));
    }),
    { numRuns: 300 },
  );
});

test('a rule for an action, printed and run as HNCP, takes the action that the rule picks', () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      fc.record({ kind: fc.constant('number'), value: fc.nat(2) }),
      fc.record({
        kind: fc.constant('conditional'),
        test: term,
        ifTrue: tie('tree'),
        ifFalse: tie('tree'),
      }),
    ),
  }));
  fc.assert(
    fc.property(tree, small, small, (rule, x, y) => {
      const lines = printRule(rule, SITES.action);
      expect(outAfter(lines, x, y)).toBe(evaluatorOf(rule)([x - y, 5 * (x & 1)]) - 1);
    }),
    { numRuns: 200 },
  );
});

test('a rule that is put plainly gives what it gave', () => {
  fc.assert(
    fc.property(term, small, small, (rule, x, y) => {
      expect(evaluatorOf(plainly(rule, [[0, 5]]))([x, y])).toBe(evaluatorOf(rule)([x, y]));
    }),
    { numRuns: 2000 },
  );
});

test('a rule that selects a value, printed and run as HNCP, gives the value of its action', () => {
  const rules = new Selections(SITES.selection.facts.actions).rules();
  fc.assert(
    fc.property(fc.constantFrom(...rules), small, small, (rule, x, y) => {
      const lines = printRule(rule, SITES.selection);
      const values = [x - y, 5 * (x & 1), 2];
      expect(lines).toEqual([expect.stringMatching(/^out = m(in|ax)\(/)]);
      expect(outAfter(lines, x, y)).toBe(values[evaluatorOf(rule)(values)]);
    }),
  );
});

test("columns hold a rule's value wherever it has one", () => {
  const tuples = fc.array(fc.tuple(fc.oneof(small, fc.integer()), small), { minLength: 1 });
  fc.assert(
    fc.property(term, tuples, (rule, some) => {
      const column = new Columns(
        some.map((tuple) => ({ tuple })),
        2,
      ).of(rule);
      const values = some.map(evaluatorOf(rule));
      expect(values.map((value, at) => (Number.isNaN(value) ? NaN : column[at]))).toEqual(values);
    }),
    { numRuns: 1000 },
  );
});

test('training never explains an example by a division by zero', () => {
  const program = parse('int x, y, out; <% out = observe(x, y); decoder(id) %>;');
  const examples = Array.from({ length: 40 }, (_, at) => {
    const [x, y] = [3 * at + 1, at % 5];
    return { input: { x, y }, output: { out: y === 0 ? 0 : Math.trunc(x / y) } };
  });
  const { model } = train(program, examples, { budget: 0.2 });
  expect(run(program, { model, input: { x: 16, y: 0 } }).globals.out).toBe(0);
});

test('the bank holds each behaviour once, shortest first, and tabulates what its terms compute', () => {
  const random = new Random(1);
  const draw = () => Array.from({ length: 30 }, () => [random.below(10), random.below(10)]);
  const [sample, others] = [draw(), draw()];
  const bank = new Bank(new Grammar(2, [{ low: 0, high: 9 }]), sample, () => undefined);
  Array.from(bank.growTo(3000, Infinity));
  const { entries } = bank;
  const behaviours = entries.map((entry) =>
    sample.map((tuple) => evaluatorOf(entry.term)(tuple)).join(),
  );
  expect(new Set(behaviours).size).toBe(entries.length);
  expect(behaviours).toContain(sample.map(([x, y]) => Math.abs(x - y)).join());
  expect(entries.map(({ bits }) => bits)).toEqual(
    entries.map(({ bits }) => bits).sort((first, second) => first - second),
  );
  const expected = entries.flatMap((entry) =>
    others.map((tuple) => evaluatorOf(entry.term)(tuple)),
  );
  const table = bank.tabulate(entries.length, others);
  expect(expected.filter((value, at) => !Number.isNaN(value) && value !== table[at])).toEqual([]);
});

test('the best split is the one that trying every bound finds', () => {
  const row = fc.tuple(fc.oneof(small, fc.integer()), fc.nat(9), fc.nat(9));
  fc.assert(
    fc.property(fc.array(row, { minLength: 2, maxLength: 12 }), (rows) => {
      const costOf = (some) =>
        Math.min(...[1, 2].map((leaf) => some.reduce((total, each) => total + each[leaf], 0)));
      const scoreOf = (holds) =>
        rows.every(holds) || !rows.some(holds)
          ? Infinity
          : costOf(rows.filter(holds)) + costOf(rows.filter((each) => !holds(each)));
      const scores = rows.flatMap(([bound]) => [
        scoreOf(([value]) => value > bound),
        scoreOf(([value]) => value === bound),
      ]);

      const weights = {
        classes: 2,
        amounts: Float64Array.from(rows.flatMap(([, ...costs]) => costs)),
        score: least,
      };
      const split = new Splitter(weights, [...rows.keys()]).best(
        Int32Array.from(rows, ([value]) => value),
        0,
      );
      expect(split?.score ?? Infinity).toBe(Math.min(...scores));
      for (const bound of split ? [split.low, split.high] : []) {
        expect(scoreOf(([value]) => BINARY[split.operator].apply(value, bound) === 1)).toBe(
          split.score,
        );
      }
    }),
  );
});
