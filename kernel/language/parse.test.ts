import { describe, expect, test } from '@jest/globals';
import { behaviourOf, testMistakes } from '../../test/support/behaviour.ts';
import { wholeOf } from '../diagnostics/source.ts';
import { parseSyntax } from './parse.ts';
import { printTree } from './print-tree.ts';

describe('what HNCP leaves out of C', () => {
  testMistakes([
    ['int «*p»;', 'HNCP has no pointers in globals', 'an index'],
    ['void f() { static int «*p»; }', 'HNCP has no pointers in globals or static variables'],
    ['int («*»f)(int);', 'HNCP has no pointers to functions'],
    ['void f(int *«*»p) {}', 'HNCP has no pointers to pointers'],
    ['void f(int *p) { print(*&«p»); }', 'HNCP has no pointers to pointers'],
    ['void f() { int «*»p[2]; }', 'HNCP has no arrays of pointers'],
    ['int «*»f() {}', 'HNCP has no pointers as results', 'return an index'],
    ['void f(«void *p») {}', 'HNCP has no pointers to void'],
    ['void f() { int *p = «malloc»(4); }', 'HNCP has no malloc'],
    ['void f(int n, «...») {}', 'a varying number of arguments'],
    ['int n; void f() { int a[«n»]; }', 'must be a constant', 'no arrays of varying length'],
    ['int x; x«->»y = 1;', 'HNCP has no structs'],
    ['«union» u { int x; };', 'HNCP has no unions'],
    ['void f(«double» x) {}', "HNCP has no type 'double'"],
    ['int x = «(float)1»;', 'HNCP has no casts to float'],
    ['int x = «1.5»;', 'HNCP has no arithmetic on floats'],
    ['int x = «.5»;', 'HNCP has no arithmetic on floats'],
    ['int x = «1e3»;', 'HNCP has no arithmetic on floats'],
    ['«struct» point { int x; };', 'HNCP has no structs'],
    ['int p; p«.»x = 1;', 'HNCP has no structs'],
    ['void f() { «goto» end; }', 'HNCP has no goto'],
    ['void f() { «end»: return; }', 'HNCP has no goto'],
    ['int «long» x;', "HNCP has no type 'long'"],
    ['int x = «1UL»;', "HNCP has no type 'long'"],
    ['unsigned h; h = «h * 2654435761» >> 16;', "HNCP has no type 'long'", 'write a u'],
    ['«uint64_t» x;', "HNCP has no type 'uint64_t'"],
    ['«uint8_t» x;', "there is no type 'uint8_t'", '#include <stdint.h>'],
    ['typedef int count; «cuont» x;', "there is no type 'cuont'", "'count'"],
    ['__attribute__((«constructor»)) void f() {}', "HNCP has no attribute 'constructor'"],
    ['int x = «_Generic»(1, int: 2);', 'HNCP has no _Generic'],
    [
      '#include <string.h>\nchar s[2]; «strcpy»(s, "a");',
      "no function 'strcpy'",
      'has only printf',
    ],
  ]);
});

describe('tokens', () => {
  testMistakes([
    ['int x = «09»;', 'must be octal'],
    ['int x = «12ab»;', 'is not a number'],
    ['int x = «4294967296»;', 'does not fit in 32 bits'],
    ["int x = «'ab'»;", 'one ASCII character'],
    ["int x = «'中'»;", 'one ASCII character'],
    ["int x = «'\\q'»;", 'one ASCII character'],
    ["int x = «'»a;", 'never closed'],
    ['int x; «/* x;»', 'never closed', '*/'],
    ['int x = 1 «@» 2;', "unexpected character '@' (U+0040)"],
    ['int «和»;', 'U+548C'],
  ]);
});

