import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { refusalOf } from '../../test/support/behaviour.ts';
import { idxFile, jpegFile, npyFile, pngFile } from '../../test/support/data-files.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { positionOf, textOf } from '../diagnostics/source.ts';
import { readJsonExamples } from '../examples/json.ts';
import { withFolder } from '../examples/origin.ts';
import { readPlainLines } from '../examples/plain.ts';
import { checkExamples, readExamples } from '../examples/read.ts';
import { parse } from '../language/parse.ts';
import { Binder } from './binding.ts';
import { evaluate } from './evaluate.ts';
import { run } from './run.ts';

const SIX = [1, 2, 3, 4, 5, 6];
const TWELVE = [...SIX, 7, 8, 9, 10, 11, 12];
const GREY = pngFile(3, [
  [1, 2, 3],
  [4, 5, 6],
]);
const RED_AND_BLUE = [255, 0, 0, 0, 0, 255];

/** Four quarters of different greys, each of whole JPEG blocks. */
const QUARTERS = Array.from({ length: 16 }, (_, row) =>
  Array.from({ length: 32 }, (_, column) => 80 * (2 * (row >> 3) + (column >> 4))),
);

const folder = scratchFolder({
  'grey.png': GREY,
  'my cat (1).png': GREY,
  'padded.png': Buffer.concat([GREY, Buffer.from('\n')]),
  'cut.png': GREY.subarray(0, 50),
  'deep.png': pngFile(2, [[0xff, 0xff, 0x80, 0x80]], 0, 16),
  'bits.png': pngFile(2, [[0b1000_0000]], 0, 1),
  'palette.png': pngFile(2, [[1, 0]], 3, 8, RED_AND_BLUE),
  'colour.png': pngFile(2, [RED_AND_BLUE, [0, 255, 0, 9, 9, 9]], 2),
  'ink.png': pngFile(3, [[0, 0, 0, 255, 0, 51]], 4),
  'chalk.png': pngFile(3, [[255, 0, 255, 255, 255, 51]], 4),
  'vast.png': pngFile(2 ** 24 + 1, [[0]]),
  ...Object.fromEntries(
    [1, 2, 3, 4, 5, 6, 7, 8].map((turn) => [`${turn}.jpg`, jpegFile(QUARTERS, turn)]),
  ),
  'two.gz': gzipSync(idxFile([2, 2, 3], TWELVE)),
  'shorts.idx': idxFile([2], [0xff, 0xfe, 1, 0], 0x0b),
  'floats.idx': idxFile([1], [0x3f, 0xc0, 0, 0], 0x0d),
  'cut.idx': idxFile([3], [1, 2]),
  'rows.npy': npyFile('<f8', [2, 3], Float64Array.from(SIX)),
  'rows.npy.gz': gzipSync(npyFile('<f4', [2, 3], Float32Array.from(SIX))),
  'columns.npy': npyFile(
    '|u1',
    [2, 2, 3],
    Uint8Array.of(1, 7, 4, 10, 2, 8, 5, 11, 3, 9, 6, 12),
    true,
  ),
  'longs.npy': npyFile('<i8', [2], BigInt64Array.of(-3n, 2n ** 40n)),
  'halves.npy': npyFile('<f2', [2], Uint16Array.of(0x3e00, 0xc000)),
  'truths.npy': npyFile('|b1', [2], Uint8Array.of(1, 0)),
  'big-endian.npy': npyFile('>f4', [2], Float32Array.of(1, 2)),
  'complex.npy': npyFile('<c8', [2], Float32Array.of(1, 2, 3, 4)),
  'gaps.npy': npyFile('<f8', [3, 2], Float64Array.of(1, 2, 3, NaN, 1e39, 6)),
  'notes.txt': 'no picture',
});

