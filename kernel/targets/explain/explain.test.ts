import { expect, test } from '@jest/globals';
import { parseIr } from '../../../test/support/behaviour.ts';
import { modelOf, network, rule, table } from '../../../test/support/models.ts';
import { printIr } from '../../dvm/ir/print-ir.ts';
import { explain, parse, run } from '../../index.ts';
import { printDecision } from './print-decision.ts';

const program = parse(`int x, y; /* two */
if (x)   <% observe(x, y);
    decoder(choose(swap, nop)) %>; // in order
else y = 0;`);
const explained = (filling) => explain(program, { model: modelOf(program, filling) });

test("a rule is given in the sketch's names, and the text around its hole is kept", () => {
  expect(explained(rule('p > q ? 0 : 1'))).toEqual({
    holes: [
      {
        hole: 1,
        name: 'hole 1',
        line: 2,
        observed: ['x', 'y'],
        actions: ['swap(x, y)', 'nop'],
        kind: 'rule',
        rule: 'if (x > y) swap(x, y);',
      },
    ],
    sketch:
      'int x, y; /* two */\nif (x)   {\n    if (x > y) swap(x, y);\n} // in order\nelse y = 0;',
    notices: [],
  });
});

test('a table has every entry in its range, and its grid marks those that were not reached', () => {
  const [hole] = explained(table([2, -1, 0], [1, 0, 0], [1, -1, 1])).holes;
  expect(hole).toMatchObject({
    ranges: [
      { low: 1, high: 2 },
      { low: -1, high: 0 },
    ],
    size: 4,
    entries: [
      { observed: [1, -1], outcome: 1, reached: true },
      { observed: [1, 0], outcome: 0, reached: true },
      { observed: [2, -1], outcome: 0, reached: true },
      { observed: [2, 0], outcome: null, reached: false },
    ],
  });
  expect(printDecision(hole)).toEqual([
    'hole 1, line 2: a table; examples reached 3 of the 4 entries in its range',
    '       |  y',
    '    x  |  -1   0',
    '    ---+--------',
    '    1  |   1   0',
    '    2  |   0   .',
    '    0: swap(x, y)',
    '    1: nop',
    '    . no example reached this entry',
  ]);
});

test('a network answers throughout its range, and its guesses are marked', () => {
  const { holes, notices } = explained(
    network(
      [
        [0, 0],
        [2, 3],
      ],
      [0, 1],
    ),
  );
  expect(
    holes[0].entries.filter(({ outcome, reached }) => outcome !== null && !reached),
  ).toHaveLength(10);
  expect(printDecision(holes[0]).join('\n').match(/\d\?/g)).toHaveLength(10);
  expect(notices[0].message).toContain('also answers for 10 tuples that no example showed it');
});

test('a huge table lists only what was reached, and shows the first of that', () => {
  const rows = Array.from({ length: 5000 }, (_, at) => [at * 1000, -at, at & 1]);
  const [hole] = explained(table(...rows)).holes;
  expect(hole.entries).toHaveLength(5000);
  expect(printDecision(hole).length).toBeLessThan(40);
  expect(printDecision(hole)).toContain('    and 4,976 more entries, which --json lists');
});

test("a text's line endings are kept", () => {
  const crlf = parse('int x;\r\n<% x = observe(x); decoder(id) %>;\r\n');
  expect(explain(crlf, { model: modelOf(crlf, table([0, 1])) }).sketch).not.toMatch(/[^\r]\n/);
});

test('IR has rules but no sketch, and a model that left examples unexplained says so', () => {
  const ir = parseIr(printIr(program.executable.ir));
  const model = { ...modelOf(ir, rule('p > q ? 0 : 1')), explained: 3 };
  expect(explain(ir, { model })).toEqual({
    holes: [expect.objectContaining({ rule: 'if (x > y) swap(x, y);' })],
    notices: [{ message: expect.stringContaining('only 3 of the 4 examples') }],
  });
});

test('holes need a model, and one that fits them', () => {
  expect(() => explain(program)).toThrow("there is no model to fill the sketch's 1 hole");
  expect(() => explain(program, { model: modelOf(parse('')) })).toThrow('is for another sketch');
});

test('a hole that reaches cells through pointers is filled with text that stands by itself', () => {
  const pointing = parse(`int g[2][2] = {{1, 2}, {3, 4}}, i = 1;
    <% *(g[0] + i) = observe(*(g[i] + 1)); decoder(id) %>; print(g[0]);`);
  const { sketch } = explain(pointing, { model: modelOf(pointing, rule('p + 1')) });
  expect(run(parse(sketch)).printed).toBe('1 5\n');
});
