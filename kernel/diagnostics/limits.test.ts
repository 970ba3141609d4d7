import { describe, expect, test } from '@jest/globals';
import { behaviourOf, parseIr, refusalOf } from '../../test/support/behaviour.ts';
import { printIr } from '../dvm/ir/print-ir.ts';
import { parse } from '../language/parse.ts';
import { LIMITS } from './limits.ts';

function series(count: number, item: (index: number) => string | number, separator = '') {
  return Array.from({ length: count }, (_, index) => item(index)).join(separator);
}

const messageFor = (text: string) => refusalOf(() => behaviourOf(text)).message;

describe('nesting', () => {
  const around =
    (open: string, core: string, close = '') =>
    (depth: number) =>
      open.repeat(depth) + core + close.repeat(depth);

  test.each([
    ['parentheses', around('(', 'x', ')')],
    ['prefix operators', around('- ', 'x')],
    ['a chain of operators', around('x && ', 'x')],
    ['a chain of conditionals', around('!x ? 0 : ', 'x')],
    ['a chain of assignments', around('x = ', 'x')],
    ['indexes', around('a[', 'x', ']')],
    ['calls', around('f(', 'x', ')')],
    ['blocks', around('{', 'x;', '}')],
    ['ifs', around('if (x) ', 'x')],
    ['loops', around('for (int i = 0; i < 1; i++) ', 'x')],
    ['braces in an initialiser', (depth: number) => `int y = ${around('{', 'x', '}')(depth)}`],
    [
      'macros',
      (depth: number) =>
        `\n${series(depth, (i) => `#define M${i} M${i + 1}\n`)}#define M${depth} 1\nM0`,
    ],
  ])('of %s', (_, nest) => {
    const text = (depth: number) =>
      `int x = 1, a[2]; int f(int x) { return x; } ${nest(depth)}; print(x);`;
    const program = parse(text(LIMITS.nesting - 4));
    expect(behaviourOf(parseIr(printIr(program.executable.ir))).printed).toBe('1\n');
    expect(messageFor(text(10 * LIMITS.nesting))).toMatch(/nest.* more than 500 deep/);
  });

  test('of sizes that are made from other sizes', () => {
    const chain = `int a0[1]; ${series(3000, (i) => `int a${i + 1}[2 * len(a${i}) - len(a${i})];`)}`;
    expect(behaviourOf(`${chain} print(len(a3000));`).printed).toBe('1\n');
    expect(messageFor(`{ ${chain} }`)).toContain('more than 500 parts');
  });
});

test.each([
  ['a literal', `puts("${'x'.repeat(LIMITS.text + 1)}");`],
  ['an initialiser', `char s[] = "${'x'.repeat(LIMITS.text + 1)}";`],
  ['a format', `printf("${'x'.repeat(LIMITS.text + 1)}");`],
  [
    'the copies of a macro',
    `#define S "${'x'.repeat(LIMITS.text / 2 + 1)}"\nchar m[][200000] = {S, S};`,
  ],
])('the bytes of %s count towards one limit', (_, text) => {
  expect(messageFor(text)).toContain('strings have more than 262,144 bytes');
});

describe('a limit is reached but not passed', () => {
  const hole = (inside: string) => `int x; <% x = ${inside} %>;`;
  const parameters = (count: number) =>
    `void f(${series(count, (i) => `int p${i}`, ',')}) {} f(${series(count, () => 0, ',')});`;

  test.each([
    ['sourceLength', (count) => `//${'x'.repeat(count - 2)}`, 'longer than 8,388,608 characters'],
    ['parameters', parameters, 'at most 1,000 parameters'],
    [
      'locals',
      (count) => `void f() { int ${series(count, (i) => `v${i}`, ',')}; } f();`,
      'at most 20,000 local variables',
    ],
    ['cells', (count) => `void f() { int a[${count - 1}], b[1]; }`, 'cannot have the size'],
    [
      'decisions',
      (count) => series(count, () => hole('observe(); decoder(id)')),
      'at most 1,000 decisions',
    ],
    [
      'outcomes',
      (count) => hole(`observe(); decoder(choose(0, 2..${count}))`),
      'at most 1,024 outcomes',
    ],
    [
      'observed',
      (count) => hole(`observe(${series(count, () => 'x', ',')}); decoder(id)`),
      'at most 64 values',
    ],
    [
      'layerWidth',
      (count) => hole(`observe(); transform(linear(${count})); decoder(id)`),
      'from 1 to 1024',
    ],
  ] as [keyof typeof LIMITS, (count: number) => string, string][])('%s', (limit, text, message) => {
    expect(behaviourOf(text(LIMITS[limit])).fault).toBeUndefined();
    expect(messageFor(text(LIMITS[limit] + 1))).toContain(message);
  });
});