const sketch = (text) => parse(`#define N 3\n#define M 5\nfloat ${text}; int y;`);
const binderOf = (text) => new Binder(sketch(text).executable);
const lineOf = (input) => `{"input": ${input}, "output": {"y": 0}}`;
const numbersOf = ({ data }) => data.flatMap(({ numbers }) => Array.from(numbers));

function examplesIn(file) {
  const examples = readExamples(file);
  for (const { input } of examples) withFolder(input, folder);
  return checkExamples(examples);
}

const bound = (text, file) => binderOf(text).bindAll(examplesIn(file));
const numbersIn = (text, value) => numbersOf(bound(text, lineOf(`{"x": ${value}}`))[0]);

/** As "line «what the caret marks» message". */
function refusalIn(text, file) {
  const { span, message } = refusalOf(() => bound(text, file));
  return `${positionOf(span).line} «${textOf(span)}» ${message}`;
}

describe('a value', () => {
  test.each([
    ['x', '0.1', [Math.fround(0.1)]],
    ['x[4]', '[3.0000000000000001, 1e-400, "-.5", 1e20]', [3, 0, -0.5, Math.fround(1e20)]],
    ['x[N]', '2.5', [2.5]],
    ['x[N][2][1][3]', '[[[[1, 2, 3]], [[4, 5, 6]]]]', SIX],
    ['x[N][2][3]', '[]', []],
    ['x[N][2][3]', '["grey.png", [[7, 8, 9], "rows.npy#1"]]', [...SIX, 7, 8, 9, 4, 5, 6]],
    ['x[N][2][3]', '"grey.png"', SIX],
    ['x[N][2][3]', '"two.gz#0"', SIX],
    ['x[N][M][3]', '"two.gz"', TWELVE],
    ['x[N][M]', '"padded.png"', SIX],
    ['x[2][3][1]', '"two.gz#0"', SIX],
    ['x[2][3]', JSON.stringify(join(folder, 'grey.png')), SIX],
    ['x[1][2]', '"deep.png"', [255, 128]],
    ['x[1][2]', '"bits.png"', [255, 0]],
    ['x[1][2]', '"palette.png"', [29, 76]],
    ['x[2][2]', '"colour.png"', [76, 29, 150, 9]],
    ['x[2][2][1]', '"colour.png"', [76, 29, 150, 9]],
    ['x[1][3]', '"ink.png"', [255, 0, 204]],
    ['x[1][3]', '"chalk.png"', [0, 255, 51]],
    ['x[2]', '"shorts.idx"', [-2, 256]],
    ['x', '"floats.idx#0"', [1.5]],
    ['x[2][3]', '"rows.npy.gz"', SIX],
    ['x[2][2][3]', '"columns.npy"', TWELVE],
    ['x[2]', '"longs.npy"', [-3, 2 ** 40]],
    ['x[2]', '"halves.npy"', [1.5, -2]],
    ['x[2]', '"truths.npy"', [1, 0]],
    ['x[2]', '"gaps.npy#0"', [1, 2]],
  ])('for %s may be %s', (text, value, numbers) => {
    expect(numbersIn(text, value)).toEqual(numbers);
  });

  test('has its channels where the sketch declares them', () => {
    const rows = Array.from({ length: 4 }, (_, row) =>
      Array.from({ length: 15 }, (_, at) => 15 * row + at),
    );
    writeFileSync(join(folder, 'rgb.png'), pngFile(5, rows, 2));
    writeFileSync(join(folder, 'g.png'), pngFile(15, rows));
    const all = rows.flat();
    expect(numbersIn('x[4][5][3]', '"rgb.png"')).toEqual(all);
    expect(numbersIn('x[3][4][5]', '"rgb.png"')).toEqual(
      [0, 1, 2].flatMap((channel) => all.filter((at) => at % 3 === channel)),
    );
    expect(numbersIn('x[4][15][3]', '"g.png"')).toEqual(all.flatMap((grey) => [grey, grey, grey]));
    expect(numbersIn('x[N][3][4][15]', '"g.png"')).toEqual([...all, ...all, ...all]);
  });

  // The stored quarters that EXIF puts at the top left, top right, bottom left and bottom right.
  test.each(
    ['0123', '1032', '3210', '2301', '0213', '2031', '3120', '1302'].map((corners, at) => [
      at + 1,
      corners,
    ]),
  )('from a JPEG of orientation %d is upright', (turn, corners) => {
    const [rows, columns] = turn < 5 ? [16, 32] : [32, 16];
    const numbers = numbersIn(`x[${rows}][${columns}]`, `"${turn}.jpg"`);
    const found = [0, columns - 1, -columns, -1].map((at) => Math.round(numbers.at(at) / 80));
    expect(found.join('')).toBe(corners);
  });

  test('in memory may be typed arrays, sets macros, and is no result', () => {
    const program = sketch('x[N][M]; int size = 10 * N + M');
    const input = { x: [Float64Array.of(0.5, 1, 2), Uint8Array.of(3, 4, 5)] };
    expect(run(program, { input }).globals).toEqual({ size: 23, y: 0 });
    expect(refusalOf(() => run(program, { input: { x: [[1, NaN]] } })).message).toBe(
      'input.x[0][1] is NaN, not a number',
    );
  });
});

