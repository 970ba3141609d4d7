import { describe, expect, test } from '@jest/globals';
import { refusalOf, testMistakes } from '../../../test/support/behaviour.ts';
import { pictureExtent } from '../../core/layers.ts';
import { layOut } from '../../dvm/layout.ts';
import { parse } from '../parse.ts';

const DATA = 'float f, v[3], m[4][6], x[2][8][8]; int n, a[3]; void one(float p) {}\n';
const withData = (text) => parse(DATA + text);
const holesIn = (text) => withData(text).core.holes;

test('a hole knows the type and the shape of all that it observes', () => {
  const [mixed, plain] = holesIn('n = ??(x[n], n, f, m, m[1], x[0][1][2]); n = ??(n);');
  expect(mixed.types).toEqual(['float', 'int', 'float', 'float', 'float', 'float']);
  expect(mixed.shapes).toEqual([[8, 8], [], [], [4, 6], [6], []]);
  expect(plain.shapes).toBeUndefined();
});

test('a hole that a macro copies is one hole for each shape', () => {
  const holes = holesIn(
    '#define SEE(p) ??(p)\nn = SEE(x[0]) + SEE(m) + SEE(x[1]) + SEE(f) + SEE(v[0]) + SEE(n);',
  );
  expect(holes.map(({ shapes }) => shapes)).toEqual([[[8, 8]], [[4, 6]], [[]], undefined]);
});

test('the layers up to the first linear are for pictures, if conv or pool is among them', () => {
  const hole = (layers) =>
    holesIn(`<% n = observe(x[0], v); transform(${layers}); decoder(id) %>;`)[0];
  expect(hole('tanh, conv(4, 3), pool(6), relu, linear(5), relu')).toMatchObject({
    pictureLayers: [
      { kind: 'tanh' },
      { kind: 'conv', channels: 4, size: 3 },
      { kind: 'pool', size: 6 },
      { kind: 'relu' },
    ],
    layers: [{ kind: 'linear', width: 5 }, { kind: 'relu' }],
  });
  expect(hole('relu, linear(5)').pictureLayers).toBeUndefined();
});

test.each([
  [[28, 20], [28, 20, 1], false],
  [[32, 20, 3], [32, 20, 3], false],
  [[3, 32, 20], [32, 20, 3], true],
  [[4, 9, 4], [4, 9, 4], false],
])('an array of %j is a picture of %j', (shape, extent, hasChannelsFirst) => {
  expect(pictureExtent(shape)).toEqual({ extent, hasChannelsFirst });
});

test.each([
  ['int n = ??(x[0]);', ['W']],
  ['int n = ??(x);', ['N', 'W']],
  ['int n = ??(x[0][0]) + len(x[0]);', []],
  ['void g(float p[N][W]) {} g(x);', []],
  ['void g(float p[2][W]) {} g(x);', ['N']],
  ['void g(float p[W]) { print(??(p)); } g(x[0]);', ['W']],
])('%j fixes the macros %j', (text, fixed) => {
  const { macros } = parse(`#define N 2\n#define W 3\nfloat x[N][W]; ${text}`).core;
  expect(macros.filter(({ fixedBy }) => fixedBy).map(({ name }) => name)).toEqual(fixed);
});

test('floats take no cells, and their number is limited', () => {
  const { executable } = parse('#define N 1\nint a[2]; float f, x[N][1024][1024]; int b;');
  const layoutAt = (n) => layOut(executable, { macros: new Map([['N', n]]), lengths: new Map() });
  expect(layoutAt(255).globalCells).toBe(3);
  expect(refusalOf(() => layoutAt(256))).toMatchObject({
    message: "'x' cannot have the size 256 by 1024 by 1024",
    hint: expect.stringContaining('268,435,456 floats'),
  });
});

describe('no float is taken for an integer', () => {
  const uses = `n = @; | n += @; | int k = @; | int k[] = {@}; | _Bool k = @; | n = 1 + @; | n = @ < 1; | n = -@; | n = !@;
    | n = (int) @; | (void) @; | @; | n = (n, @); | n = n ? @ : 0; | n = @ ? 1 : 0; | n = n && @; | if (@); | while (@);
    | switch (@) {} | n = a[@]; | n = *@; | n = 0[@]; | { int *p = @; } | { int *p = a + @; } | print(@); | printf("%d", @);
    | printf("%s", @); | puts(@); | n = strlen(@); | putchar(@); | assert(@); | n = abs(@); | n = max(@, 1);
    | int g() { return @; } | void g() { return @; } | void g(int k) {} g(@); | void g(int *k) {} g(@); | int k[@];
    | enum { K = @ }; | n = ??(0..@); | n = ??(@ + 1); | <% n = observe(); decoder(choose(@, 1)) %>;`;
  const mistakes = (real, what) =>
    uses
      .split('|')
      .map((use): [string, string] => [
        use.trim().replace('@', `«${real}»`),
        `'${real}' is ${what}`,
      ]);
  testMistakes([...mistakes('v[1]', 'a float'), ...mistakes('m', 'an array of floats')], withData);
});