describe('past a limit', () => {
  test.each([
    ['tokens', ';'.repeat(LIMITS.tokens + 1), 'more than 1,048,576 tokens'],
    [
      'macros that double',
      `${series(60, (i) => `#define M${i} M${i + 1} M${i + 1}\n`)}M0`,
      'expand to more than',
    ],
    [
      'values that wait',
      `int f(${series(100, (i) => `int p${i}`, ',')}) {} ${`f(${'0,'.repeat(99)}`.repeat(50)}0${')'.repeat(50)};`,
      'values are waiting',
    ],
    [
      'a long target in each of many actions',
      `int x, a[2]; <% a[${series(400, () => 'x', '+')}] = observe(); decoder(choose(0..1023)) %>;`,
      'more than 524,288 parts',
    ],
    [
      'long observed values for each of many decisions',
      `int x, y; <% observe(${series(400, () => 'x', '+')}); decoder(manipulate(${series(1000, () => 'y', ',')})) %>;`,
      'more than 524,288 parts',
    ],
    ['an array whose size wraps', 'int a[65536][65536];', 'cannot have the size 65536 by 65536'],
    ['a vast range', 'int x; <% x = observe(); decoder(id(0..2000000000)) %>;', 'outcomes'],
    [
      'too many orderings',
      `int a[20]; <% observe(); decoder(permute(${series(20, (i) => `a[${i}]`, ',')})) %>;`,
      'outcomes',
    ],
  ])('%s', (_, text, message) => {
    expect(messageFor(text)).toContain(message);
  });

  test('large frames overflow the stack sooner, but only their own calls', () => {
    const text = `void wide() { int ${series(2000, (i) => `v${i}`, ',')}; wide(); }
      int narrow(int n) { return n ? narrow(n - 1) + 1 : 0; }
      print(narrow(100000));
      wide();`;
    const { printed, fault } = behaviourOf(text);
    expect(printed).toBe('100000\n');
    expect(fault?.message).toMatch(/^stack overflow: more than 16,\d+ calls/);
  });
});

test.each(
  [
    ['10,000 lines', `int x;\n${series(10_000, (i) => `x += ${i % 3};\n`)}print(x);`, 9999],
    [
      'a chain of 3,000 functions',
      `${series(3000, (i) => `f${i}() { return f${i + 1}() + 1; }`)} f3000() {} print(f0());`,
      3000,
    ],
    [
      '100,000 initial values',
      `int a[] = {${series(100_000, (i) => i, ',')}}; print(a[99999]);`,
      99_999,
    ],
    [
      '2,000 else-ifs',
      `int x = 1999; ${series(2000, (i) => `if (x == ${i}) print(${i});`, 'else ')}`,
      1999,
    ],
    [
      '1,000 cases',
      `switch (999) { ${series(1000, (i) => `case ${i}: print(${i}); break;`)} }`,
      999,
    ],
    ['1,000 labels in a row', `switch (5) { ${series(1000, (i) => `case ${i}:`)} print(5); }`, 5],
  ].map(([title, text, printed]) => ({ title, text: `${text}`, printed })),
)('a program may have $title', ({ text, printed }) => {
  expect(behaviourOf(text).printed).toBe(`${printed}\n`);
});
