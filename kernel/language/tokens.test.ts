import { describe, expect, test } from '@jest/globals';
import { wholeOf } from '../diagnostics/source.ts';
import { tokenize } from './tokens.ts';

const tokensOf = (text: string) => tokenize(wholeOf({ name: 'sketch', text }));

test.each([
  ['0', 0, undefined],
  ['017u', 15, true],
  ['0XfFU', 255, true],
  ['0b101', 5, undefined],
  ['4294967296', 2 ** 32, undefined],
])('the number %s', (text, value, isUnsigned) => {
  expect(tokensOf(text)).toMatchObject([{ kind: 'number', value, isUnsigned }]);
});

test.each([
  ['""', []],
  [String.raw`"a\n\0\1011\x7fz\"\\"`, [97, 10, 0, 65, 49, 127, 122, 34, 92]],
  [String.raw`"é\u00e9\U0001F600；"`, [...Buffer.from('éé😀；')]],
  ['"a\\\nb\\ \r\nc"', [97, 98, 99]],
  ['"/*//"', [47, 42, 47, 47]],
])('the string %s', (text, bytes) => {
  expect(tokensOf(`${text};`)).toMatchObject([{ kind: 'string', bytes }, { text: ';' }]);
});

test.each([
  ['a??(b)?c##d', 'a ?? ( b ) ? c ## d'],
  ['F(%, x) F(x, %) F(%) F(%=)', 'F ( % , x ) F ( x , % ) F ( % ) F ( %= )'],
  ['(% f() %)', '(% f ( ) %)'],
  ['L + u8 "a" "b\\\\" c', 'L + u8 "a" "b\\\\" c'],
])('%s is split', (text, expected) => {
  expect(tokensOf(text).map((token) => token.text)).toEqual(expected.split(' '));
});

test('a token goes on over a backslash at the end of a line, and its span has all of it', () => {
  const text = 'a\\\nb \\\n1\\\r\n2\\\n+\\\n= /\\\n/ x\\\ny\nz';
  expect(
    tokensOf(text).map((token) => [token.text, text.slice(token.span.start, token.span.end)]),
  ).toEqual([
    ['ab', 'a\\\nb'],
    ['12', '1\\\r\n2'],
    ['+=', '+\\\n='],
    ['z', 'z'],
  ]);
});

describe('invalid tokens', () => {
  test.each([
    ['1L', "no type 'long'"],
    ['0x1llu', "no type 'long'"],
    ['1uu', 'not a number'],
    ['1.5f', 'no arithmetic on floats'],
    ['1e3f', 'no arithmetic on floats'],
    ['"a', 'never closed'],
    ['"a\\"', 'never closed'],
    ['"\\q"', "no escape '\\q'"],
    ['"\\x"', 'needs hexadecimal digits'],
    ['"\\x100"', 'does not fit in a byte'],
    ['"\\400"', 'does not fit in a byte'],
    ['"\\u12"', 'needs 4 hexadecimal digits'],
    ['"\\ud800"', 'no Unicode character'],
    ['L"a"', 'wide or prefixed'],
    ['u8"a"', 'wide or prefixed'],
    ["L'x'", 'wide or prefixed'],
  ])('%s', (text, message) => {
    const [token, next] = tokensOf(`${text}\n;`);
    expect([token.kind, token.text, next.text]).toEqual(['invalid', text, ';']);
    expect(token.problem!.message).toContain(message);
  });
});
