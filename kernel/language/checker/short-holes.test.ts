import { describe, expect, test } from '@jest/globals';
import { testMistakes } from '../../../test/support/behaviour.ts';
import { parse } from '../parse.ts';

const holesIn = (text) => parse(`#include <stdint.h>\n${text}`).core.holes;

test.each([
  ['uint16_t x = ??;', { type: 'uint16' }],
  ['uint8_t x; x = (??);', { type: 'uint8' }],
  ['unsigned f() { return ??; }', { type: 'unsigned' }],
  ['uint8_t x; x = x + ??;', { type: undefined }],
  ['uint8_t x; x += ??;', { type: undefined }],
  ['void f(char c) {} f(??);', { type: undefined }],
  ['int x; if (??(x)) x++;', { values: [0, 1] }],
  ['int x; x = x && !??(x);', { values: [0, 1] }],
  ['_Bool x = ??;', { values: [0, 1] }],
  ['int x = ??(x, -1..1);', { values: [-1, 0, 1] }],
  ['int x = ??(0..100000);', { values: undefined, range: { low: 0, high: 100000 } }],
  ['print(??(0..0xffffffff));', { type: 'unsigned' }],
])('the hole in %j decides %j', (text, wanted) => {
  const [{ type, values, range }] = holesIn(text)[0].decisions;
  expect({ type, values, range }).toMatchObject(wanted);
});

test('a hole that a macro copies is one hole, and two that are written apart are two', () => {
  expect(holesIn('#define KEY ??\nint x = 1 + KEY + KEY;')).toHaveLength(1);
  expect(holesIn('#define TWICE(v) (v) + (v)\nint x = TWICE(??);')).toHaveLength(1);
  expect(holesIn('int x = ?? + ??;')).toHaveLength(2);
});

describe('mistakes', () => {
  testMistakes([
    ['«??»;', "nothing uses this hole's value"],
    ['int x = ??(x, «0-9»);', 'not a range', '0..9'],
    ['int a[«??»];', "an array's size must be a constant"],
    ['int a[2], x = ??(«a»);', 'is an array', 'a[i]'],
    ['int n, x = ??(0..«n»);', 'must be a constant'],
    ['int x = «??(3..1)»;', 'empty'],
    ['unsigned char x = «??(0..256)»;', 'unsigned char'],
  ]);
});