describe('punctuation pasted from a PDF', () => {
  testMistakes([
    ['int x«；»', 'U+FF1B', 'type ; in'],
    ['int x«。»', 'U+3002', 'type ; in'],
    ['int x«，»y;', 'U+FF0C', 'type , in'],
    ['print«（»1);', 'U+FF08', 'type ( in'],
    ['int in; in«＝»1;', 'U+FF1D', 'type = in'],
    ['int x = «−»1;', 'U+2212', 'type - in'],
    ['if (1 «≤» 2);', 'U+2264', 'type <= in'],
    ['putchar(«‘»a’);', 'U+2018', "type ' in"],
    ['«＃»define N 1', 'U+FF03', 'type # in'],
    ['«〈»% observe(); decoder(id) %>;', 'unexpected character', 'type < in'],
    ['<«％» observe(); decoder(id) %>;', 'U+FF05', 'type % in'],
    ['int x; (% x = observe(); decoder(id) %«）»;', 'U+FF09', 'type ) in'],
    ['int x; <% x = observe(); decoder(id(0«…»9)) %>;', 'U+2026', 'type .. in'],
    ['int x = 1«２»;', 'U+FF12', 'type 2 in'],
    ['int x = 3 «–» 1;', 'U+2013', 'type - in'],
    ['int x = 3 «—» 1;', 'U+2014', 'type - in'],
    ['int x = 3 «ˆ» 1;', 'U+02C6', 'type ^ in'],
    ['printf(«“»%d”);', 'U+201C', 'type " in'],
    ["putchar('a«’»);", 'U+2019', "type ' in"],
    ['#de«ﬁ»ne N 1', 'U+FB01', 'type fi in'],
    ['int o«ﬀ»set;', 'U+FB00', 'type ff in'],
    ['#define «Ｎ» 4', 'U+FF2E', 'type N in'],
    ['#define N «４»\nint a[N];', 'U+FF14', 'type 4 in'],
    ['#include «＜»stdio.h>', 'U+FF1C', 'type < in'],
    ['#define si«\u200b»ze 3\nint a[size];', 'U+200B', 'invisible; delete it'],
    ['<% observe(); trans«\u00ad»form(); decoder(id) %>;', 'U+00AD', 'invisible; delete it'],
  ]);

  test('does no harm where it is not read', () => {
    const text = `#define NOTE （注）\n#pragma “x”\n#if 0\n；\n#deﬁne\n#endif\nprint(1); // ，`;
    expect(behaviourOf(text).printed).toBe('1\n');
  });
});

describe('directives', () => {
  testMistakes([
    ['#«defnie» N 1', 'no directive', "'define'"],
    ['#define «3» 1', "expected a macro's name"],
    ['«#include "mine.h"»', 'cannot include'],
    ['«#include <math.h>»', 'cannot include', '<stdio.h>'],
    ['«#if 1»\nint x;', 'has no #endif'],
    ['«#endif»', 'has no #if'],
    ['#if 0\n#else\n«#elif 1»\n#endif', 'comes after the #else'],
    ['#if «defined»(N\n#endif', "needs a ')'"],
    ['#if 1 «2»\n#endif', 'expected the end of the condition'],
    ['«#error too small»', 'stops itself'],
    ['#define N 1.5\nint x = «N»;', 'HNCP has no arithmetic on floats'],
  ]);
});

describe('syntax', () => {
  testMistakes([
    ['int x = 1«»\nint y;', "expected ';' but found 'int'"],
    ['print(1«»', "expected ',' or ')' but found the end"],
    ['int x = «;»', 'expected an expression'],
    ['int «while»;', 'expected a name'],
    ['void f() «{» if (1) {}', 'never closed'],
    ['«}»', 'expected an expression'],
    ['«else» print(1);', "has no 'if'"],
    ['if (1) «int» x;', 'a declaration cannot stand here', 'braces'],
    ['int a[2] = {1 «2»};', "expected ',' or '}'"],
    ['«int void» x;', 'cannot go together'],
    ['static «x» = 1;', 'needs a type'],
    ['int f(«x») {}', "a parameter's type"],
    ['f(«x») {}', "a parameter's type"],
    ['int f(«void x») {}', 'cannot be void'],
    ['«_Static_assert(sizeof(int) == 2, "small")»;', 'static assertion fails'],
    ['«3»(1);', 'only a function can be called'],
    ['void f() {}\nf()«.»\n', "expected ';' but found '.'", 'full stop'],
  ]);
});

describe('misspelt keywords', () => {
  testMistakes([
    ['int f() { «retrun» 1; }', 'not a keyword', "'return'"],
    ['«itn» x;', 'not a keyword', "'int'"],
    ['«whlie» (1) {}', 'not a keyword', "'while'"],
    ['void f() { «swtich» (1) {} }', 'not a keyword', "'switch'"],
    ['«fro» (int i = 0; i < 2; i++);', 'not a keyword', "'for'"],
    ['if (1) {} «esle» {}', 'not a keyword', "'else'"],
    ['do {} «whle» (1);', "expected 'while'", "'while'"],
    ['switch (1) { «defualt»: ; }', 'no labels', "'default'"],
    ['print «1»;', "expected ';'"],
  ]);
});

test.each([
  ['2', 2],
  ['(-2)', -2],
])('a macro that only an #if uses may be given its own value, %s, and no other', (body, value) => {
  const text = `#define FAST ${body}\n#if FAST\nprint(1);\n#endif`;
  expect(behaviourOf(text, { input: { FAST: value } }).printed).toBe('1\n');
  expect(() => behaviourOf(text, { input: { FAST: -value } })).toThrow('cannot be set');
});

test('the syntax tree prints one node a line', () => {
  const tree = parseSyntax([wholeOf({ name: 'sketch', text: '#define N 2\nif (x) x -= N;' })]);
  expect(printTree(tree).split('\n')).toEqual([
    'if',
    '  arms:',
    '    test: name x',
    '    body: expression',
    '      expression: assign -',
    '        left: name x',
    '        right: macro N',
    '          value: number 2',
    '',
  ]);
});
