import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { HncpError } from '../../kernel/index.ts';
import { testMistakes } from '../../test/support/behaviour.ts';
import { generateC } from './c/generate.ts';
import { readSpecification } from './read-specification.ts';

const read = (text) => readSpecification({ name: 'spec', text });
const plain = (text) =>
  JSON.parse(JSON.stringify(read(text), (key, value) => (key === 'span' ? undefined : value)));
const shapeOf = (nests) =>
  nests.map(({ construct, inside }) => `${construct}(${shapeOf(inside)})`).join(' ');

const FIGURE_2 = `(program (func (type double) (name f1) (input (int 2)) (output (double 1))
  (const (for 2(while 3)))))`;

test('a number after a construct is its depth', () => {
  expect(shapeOf(read(FIGURE_2).functions[0].nests)).toBe('for(for(while(while(while()))))');
  const [{ nests }] = read(
    '(program (func (input (int 1)) (const (do 1 (if 2) (switch 1)) (for 1))))',
  ).functions;
  expect(shapeOf(nests)).toBe('do(if(if()) switch()) for()');
});

test.each([
  ['a byte order mark and CRLF', `\ufeff${FIGURE_2.replaceAll('\n', '\r\n')}`],
  ['capitals', FIGURE_2.toUpperCase().replace('F1', 'f1')],
  ['comments', `; 図 2 (\n${FIGURE_2.replace('\n', '//for 文が 2 つ)\n')}`],
  ["a listing's line numbers", `1: ${FIGURE_2.replace('\n', '\n2:')}`],
  [
    'what it could leave out',
    '(program (func (const (for 2 (while 3))) (input (int 2) (double 0))))',
  ],
])('figure 2 means the same with %s', (_, text) => {
  expect(plain(text)).toEqual(plain(FIGURE_2));
});

test('groups have types, stars and counts', () => {
  const text = '(program (func (input (int* 2) (double * 1) (p 3))) (struct (int 1) (name p)))';
  const point = { name: 'p', members: [{ type: 'int', isPointer: false, count: 1 }] };
  expect(plain(text).functions[0].inputs).toEqual([
    { type: 'int', isPointer: true, count: 2 },
    { type: 'double', isPointer: true, count: 1 },
    { type: point, isPointer: false, count: 3 },
  ]);
});

test('recursion is a call of itself, unless the function is in a cycle', () => {
  const func = (name, calls) =>
    `(func (name ${name}) (input (int 1)) (recursion 2) (call ${calls}))`;
  const { functions } = read(`(program ${func('f', 'g')} ${func('g', 'f')} ${func('h', 'f')})`);
  expect(functions.map(({ calls }) => calls)).toEqual([['g'], ['f'], ['f', 'h']]);
});

describe('a mistake is pointed at', () => {
  const func = (more) => `(program (func (input (int 1)) ${more}))`;
  const twice = '(input (int 1)) (recursion 20) (call f1 f2)';
  testMistakes(
    [
      [`«(»${FIGURE_2.slice(1, -1)}`, 'never closed', 'add ) at the end'],
      [`${FIGURE_2}«)»`, 'closes nothing'],
      ['(program (func (input (int 1)))) «(»func)', 'after the end'],
      ['«»', 'empty'],
      ['«（program»', 'U+FF08', 'type ('],
      ['(«func»)', "expected program, not 'func'"],
      ['(«program»)', 'no function'],
      ['(program «f1»)', 'expected a list'],
      ['(program «(»))', 'expected func, global, struct, option or holes'],
      ['(program («func»))', 'f1 has no input'],
      [func('(«ouput» (int 1))'), "not 'ouput'", "'output'"],
      [func('(type «float»)'), 'int, double or void'],
      [func('(type int) («type» int)'), 'given twice'],
      [func('(type int «double»)'), 'only one value'],
      [func('(type int) («output» (double 1))'), 'returns int, but none'],
      [func('(«output» (int 0))'), 'no output'],
      [func('(local (int«*» 1))'), 'only an input'],
      [func('(local («int»))'), 'a whole number from 0 to 100 after int'],
      [func('(local (int «-1»))'), "not '-1'"],
      [func('(local (int 60) («double» 60))'), 'more than 100 numbers'],
      [func('(const (for «0»))'), 'from 1 to 32'],
      [func('(const (for 20 («if» 20)))'), 'at most 32 deep'],
      [`(«program» (func (input (int 1)) (const ${'(if 30)'.repeat(67)})))`, '2,000 constructs'],
      [func('(const («goto» 1))'), 'for, while, do, if or switch'],
      [func('(name «a-b»)'), 'a name is a letter'],
      [func('(name «main»)'), 'keeps the name'],
      [func('(name «sin»)'), 'keeps the name'],
      [func('(name «x1»)'), 'use the name x1'],
      [func('(call «f3»)'), 'no function f3'],
      [func('(name «f») (call f)'), 'without end', '(recursion 3)'],
      [`(program («func» ${twice}) (func ${twice}))`, 'more than 10,000 calls'],
      ['(program (func (input (int 1))) (func (name «f1») (input (int 1))))', 'used twice'],
      ['(program (func (input (int 1))) («struct» (name p)))', 'no members'],
      [
        '(program (func (input (int 1))) (option «cancelling-calls»))',
        'no function takes a pointer',
      ],
      [`${'('.repeat(100)}«(»`, 'at most 100 deep'],
    ],
    read,
  );
});

test('a damaged specification is refused with a message, or else met', () => {
  const whole = `(program (struct (name p) (int 1)) (global (p 1)) (option count) (holes 2)
    (func (name f) (type void) (input (p* 1)) (output (int 1)) (const (if 1 (do 2))) (recursion 2) (call f)))`;
  const tokens = whole.match(/[()*]|[^\s()*]+/g);
  const edits = fc.array(
    fc.tuple(fc.nat(tokens.length), fc.nat(4), fc.subarray(tokens, { maxLength: 2 })),
    { maxLength: 2 },
  );
  fc.assert(
    fc.property(edits, (each) => {
      const damaged = each.reduce(
        (left, [at, count, added]) => left.toSpliced(at, count, ...added),
        tokens,
      );
      try {
        expect(generateC(read(damaged.join(' ')), 1).files.size).toBe(2);
      } catch (error) {
        expect(error).toBeInstanceOf(HncpError);
        expect(error.diagnostic.span).toBeDefined();
      }
    }),
    { numRuns: 500 },
  );
});