describe('a refusal marks the fault', () => {
  test.each([
    ['x[2]', '[1, 1e39]', '«1e39» input.x[1] is 1e+39, which is too large for a float'],
    ['x[2]', '[1, 1e999]', '«1e999» input.x[1] is Infinity'],
    ['x[2]', '[1, "NaN"]', `«"NaN"» input.x[1] is 'NaN', not a number`],
    ['x[2]', '[1, ""]', `«""» input.x[1] is '', not a number`],
    ['x[2]', '[1, null]', '«null» input.x[1] is null'],
    ['x[2]', '[1, true]', '«true» input.x[1] is true, not a number'],
    [
      'x[2]',
      '[1, [2, 3]]',
      '«[2, 3]» input.x[1] is a list of 2, but the sketch has a single number',
    ],
    ['x[2]', '[1]', '«[1]» input.x is a list of 1, but the sketch has a list of 2'],
    ['x[2]', '1.5', '«1.5» input.x is 1.5, but the sketch has a list of 2'],
    ['x[N][1][2]', '[[[1, 2]], [[3]]]', '«[3]» input.x[1][0] is a list of 1'],
    ['x[N]', '[1], "N": 2', 'input.x is a list of 1, but the sketch has a list of 2'],
    ['x[N][2][3]', '"grey.png", "N": 3', 'is one item, but the sketch has 3 by 2 by 3'],
    ['x[N], z[N]', '[1], "z": [1, 2]', "'N' would be 1 for 'x' but 2 for 'z'"],
    ['x[1]', '[[[[[1]]]]]', 'more than four dimensions'],
    ['x[3][2]', '"grey.png"', 'a picture of 2 rows and 3 columns, but the sketch has 3 by 2'],
    ['x[6]', '"grey.png"', 'but the sketch has a list of 6'],
    ['x[3][2]', '"rows.npy"', 'which is 2 by 3, but the sketch has 3 by 2'],
    [
      'x[N][2][3]',
      '["grey.png", "lost.png"]',
      `«"lost.png"» input.x[1] is 'lost.png': cannot read`,
    ],
    ['x[2][3]', '"two.gz#2"', 'that file has 2 items'],
    ['x[2][3]', '"grey.png#0"', 'that file has no items'],
    ['x[2][3]', '"cut.png"', 'it is cut short'],
    ['x[2][3]', '"vast.png"', 'more than 16,777,216 pixels'],
    ['x[3]', '"cut.idx"', 'promises 3 numbers, but 2 follow'],
    ['x', '"notes.txt"', 'is not a PNG, JPEG, .npy or IDX file'],
    ['x[2]', '"big-endian.npy"', 'cannot decode the .npy file'],
    ['x[2]', '"complex.npy"', 'not real numbers'],
    ['x[N][2]', '["gaps.npy#0", "gaps.npy#1"]', `«"gaps.npy#1"» input.x[1][1] is NaN`],
    ['x[2]', '"gaps.npy#2"', 'input.x[0] is infinite, or too large'],
    ['x, z', '1', "the input gives no value for 'z'"],
    ['x; int n', '0.5, "n": 3.0000000000000001', 'input.n is 3.0000000000000001, not an integer'],
  ])('for %s given %s', (text, value, expected) => {
    const found = refusalIn(text, `\n${lineOf(`{"x": ${value}}`)}`);
    expect(found).toMatch(/^2 /);
    expect(found).toContain(expected);
  });

  test.each([
    [`${lineOf('{"x": [1, 2]}')}\n${lineOf('{"x": [1, "a"]}')}`, '2 «"a"» input.x[1]'],
    [
      `${lineOf('{"x": [1, 2], "y": 1}')}\n${lineOf('{"x": [1, 2], "y": 1.5}')}`,
      '2 «1.5» input.y is 1.5, not an integer',
    ],
    ['{"input": {"x": [1, 2]}, "output": {"x": [1, 2]}}', "«x» 'x' is a float"],
    ['{"input": {"x": [1, 2]}, "output": {"x": [1.5, 2]}}', 'float, which cannot be an output'],
    ['input.x,output.x\n1 2,1.5 2', 'float, which cannot be an output'],
    ['input.x,input.rpm,output.y\n1 2,2978.5,0', "«rpm» 'rpm' is not a global"],
    ['input.x,output.rpm\n1 2,2978.5', "«rpm» 'rpm' is not a global"],
    ['{"input": {"x": [1, 2]}, "output": {"rpm": 2978.5}}', "'rpm' is not a global"],
    ['{"input.x": {"0": [1, 2], "1": [1,\n1e39]}, "output.y": {"0": 0, "1": 0}}', '2 «1e39»'],
    ['input.x,output.y\n1 2,0\n1 nan,0', "3 «nan» input.x[1] is 'nan', not a number"],
    ['input.x,output.y\n1 2,0\n,0', '3 «,0» input.x is empty'],
    ['input.x,input.y,output.y\n1 2,1,0\n1 2,2.50,0', '3 «2.50» input.y is 2.50, not an integer'],
    ['input.x[0],input.x[1],output.y\n1,2,0\n1,inf,0', "3 «inf» input.x[1] is 'inf'"],
    ['input.x[0],input.x[1],output.y\n1,,0', '2 «1,,0» input.x[1] is empty'],
    ['input.x[0],input.x[2],output.y\n1,2,0', '1 «input.x[2]» expected the column input.x[1]'],
    ['input.x;output.y\n1.234 2,5;0', "'1.234' may be 1.234 or 1234"],
    ['input.x;output.y\n1.234 750;0', "'1.234' may be 1.234 or 1234"],
    ['input.x\toutput.y\n1,234 750\t0', "'1,234' may be 1.234 or 1234"],
  ])('in the file %j', (file, expected) => {
    expect(refusalIn('x[2]', file)).toContain(expected);
  });
});

