import { describe, expect, test } from '@jest/globals';
import { refusalOf } from '../../test/support/behaviour.ts';
import { wholeOf } from '../diagnostics/source.ts';
import type { Example } from '../examples/example.ts';
import { parse } from '../language/parse.ts';
import { Binder } from './binding.ts';
import { ExactEngine } from './exact/engine.ts';

function globalsAfter(text: string, input: Example['input']) {
  const { executable } = parse(text);
  const [binder, engine] = [new Binder(executable), new ExactEngine(executable)];
  const instance = binder.bindInput(input);
  engine.run(instance, () => 0);
  expect(engine.problem).toBeUndefined();
  return binder.readGlobals(instance.layout, engine.cells);
}

const ONE = '#define N 2\nint a[N] = {7, 8}, b[N] = {0}, n = N;';
const TWO = '#define R 1\n#define C 1\nint m[R][C], shape[2] = {R, C};';

describe('input', () => {
  test.each([
    ['changes nothing when empty', ONE, {}, { a: [7, 8], b: [0, 0], n: 2 }],
    ['replaces an initialiser', ONE, { n: -1 }, { a: [7, 8], n: -1 }],
    [
      "gives a macro an array's length",
      ONE,
      { a: [1, 2, 3] },
      { a: [1, 2, 3], b: [0, 0, 0], n: 3 },
    ],
    ['may be an empty array', ONE, { a: [] }, { a: [], b: [], n: 0 }],
    ['sets a macro', ONE, { N: 3 }, { a: [7, 8, 0], n: 3 }],
    ['lets a set macro differ from a length', ONE, { a: [1], N: 3 }, { a: [1], b: [0, 0, 0] }],
    ['takes a number for a list of one', ONE, { a: 5 }, { a: [5], n: 1 }],
    ['accepts another letter case', ONE, { A: [4] }, { a: [4] }],
    [
      'sets a macro for each dimension',
      TWO,
      {
        m: [
          [1, 2, 3],
          [4, 5, 6],
        ],
      },
      {
        m: [
          [1, 2, 3],
          [4, 5, 6],
        ],
        shape: [2, 3],
      },
    ],
    ['may have no rows', TWO, { m: [] }, { m: [], shape: [0, 1] }],
    [
      'resizes an array of any size',
      'int a[2], b[len(a) + 1], n = sizeof a;',
      { a: [1] },
      { b: [0, 0], n: 4 },
    ],
    [
      'reaches macros made of others',
      '#define N 1\n#define M N + 1\nint x = M * 2, y = M;',
      { N: 5 },
      { x: 7, y: 6 },
    ],
    [
      'sizes local arrays',
      '#define N 1\nint n; { int a[N][N + 1]; a[N - 1][N] = 1; n = sizeof a; }',
      { N: 3 },
      { n: 48 },
    ],
    [
      'may repeat the value of a fixed macro',
      '#define N 1 + 1\nint x = N * 3, y = N;',
      { N: 2 },
      { x: 4 },
    ],
  ])('%s', (_, text, input, globals) => {
    expect(globalsAfter(text, input)).toMatchObject(globals);
  });

  test('names are only names', () => {
    const globals = globalsAfter(
      'int __proto__, constructor, H = 2; void f() { static int s; }',
      JSON.parse('{"__proto__": 1}'),
    );
    expect(JSON.stringify(globals)).toBe('{"__proto__":1,"constructor":0,"H":2}');
  });

  test.each([
    [ONE, { a: [1], b: [1, 2] }, "'N' would be 1 for 'a' but 2 for 'b'"],
    ['#define N 1\nint m[N][N];', { m: [[1, 2]] }, "'N' would be 1"],
    ['int total;', { totl: 1 }, "did you mean 'total'?"],
    ['void f() { static int s; }', { s: 1 }, 'not a global variable or a macro'],
    ['int ab, AB;', { Ab: 1 }, "could be 'ab' or 'AB'"],
    [ONE, { a: [1], A: [1] }, 'given twice'],
    [ONE, { n: [1] }, "'n' is a single number in the sketch, but a list here"],
    [ONE, { a: [[1]] }, 'a list in the sketch, but a list of rows here'],
    [TWO, { m: [1] }, 'a list of rows in the sketch, but a list here'],
    [ONE, { N: [1] }, 'takes a single number'],
    [ONE, { N: -1 }, "'a' cannot have the size -1"],
    [ONE, { N: 2 ** 30 }, 'at most 67,108,864 integers'],
    ['#define N 1\nint a[4 / N];', { N: 0 }, 'division by zero'],
    ['#define N 1 + 1\nint x = N * 3;', { N: 5 }, 'put its definition in parentheses'],
    ['#define N 1\n#if N\n#endif', { N: 0 }, 'this condition depends on it'],
    ['#define N 1\n#define N 2\nint x = N;', { N: 3 }, 'defined again'],
    ['#define N 2\nint m[2][N] = {1, 2, 3};', { N: 3 }, 'without row braces'],
    [
      '#define N 1\n#define M N + 1\nint x = M * 2; <% x = observe(); decoder(id(0..M)) %>;',
      { N: 3 },
      "a hole's range depends on it",
    ],
  ])('%j refuses %j', (text, input, message) => {
    expect(refusalOf(() => globalsAfter(text, input)).rendered).toContain(message);
  });
});