describe('mistakes', () => {
  const hole = (observed, layers) =>
    `<% n = observe(${observed}); transform(${layers}); decoder(id) %>;`;
  testMistakes(
    [
      ['«f» = v[0];', 'cannot be changed'],
      ['{ float most = v[0]; «most» = v[n]; }', 'cannot be changed', 'keep its index'],
      ['n = ??(«v[1]» - v[0], 0..1);', 'is a float', 'observe both values'],
      ['unsigned char «k[24][24][3]»;', 'at most two dimensions', 'array of float'],
      ['n = ??(«a», 0..1);', 'is an array', 'only if it is of float'],
      ['«v[0]»++;', 'cannot be changed'],
      ['swap(«v[0]», v[1]);', 'cannot be changed'],
      ['<% «f» = observe(n); decoder(id) %>;', 'cannot be changed'],
      ['<% observe(f); decoder(manipulate(«f»)) %>;', 'cannot be changed'],
      ['<% observe(v); decoder(permute(«v[0]», v[1])) %>;', 'cannot be changed'],
      ['<% observe(v[0], v[1]); decoder(choose(«swap», nop)) %>;', 'observed value 1 is of float'],
      ['<% observe(f); decoder(choose(«INC», nop)) %>;', 'needs an integer'],
      ['<% n = observe(v[n++]); decoder(choose(«dup», 0)) %>;', 'needs an integer'],
      ['<% n = observe(n, f); decoder(choose(dup, «+»)) %>;', 'observed value 2 is of float'],
      ['n = ??(«f[0]»);', "'f' is not an array"],
      ['n = ??(«f[a]»);', "'f' is not an array"],
      ['n = ??(«m[0][0][0]»);', 'only 2 dimensions'],
      ['n = ??(&«f»);', 'no pointers to floats'],
      ['float «*»p;', 'no pointers to floats'],
      ['void g(float «*»p) {}', 'no pointers to floats', 'state all its sizes'],
      ['void g(«float p[][6]») {}', 'needs all its sizes'],
      ['«float» g() { return f; }', 'no floats as results'],
      ['«float» g();', 'no floats as results'],
      ['one(«(float) n»);', 'no casts to float'],
      ['«unsigned float» k;', 'cannot go together'],
      ['«float int» k;', 'cannot go together'],
      ['float k = «f»;', 'only from the input'],
      ['extern float «k[]»; float k[] = {1};', 'needs a size'],
      ['static float «k»;', 'cannot be static'],
      ['float «k[1][1][1][1][1]»;', 'at most four dimensions'],
      ['{ float «k[3]»; }', 'a global or a parameter'],
      ['{ float «k»; }', 'needs a value'],
      ['{ float «k = {}»; }', 'needs a value'],
      ['{ float k = «1»; }', "expected float, which '1' is not"],
      ['{ float k = «??(n)»; }', 'expected float'],
      ['{ float k = «v[??(k)]»; }', "'k' has no value yet"],
      [
        'switch (n) { case 0:; float k = f; while (n) { case «1»: one(k); } }',
        "leave the float 'k'",
      ],
      ['one(«v»);', "expected float, but 'v' is float[3]"],
      ['void g(float p[6][4]) {} g(«m»);', "expected float[6][4], but 'm' is float[4][6]"],
      ['void g(float p[3]) {} g(«a»);', 'expected float[3]'],
      ['enum { K = 3 }; float k[K]; void g(float p[4]) {} g(«k»);', 'expected float[4]'],
      ['void g(float p[3]); void «g»(float p[4]) {}', 'disagrees'],
      ['property p(«float k») {}', 'cannot have a float'],
      ['float k[0]; n = ??(«k»);', 'empty array'],
      ['float k[len(a)]; n = ??(«k»);', "cannot depend on an array's length"],
      ['float k[4096][4096]; n = ??(k, «f»);', 'at most 16,777,216 numbers'],
      [hole('n', '«conv»(1, 1)'), 'two or three dimensions'],
      [hole('v', '«pool»(1)'), 'two or three dimensions'],
      [hole('m', 'linear(4), «conv»(1, 1)'), 'after linear'],
      [hole('m', '«conv»(3)'), 'conv(8, 3)'],
      [hole('m', 'conv(«0», 3)'), 'from 1 to 1024'],
      [hole('x[0], m', 'conv(2, 2), pool(2), «conv»(2, 2)'), 'is 1 by 2 here'],
    ],
    withData,
  );
});
