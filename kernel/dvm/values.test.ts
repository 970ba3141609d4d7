import { describe, expect, test } from '@jest/globals';
import { refusalOf } from '../../test/support/behaviour.ts';
import { positionOf, textOf } from '../diagnostics/source.ts';
import { blankExample } from '../examples/blank.ts';
import { readExamples } from '../examples/read.ts';
import { missesDisplay } from '../jupyter/displays/misses.ts';
import { parse } from '../language/parse.ts';
import { train } from '../learning/train.ts';
import { Binder } from './binding.ts';
import { evaluate } from './evaluate.ts';
import { printIr } from './ir/print-ir.ts';
import { describeMiss } from './misses.ts';
import { run } from './run.ts';

const sketch = (text) =>
  parse(`#include <stdbool.h>\n#include <stdint.h>\n#define N 4\n#define M 4\n${text}`);
const TEXT = 'char s[N]; int n = N;';

function boundIn(text, file) {
  return new Binder(sketch(text).executable)
    .bindAll(readExamples(file))
    .map(({ example: { input, output } }) => ({ ...input, ...output }));
}

/** As "line «what the caret marks» message; hint". */
function refusalIn(text, file) {
  const { span, message, hint } = refusalOf(() => evaluate(sketch(text), readExamples(file)));
  return `${positionOf(span).line} «${textOf(span)}» ${message}; ${hint}`;
}

describe('a run, from a sketch and from its IR', () => {
  test.each([
    ['uint32_t x, y = x + 1;', { x: '0xFFFFfffe' }, { x: 4294967294, y: 4294967295 }],
    ['unsigned a[N]; int big = a[0] > 5;', { a: [2 ** 31, '7'] }, { a: [2 ** 31, 7], big: 1 }],
    ['#define K 1u\nunsigned k = K / 2;', { K: 4294967295 }, { k: 2147483647 }],
    ['int8_t x; int y;', { x: '-0x80', y: '010' }, { x: -128, y: 10 }],
    ['bool b, c[2];', { b: true, c: [false, 1] }, { b: 1, c: [0, 1] }],
    ['char c, d, e;', { c: '7', d: 7, e: '0x41' }, { c: 55, d: 7, e: 65 }],
    [TEXT, { s: '007' }, { s: '007', n: 3 }],
    [TEXT, { s: '0x1d' }, { s: '0x1d', n: 4 }],
    [TEXT, { s: '' }, { s: '', n: 0 }],
    [`${TEXT} int first = s[0];`, { s: 'é😀' }, { s: 'é😀', n: 6, first: -61 }],
    [TEXT, { s: '\ufeffa' }, { s: '\ufeffa', n: 4 }],
    [TEXT, { s: 'ab', N: 5 }, { s: 'ab', n: 5 }],
    [TEXT, { s: [97, 'b', 0] }, { s: 'ab', n: 3 }],
    [TEXT, { s: [97, 0, 98] }, { s: [97, 0, 98], n: 3 }],
    [TEXT, { s: [-61] }, { s: [-61], n: 1 }],
    ['char s[N + 1]; int n = N, size = sizeof s;', { s: 'abc' }, { s: 'abc', n: 3, size: 4 }],
    ['char s[64] = "longer"; int n = sizeof s;', { s: 'abc' }, { s: 'abc', n: 64 }],
    ['char s[3];', { s: 'abc' }, { s: 'abc' }],
    ['char w[N][8]; int n = sizeof w;', { w: ['ab', '', '12'] }, { w: ['ab', '', '12'], n: 24 }],
    ['char w[N][M + 1]; int m = M;', { w: ['a', 'bcd'] }, { w: ['a', 'bcd'], m: 3 }],
    ['char w[N][2];', { w: ['a', [0, 1]] }, { w: ['a', [0, 1]] }],
    ['uint8_t a[2] = "a"; signed char b[2] = "a";', {}, { a: [97, 0], b: [97, 0] }],
  ])('%j takes %j', (text, input, globals) => {
    const program = sketch(text);
    const ir = parse({ name: 'a.ir', text: printIr(program.executable.ir) });
    expect(run(program, { input }).globals).toEqual(globals);
    expect(run(ir, { input }).globals).toEqual(globals);
  });

  test.each([
    [
      'uint8_t a[N];',
      { a: [1, 256] },
      'a[1] is 256, which does not fit in its type: unsigned char, from 0 to 255',
    ],
    ['unsigned x;', { x: -1 }, 'from 0 to 4294967295'],
    ['int x;', { x: '0x80000000' }, 'int, from -2147483648 to 2147483647'],
    ['int x;', { N: 2 ** 31 }, 'does not fit'],
    ['bool b;', { b: 2 }, 'bool, from 0 to 1'],
    ['int x;', { x: true }, 'not an integer'],
    ['uint8_t a[N];', { a: 'ab' }, 'not an integer'],
    ['int m[N][M];', { m: ['5', [1]] }, 'not a row of numbers'],
    ['char c;', { c: 'é' }, 'takes 2 bytes'],
    [TEXT, { s: 12 }, 'not a text or a list'],
    [TEXT, { s: '\ud83d' }, 'surrogate'],
    [TEXT, { s: 'abc', N: 2 }, 'takes 3 bytes, but there is room for 2'],
    ['char w[N][2];', { w: ['a', 'aé'] }, "w[1] is 'aé', which takes 3 bytes"],
    ['char w[N][2];', { w: 'a' }, 'not a list of texts'],
    ['char s[N], t[N];', { s: 'a', t: 'bc' }, "'N' would be 1 for 's' but 2 for 't'"],
    [
      'int m[N][M]; int f(int r[][M]) { return r[0][0]; } int x = f(m);',
      { m: [[1, 2]], M: 3 },
      'its size in the sketch is 3',
    ],
  ])('%j refuses %j', (text, input, message) => {
    expect(refusalOf(() => run(sketch(text), { input })).message).toContain(message);
  });
});

