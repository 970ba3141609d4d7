import { expect, test } from '@jest/globals';
import { printIr } from '../../dvm/ir/print-ir.ts';
import { parse } from '../parse.ts';

const irOf = (hole) =>
  parse(`int x, y, i, a[4]; int f(int v) { return v; } <% ${hole} %>;`).executable.ir;
const [first, second] = [0, 1].map((index) => ({ kind: 'observed', index }));

test('the facts say which actions do nothing, and which give an observed value or a number', () => {
  const [{ facts }] = irOf(
    'a[i + 1] = observe(a[i+1], x - y); decoder(choose(a[i + 1], x - y, -3, nop, y))',
  ).holes;
  expect(facts.isCompound).toEqual([false, true]);
  expect(facts.decisions[0].actions.map(({ isIdle, gives }) => [isIdle, gives?.value])).toEqual([
    [true, first],
    [false, second],
    [false, { kind: 'number', value: -3 }],
    [true, undefined],
    [false, undefined],
  ]);
});

test.each([
  'x = observe(x, -y, abs(y), min(x, y), f(x), len(a), -1, 2, !x, x ? 1 : y); decoder(id)',
  "x = observe(x, f(y), 'a', i++); decoder(choose(dup, f(y), 'a', 7, -7, +, INC))",
  'observe(a[i], a[i + 1]); decoder(choose(nop, swap, a[i] = a[i + 1], x += 1, x = x))',
  'observe(x, y); decoder(manipulate(x, y))',
])('the facts of %s are the same when read from its IR', (hole) => {
  const ir = irOf(hole);
  const read = parse({ name: 'a.ir', text: printIr(ir) }).executable.ir;
  expect(read.holes[0].facts).toEqual(ir.holes[0].facts);
});