describe("an input's length", () => {
  const list = (length) => new Array(length).fill(1);
  const sketchOf = (size) =>
    `#define N 4\n#define K 1\n#define ALIAS N\n#define TWICE (2 * ALIAS)\n#define F 3\n#if F\n#endif
    int x[N], a[${size}], n = N, size = ${size};`;

  test.each([
    ['ALIAS', { a: list(8) }, 8],
    ['N + 1', { a: list(8) }, 7],
    ['3 * (N - 1)', { a: list(6) }, 3],
    ['TWICE + F', { a: list(9), x: list(3) }, 3],
    ['10 - N', { a: list(3) }, 7],
    ['N * N', { a: list(9), x: list(3) }, 3],
    ['N + K', { a: list(8), K: 4 }, 4],
    ['len(x) + 1', { a: list(3), x: list(2) }, 2],
  ])('agrees with the size %s', (size, input, n) => {
    expect(globalsAfter(sketchOf(size), input)).toMatchObject({ n, size: input.a.length });
  });

  test.each([
    ['N + 1', { N: 2 }],
    ['TWICE', { ALIAS: 2, x: list(4) }],
  ])('says nothing of the size %s, if the input sets %j', (size, macros) => {
    expect(globalsAfter(sketchOf(size), { a: list(9), ...macros }).size).toBeLessThan(5);
  });

  test.each([
    ['2 * N + 1', { a: list(4) }, 'its size is 2 * N + 1, and no whole N gives that'],
    ['N + 1', { x: list(2), a: list(2) }, "'N' would be 2 for 'x' but 1 for 'a'"],
    ['N * N', { a: list(9) }, 'its size in the sketch is 16'],
    ['N + K', { a: list(8), K: 2 }, 'set N or K in the input'],
    ['F', { a: list(8) }, "'F' cannot change: this condition depends on it"],
    ['len(x)', { a: list(5) }, "'a' has length 5 here, but its size in the sketch is 4"],
    ['4', { a: list(5) }, 'make its size a macro'],
  ])('is refused for the size %s', (size, input, message) => {
    expect(refusalOf(() => globalsAfter(sketchOf(size), input)).rendered).toContain(message);
  });

  test('may pass a plain number unless the program may stop at that number', () => {
    const input = { a: list(3) };
    expect(globalsAfter('int a[] = {1}, n = len(a);', input).n).toBe(3);
    expect(globalsAfter('int a[100];', input)).toEqual(input);
    expect(globalsAfter('int a[20], n, t; while (t < n) a[t++]++;', { a: list(30), n: 30 }).t).toBe(
      30,
    );
    expect(() =>
      globalsAfter('int a[2]; for (int i = 0; i < 2; i++) a[i]++; print(a);', input),
    ).toThrow('has length 3 here');
    expect(() => globalsAfter('int m[2][2], n = len(m) + m[0][1];', { m: [list(3)] })).toThrow(
      'the rows of',
    );
  });
});