describe('a cell of a table', () => {
  const TEXTS = [
    '007',
    '-12.5',
    '1,2',
    'true',
    ' a ',
    '',
    'null',
    '1e3',
    '0x1f',
    '1 2',
    '[1]',
    '"a"',
    ' "a"',
    '(()',
    'a\nb',
  ];

  test.each([',', ';'])('is a text for an array of char, between %j', (separator) => {
    const rows = TEXTS.map((text) => `"${text.replaceAll('"', '""')}"`).map((cell) =>
      [cell, 1, cell].join(separator),
    );
    const file = [['input.s', 'input.n', 'output.t'].join(separator), ...rows].join('\r\n');
    expect(boundIn(`${TEXT} char t[9];`, file)).toEqual(TEXTS.map((s) => ({ s, n: 1, t: s })));
  });

  test.each([
    [
      'char s[N], t[9];',
      'input.s,output.t\r\n((,))\r\n a,b \r\nc,',
      [
        { s: '((', t: '))' },
        { s: ' a', t: 'b ' },
        { s: 'c', t: '' },
      ],
    ],
    [
      TEXT,
      'output.n, input.s\n1, a\n2, " b"',
      [
        { n: 1, s: 'a' },
        { n: 2, s: ' b' },
      ],
    ],
    [
      'char w[N][4]; bool b;',
      `input.w,output.b\n"[""1"",""a,""]",TRUE\n['a"', 'b'],False`,
      [
        { w: ['1', 'a,'], b: 1 },
        { w: ['a"', 'b'], b: 0 },
      ],
    ],
    [
      'char c; int n;',
      'input.c,output.n\n7,1\nx,2',
      [
        { c: '7', n: 1 },
        { c: 'x', n: 2 },
      ],
    ],
    [
      'char c; int n;',
      'input.c,output.n\n7,1\n65,2',
      [
        { c: 7, n: 1 },
        { c: 65, n: 2 },
      ],
    ],
    ['char s[N], t[9];', 'input.s,output.t,,\r\n(,),,\r\n', [{ s: '(', t: ')' }]],
    ['int x, n;', 'input.x,output.n\n010,0x10', [{ x: 10, n: 16 }]],
  ])('is read for %j from %j', (text, file, values) => {
    expect(boundIn(text, file)).toEqual(values);
  });

  test('stays a text in an input that is passed on, unless it is replaced', () => {
    const [{ input }] = readExamples('input.s,output.n\n1.0,3');
    expect(run(sketch(TEXT), { input }).globals.s).toBe('1.0');
    Object.assign(input, { s: [97] });
    expect(run(sketch(TEXT), { input }).globals.s).toBe('a');
  });

  test('that looks like a list stays a text in another input, unless it is changed', () => {
    const [{ input }] = readExamples('input.line,output.n\n1 2,3');
    const textFrom = (s) => run(sketch(TEXT), { input: { s } }).globals.s;
    expect(textFrom(input.line)).toBe('1 2');
    input.line.fill(97);
    expect(textFrom(input.line)).toBe('aa');
  });

  test('is a string in any copy, if its column has a cell that can only be a text', () => {
    const examples = readExamples('input.s,input.a,output.t\n(),1 2,\n12,007,x\n)(,3,null');
    expect(structuredClone(examples)).toMatchObject([
      { input: { s: '()', a: [1, 2] }, output: { t: '' } },
      { input: { s: '12' }, output: { t: 'x' } },
      { input: { s: ')(', a: 3 }, output: { t: 'null' } },
    ]);
  });
});