test.each([
  [
    'x[N]',
    ',input.x,output.y\n0,"[0.5, -1.25e+02]",0\n1,[1.  2.5],0\n2,.5,0',
    [0.5, -125, 1, 2.5, 0.5],
  ],
  ['x[N]', 'input.x;output.y\n1,125;0\n-2,5E+01 3;0', [1.125, -25, 3]],
  ['x', 'input.x;output.y\n2.000;0\n0.5;0', [2, 0.5]],
  ['x', 'input.x\toutput.y\n1,125\t0\n0,5\t0', [1.125, 0.5]],
  ['x[N]', 'input.x[0];output.y;input.x[1]\n0,5;0;2\n3;0;4', [0.5, 2, 3, 4]],
  ['x[N][2][3]', 'input.x,output.y\nmy cat (1).png,0\ngrey.png two.gz#1,0', [...SIX, ...TWELVE]],
  [
    'x[N][2][3]',
    `input.x,output.y\n"['my cat (1).png', 'two.gz#1']",0\n[grey.png],0`,
    [...TWELVE, ...SIX],
  ],
])('a table for %s may be %j', (text, file, numbers) => {
  expect(bound(text, file).flatMap(numbersOf)).toEqual(numbers);
});

test('examples share their files and their shapes, and keep what was written', () => {
  const binder = binderOf('a, x[N][2][3], b, c');
  const path = join(folder, 'once.idx');
  const examplesOf = (name) => examplesIn(lineOf(`{"c": 3, "x": ["${name}"], "b": 2, "a": 1}`));
  writeFileSync(path, idxFile([2, 2, 3], TWELVE));
  const [first] = binder.bindAll(examplesOf('once.idx#0'));
  rmSync(path);
  const [second] = binder.bindAll(examplesOf('./once.idx#1'));
  expect(second.data.map(({ address, name }) => [address, name])).toEqual([
    [0, undefined],
    [1, './once.idx#1'],
    [7, undefined],
  ]);
  expect(numbersOf(second)).toEqual([1, 7, 8, 9, 10, 11, 12, 2, 3]);
  expect(second.data[1].numbers.BYTES_PER_ELEMENT).toBe(1);
  expect(second.data[1].numbers.buffer).toBe(first.data[1].numbers.buffer);
  expect(second.layout).toBe(first.layout);
  expect(second.expected.addresses).toBe(first.expected.addresses);
  expect(second.example.input.x).toEqual(['./once.idx#1']);
});