describe('examples', () => {
  const { executable } = parse('#define N 2\nint a[N], m[2][2] = {{1, 2}, {3, 4}}, x; a[0]++;');
  const binder = new Binder(executable);
  const engine = new ExactEngine(executable);

  test.each([
    [{ a: [2, 5, 6] }, true],
    [{ a: [2, 5, 7] }, false],
    [{ a: [null, 5, null], x: null }, true],
    [
      {
        m: [
          [1, null],
          [3, 4],
        ],
        x: 0,
      },
      true,
    ],
    [
      {
        m: [
          [1, null],
          [4, 3],
        ],
      },
      false,
    ],
  ])('compare only the cells in %j', (output, isExplained) => {
    const [example] = binder.bindAll([{ input: { a: [1, 5, 6] }, output }]);
    expect(engine.explains(example, () => 0, Infinity)).toBe(isExplained);
  });

  test('of one shape share a layout', () => {
    const [first, second, third] = binder.bindAll(
      [[1], [2], [1, 2]].map((a) => ({ input: { a }, output: { a } })),
    );
    expect(second.layout).toBe(first.layout);
    expect(third.layout).not.toBe(first.layout);
  });

  test.each([
    [{ a: [1, 2, 3] }, "the output 'a' has length 3, but the variable has 2"],
    [{ m: [[1], [2]] }, "the output 'm' has length 2 by 1, but the variable has 2 by 2"],
    [{ N: 2 }, "'N' is not a global variable of the sketch"],
  ])('refuse the output %j, and say which example has it', (output, message) => {
    const examples = [
      { input: {}, output: { x: 0 } },
      { input: {}, output },
    ];
    expect(refusalOf(() => binder.bindAll(examples))).toMatchObject({
      message,
      notes: [{ message: 'in example 2' }],
    });
  });

  test('from a text are pointed at, beside the place in the sketch', () => {
    const span = wholeOf({ name: 'train.csv', text: '-1,0' });
    const { marks, notes } = refusalOf(() =>
      binder.bindAll([{ input: { N: -1 }, output: { x: 0 }, span }]),
    );
    expect([marks, notes]).toEqual(['a', [{ message: 'in this example', span }]]);
  });
});

test('an example binds among others as it does alone', () => {
  const { executable } = parse(
    '#define N 2\n#define K 1\nint a[N], m[2][2], pad[K], b[2], x = sizeof m;',
  );
  const examples: Example[] = [
    { input: { a: [1, 2], x: 3 }, output: { b: [4, 5] } },
    { input: { a: [6, 7], x: 8 }, output: { b: [9, 0] } },
    { input: { x: 3, a: [1, 2] }, output: { b: [null, 5] } },
    { input: { x: 4, a: [2, 1] }, output: { b: [5, null] } },
    { input: { a: [1, 2, 3], x: 3 }, output: { b: [4, 5] } },
    { input: { A: [1, 2], x: 3 }, output: { b: null, x: 1 } },
    { input: { K: 2 }, output: { b: [1, 2] } },
    { input: { K: 3 }, output: { b: [1, 2] } },
    { input: { m: [[1, 2, 3]] }, output: { m: [[3, null, 1]] } },
    { input: { m: [[1], [2], [3]] }, output: { m: [[3], [null], [1]] } },
  ];
  const together = new Binder(executable).bindAll(examples);
  expect(together).toEqual(examples.flatMap((each) => new Binder(executable).bindAll([each])));
  expect(together[3].input.values).toEqual([4, 2, 1]);
  expect(together[3].expected).toEqual({
    addresses: [together[0].expected.addresses[0]],
    values: [5],
  });
});