test.each([
  ['input.a,output.n\n1 2,0\n1 256,0', '3 «256» input.a[1] is 256, which does not fit'],
  [
    '{"input": {"a": [1]}, "output": {"n": 0}}\n{"Input.a": [-1], "output.n": 0}',
    '2 «-1» input.a[0]',
  ],
  ['{"input": {"a": [1]},\n"output": {"n": "0x10000"}}', '2 «"0x10000"» output.n'],
  [
    'input.a,output.n\n0306,0',
    'the one number 306 or a list of 4 digits; write [306] or [0, 3, 0, 6]',
  ],
  ['{"output": {"a": "01"}}', '1 «"01"» output.a is \'01\', which may be'],
  ['input.c,output.n\n7,0', "2 «7» input.c may be the number 7 or the character '7'"],
  ['output.s\nabc', "2 «abc» output.s is 'abc', which takes 3 bytes"],
])('a value in %j is refused at its place', (file, expected) => {
  expect(refusalIn('uint8_t a[N]; uint16_t n; char c, s[2];', file)).toContain(expected);
});

test.each([
  [{ s: '<b>', u: 4294967295 }, undefined],
  [{ s: [60, null, 62, 0] }, undefined],
  [{ s: '<b' }, 's is "<b>", not "<b"'],
  [{ s: [60, 98, 62, 1] }, 's[3] is 0, not 1'],
  [{ u: '0x80000000' }, 'u is 4294967295, not 2147483648'],
])('the output %j is compared, and shown as a text or without a sign', (output, difference) => {
  const program = sketch('char s[4] = "<b>"; unsigned u = -1;');
  const { misses } = evaluate(program, [{ input: {}, output }]);
  expect(misses.map((miss) => describeMiss(miss).message.split(': ')[1])).toEqual(
    difference ? [difference] : [],
  );
  expect(missesDisplay(misses).data['text/html']).not.toContain('<b>');
});

test.each([
  '{"input": {"s": "é,"}, "output": {"n": 0}}\n{"input": {"s": "xa\\""}, "output": {"n": 1}}',
  'input.s,output.n\n"é,",0\n"xa""",1',
])('the examples that a verdict suggests can be added to %j', (file) => {
  const text = `${TEXT} void main() { n = 0; for (int i = 0; i < N; i++) <% n = observe(n, s[i]); decoder(choose(0, 1)) %>; }`;
  const { questions } = train(sketch(text), readExamples(file));
  expect(questions.length).toBeGreaterThan(0);
  for (const { input, like, output } of questions) {
    const line = blankExample(input, like, output).replace(/\?(}}|$)/, '1$1');
    expect(boundIn(text, `${file}\n${line}`)[2]).toEqual({ s: expect.any(String), ...input, n: 1 });
    expect(typeof input.s).toBe('string');
  }
});

test('a notebook marks a wrong text from its first difference on', () => {
  const long = 'x'.repeat(50);
  const example = { input: { s: `${long}ab` }, output: { s: `${long}ac` } };
  const { data } = missesDisplay(evaluate(sketch(TEXT), [example]).misses);
  expect(data['text/plain']).toMatch(/expected +s = …"x{38}a\*c"\*\n +got +s = …"x{38}a\*b"\*/);
});

test.each([
  ['10 20 31', '1f a0 03', '1f'],
  ['03', '10 1E', '1E'],
  ['102031', '1fa003', '1fa003'],
  ['[10 20]', '[10 ff]', 'ff'],
])(
  'hexadecimal bytes without 0x are refused from the first row on: %s, %s',
  (first, second, word) => {
    const [example] = readExamples(`input.a,output.y\n${first},0\n${second},1`);
    const binder = new Binder(parse('#define N 1\nunsigned char a[N]; int y;').executable);
    expect(refusalOf(() => binder.bindAll([example]))).toMatchObject({
      marks: word,
      hint: expect.stringContaining('write 0x before every'),
    });
  },
);