test('a miss contradicts an example with the same numbers, and no other', () => {
  const example = (x, y) => ({ input: { x: join(folder, x) }, output: { y } });
  const examples = [example('grey.png', 0), example('two.gz#0', 1), example('two.gz#1', 1)];
  const { misses } = evaluate(sketch('x[2][3]'), examples);
  expect(misses.map(({ contradicts }) => contradicts)).toEqual([examples[0], undefined]);
});

test('the quick reader takes decimals, and no fraction passes for an integer', () => {
  const digits = fc.string({
    unit: fc.constantFrom('0', '9', '1', '0000000', '9999999'),
    minLength: 1,
    maxLength: 5,
  });
  fc.assert(
    fc.property(fc.nat(), digits, fc.integer({ min: -3, max: 3 }), (whole, decimals, exponent) => {
      const source = { name: '', text: lineOf(`{"y": ${whole}.${decimals}e${exponent}}`) };
      const [careful] = readJsonExamples(source);
      const { y } = (readPlainLines(source)?.[0] ?? careful).input;
      const scale = 10n ** BigInt(Math.max(0, decimals.length - exponent));
      if (BigInt(whole + decimals) % scale !== 0n) {
        expect(Number.isInteger(y) && y < 2 ** 32).toBe(false);
      }
      expect(Number(y)).toBe(Number(careful.input.y));
    }),
    { numRuns: 2000 },
  );
  const text = lineOf('{"x": [0.30000000000000004, 1.0, 1e-7], "z": "000000.png"}');
  expect(readPlainLines({ name: '', text })).toHaveLength(1);
});

test.each(['input.x,input.y,output.y\n1,59.1,0', lineOf('{"x": 1, "y": 59.1}')])(
  'a fraction for an integer gets a hint at float: %j',
  (file) => {
    expect(refusalOf(() => bound('x', file)).hint).toContain('declares it as float');
  },
);

test('the rows of a picture that is made in memory may be typed arrays', () => {
  const x = [[Float32Array.of(1, 2, 3), Uint8Array.of(4, 5, 6)]];
  const examples = checkExamples([{ input: { x }, output: { y: 0 } }]);
  expect(numbersOf(binderOf('x[N][2][3]').bindAll(examples)[0])).toEqual(SIX);
});
