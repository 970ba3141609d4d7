// Four times the program text costs about four times the work, whatever its shape.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { parse } from '../../kernel/index.ts';
import { modelOf, table } from '../support/models.ts';

const COUNTER = fileURLToPath(new URL('count-work.js', import.meta.url));

const each = (count: number, piece: (at: number) => string, gap = '\n') =>
  Array.from({ length: count }, (_, at) => piece(at)).join(gap);
const globals = (count: number) => each(count + 1, (at) => `int g${at};`);
const chain = (count: number, last: string) => `${globals(count)}
  ${each(count, (at) => `int f${at}() { return g${at}++ + f${at + 1}(); }`)}
  int f${count}() { return ${last}; }`;

const SHAPES: Record<string, (count: number) => string> = {
  'a chain of calls': (count) => chain(count, '0'),
  'one long recursion': (count) => chain(count, 'f0()'),
  'many calls of a function that changes much': (count) => `${globals(count)}
    int all() { ${each(count, (at) => `g${at}++;`)} return 1; }
    ${each(count, (at) => `g${at} = g${at} + all();`)}`,
  'one statement with many increments': (count) =>
    `${globals(count)} print(${each(count, (at) => `g${at}++`, ', ')});`,
  'a chain of tests with effects': (count) =>
    `int x; ${each(count, (at) => `if (x++ == ${at}) print(x);`, ' else ')}`,
  'statics of one name': (count) =>
    each(count, (at) => `int f${at}() { static int calls; return calls++; }`),
  'names that temporaries would take': (count) => `int x, operand; int f() { return x++; }
    ${each(count, (at) => `int operand${at + 2}; x = x + f();`)}`,
  'holes among macros': (count) => `int x, y;
    ${each(count, (at) => `#define M${at} 1\nx += M${at};`)}
    ${each(count / 4, () => '<% y = observe(x); decoder(choose(0, 1)) %>;')}`,
};

function jobOf(text: string) {
  const program = parse(text);
  return {
    text,
    model: modelOf(program, ...program.executable.decisions.map(() => table([0, 1]))),
  };
}

test.each(Object.keys(SHAPES))('%s', (name) => {
  const input = JSON.stringify([128, 512].map((count) => jobOf(SHAPES[name](count))));
  const [small, large] = JSON.parse(
    execFileSync(process.execPath, [COUNTER], { input, encoding: 'utf8' }),
  );
  for (const work of ['c', 'python', 'explain']) {
    expect(large[work] / small[work]).toBeGreaterThan(2);
    expect(large[work] / small[work]).toBeLessThan(5);
  }
});
