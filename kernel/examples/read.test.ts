import { describe, expect, test } from '@jest/globals';
import { refusalOf } from '../../test/support/behaviour.ts';
import { HncpError } from '../diagnostics/diagnostics.ts';
import { positionOf, textOf, wholeOf } from '../diagnostics/source.ts';
import { Binder } from '../dvm/binding.ts';
import { parse } from '../language/parse.ts';
import { checkExamples, readExamples, readInput } from './read.ts';

const read = (text) => readExamples({ name: 'examples', text });
const valuesIn = (text) => read(text).map(({ input, output }) => ({ input, output }));
const inputIn = (text) => readInput({ name: '--input', text });
// What a string or a cell means is settled only when it meets a variable.
const binder = new Binder(parse('int a[1], b;').executable);
const bound = (text) => binder.bindAll(read(text)).map(({ example }) => example);
const withInput = (json) => `{"input": ${json}, "output": {"b": 1}}`;
const withCell = (cell) => `input.a,output.b\n${cell},1\n`;

/** The error of `action`, as "line «what the caret marks» message". */
function refusal(action) {
  try {
    action();
  } catch (error) {
    if (!(error instanceof HncpError)) throw error;
    const { span, message } = error.diagnostic;
    return span ? `${positionOf(span).line} «${textOf(span)}» ${message}` : message;
  }
  return 'accepted';
}

describe('a file as people save it', () => {
  const line = '{"input": {"a": [3, 1, 2]}, "output": {"b": 6}}';
  test.each([
    ['JSON with comments and trailing commas', `// sums\n[\n${line}, // the first\n]`],
    ['a JSON line that ends in a comma', `${line},\n`],
    ['JSON keys in another case', '{"Input": {"a": [3, 1, 2]}, " OUTPUT ": {"b": 6}}'],
    ['JSON numbers spelt otherwise', '{"input": {"a": [3.0, 1, 20e-1]}, "output": {"b": 6}}'],
    ['hexadecimal numbers', 'input.a,output.b\n0x3 0X01 0x2,0x6'],
    ['a title that looks like JSON', '[draft] "sums, v2\n2024-01-05\n\ninput.a,output.b\n3 1 2,6'],
    ['a sep= line', 'sep=;\r\ninput.a;output.b\r\n[3,1,2];6\r\n'],
    ['a list without quotes', 'input.a,output.b\n[3, 1, 2],6'],
    ['a list without brackets', 'input.a,output.b\n"3, 1, 2",6'],
    ['a space before a quote', 'output.b, input.a\n6, "[3,1,2]"'],
    ['quoted numbers in a list', 'input.a,output.b\n"[""3"",""1"",""2""]",6'],
    ['a list from NumPy', 'input.a,output.b\n[3. 1. 2.],6.000000000000000000e+00'],
    ["pandas' index", ',input.a,output.b\n0,"[3, 1, 2]",6\n1,,\n'],
    ["R's row names", '"","input.a","output.b"\n"1","c(3, 1, 2)",6\n'],
    ['other columns', 'time, s;input.a;note;output.b;note\n1,5;3 1 2;[sic;6;\n'],
    ['a note with a bracket', 'note,input.a,output.b\nslow :(,[3,1,2],6'],
    ['a note that opens a bracket', 'note,input.a,output.b\n"(see below",3 1 2,6'],
    ["R's vector without quotes", '"","input.a","output.b"\n"1",c(3, 1, 2),6\n'],
    ['a tuple', 'input.a,output.b\n(3, 1, 2),6'],
    [
      "NumPy's numbers",
      'input.a,output.b\n"[np.int64(3), np.uint8(1), np.float32(2.0)]",np.int32(6)',
    ],
    ["NumPy's array", 'input.a,output.b\n"array([3, 1, 2], dtype=int32)",tensor(6)'],
    ['flat keys', '{"id": "a:1", "input.a": [3, 1, 2], "Output. b": 6}'],
    ["pandas' columns", '{"id": {"7": "x"}, "input.a": {"7": [3, 1, 2]}, "output.b": {"7": 6}}'],
    ['columns of objects', '{"input": {"0": {"a": [3, 1, 2]}}, "output": {"0": {"b": 6}}}'],
    ['empty columns', ',input.a,,output.b,,\n,3 1 2,,6\n'],
    ['a repeated header', 'input.a,output.b\n3 1 2,6\n\ufeffinput.a,output.b\n'],
    ['mixed line endings', 'input.a,output.b\r\r\n\n3 1 2,"6"\r\n'],
  ])('reads %s', (_, text) => {
    expect(valuesIn(text)).toEqual([{ input: { a: [3, 1, 2] }, output: { b: 6 } }]);
  });

  test('reads JSON files that were joined', () => {
    expect(read(`\ufeff[${line}]\n\ufeff[${line},${line}]`)).toHaveLength(3);
  });

  test('gives each example its own text as its span', () => {
    expect(read(`[ ${line} ]`).map(({ span }) => textOf(span))).toEqual([line]);
    const rows = read('\ufeffSums\r\noutput.b\r\n\r\n"1\r\n2"\r\n3\r\n');
    expect(rows.map(({ span }) => textOf(span))).toEqual(['"1\r\n2"', '3']);
  });
});

describe('a CSV cell', () => {
  test.each([
    ['5', 5],
    ['[5]', [5]],
    ['[]', []],
    ['"(5,)"', [5]],
    ['()', []],
    ['"[(1, 2), array([3, 4])]"', JSON.parse('[[1,2],[3,4]]')],
    ['-0', 0],
    ['1e3', 1000],
    ['-3.0', -3],
    ['01 010', [1, 10]],
    ['0xffffffff -0x10', [4294967295, -16]],
    ['1.000', 1],
    ['-2147483648 +2147483647', [-2147483648, 2147483647]],
    ['"[[1 2]\n [3 4]]"', JSON.parse('[[1,2],[3,4]]')],
  ])('%j is %j', (cell, value) => {
    expect(read(withCell(cell))[0].input.a).toEqual(value);
  });

  test('leaves an output open with null, or by being empty', () => {
    const [{ output }] = read('output.a,output.b,output.c,output.d\nNULL,,1 null,[null null 2]');
    expect(output).toEqual({ a: null, c: [1, null], d: [null, null, 2] });
  });
});

describe('a refusal marks the fault', () => {
  test.each([
    ['{"a": [1, 2.5]}', '«2.5» input.a[1] is 2.5, not an integer'],
    ['{"a": 3.0000000000000001}', 'is 3.0000000000000001, not an integer'],
    ['{"a": 1e-400}', '«1e-400» input.a is 1e-400, not an integer'],
    ['{"a": 2147483648}', '«2147483648» input.a is 2147483648, which does not fit in its type'],
    ['{"a": true}', '«true» input.a is true, not an integer'],
    ['{"a": ""}', `«""» input.a is '', not an integer`],
    ['{"a": [1, null]}', '«null» input.a[1] is null, which only an output may be'],
    ['{"a": [[1, 2], [3]]}', '«[3]» input.a[1] has length 1, but the first row is a list of 2'],
    ['{"a": [1, [2]]}', '«[2]» input.a[1] is a list, not an integer'],
    ['{"a": [[[1]]]}', '«[1]» input.a has more than two dimensions'],
    ['{"a": 1, "\\u0061": 2}', `«"\\u0061"» 'a' is given twice`],
    ['[1]', '«[1]» the input is a list, not an object that names variables'],
    ['{a: 1}', '«a» a is not valid JSON'],
    ['{"a": [0x1f]}', '«0x1f» JSON has no hexadecimal numbers'],
    ['{"a": [1 2]}', "«2» expected ',' or a closing bracket in this JSON"],
  ])('in the input %s', (json, expected) => {
    const inFile = refusal(() => bound(`${withInput('{}')}\n${withInput(json)}`));
    expect(inFile).toMatch(/^2 /);
    expect(inFile).toContain(expected);
    const span = wholeOf({ name: '--input', text: json });
    expect(refusal(() => binder.bindInput(inputIn(json), span))).toContain(expected);
  });

  test.each([
    ['1 2.5 3', '2 «2.5» input.a[1] is 2.5, not an integer'],
    ['"[[1,2],[3,x]]"', "2 «x» input.a[1][1] is 'x', not an integer"],
    ['[[1],[2,3]]', '2 «[[1],[2,3]]» input.a[1] has length 2'],
    ['1\u00a0234', 'not an integer'],
    ['"1,234"', "2 «1,234» cannot tell whether '1,234' is a number or a list"],
    ['"[1,,2]"', "2 «[1,,2]» '[1,,2]' is not a well-formed list"],
    ['', '2 «,1» input.a is empty'],
    ['1,2', '2 «1» this value is in a column that has no name'],
    ['"1', 'a quote in this row is not closed'],
  ])('in the cell %j', (cell, expected) => {
    expect(refusal(() => bound(withCell(cell)))).toContain(expected);
  });

  test.each([
    [' \n', 'there are no examples here'],
    ['[]', 'there are no examples here'],
    ['input.a,output.b\n,\n', 'there are no examples here'],
    ['a,b\n1,2', 'this is neither JSON nor CSV'],
    ['[5]', '1 «5» expected an example but found 5'],
    ['{"input": {"a": 1}}', 'this example specifies no output'],
    ['{"output": {"a": [null], "b": null}}', 'this example specifies no output'],
    ['input.a,output.b\n1,2\n1,', '3 «1,» this example specifies no output'],
    ['{"ouput": {"a": 1}}', `1 «"ouput"» unknown key 'ouput'`],
    ['{"output": {"a": 1}, "Output": {"a": 1}}', '1 «"Output"» the output is given twice'],
    ['{"output": {"a": 1}\n{"output": {"a": 1}}', "1 «» expected ',' or a closing bracket"],
    ['[{"output": {"a": 1}}\n', "1 «» expected ']'"],
    ['{"output": {"a": [1, 2', "1 «» expected ']'"],
    ['inptu.a,output.b\n1,2', "1 «inptu.a» unknown column 'inptu.a'"],
    ['in.a,output.b\n1,2', "1 «in.a» unknown column 'in.a'"],
    ['input,output.b\n1,2', "1 «input» unknown column 'input'"],
    ['{"inputs": {"a": 1}, "output": {"b": 1}}', `1 «"inputs"» unknown key 'inputs'`],
    ['{"output.b": 1, "output": {"a": 1}}', '1 «"output"» the output is given twice'],
    ['{"output.b": 1, "Output.b": 1}', '1 «"Output.b"» output.b is given twice'],
    ['{"output.b": [1, 2.5]}', '1 «2.5» output.b[1] is 2.5, not an integer'],
    ['{"output.b": {"0": 1,\n"1": 2.5}}', '2 «"1": 2.5» output.b is 2.5, not an integer'],
    ['{"input.a": {"0": 1}, "output.b": {"0": 1, "1": 2}}', 'input.a is an object'],
    ['input.a,output.b,note\n1,234,5,', 'this row has 4 cells, but the header has 3'],
    ['id,input.a,output.b\n1,2,3\n4;5;6', '3 «4;5;6» this row has 1 cell'],
    ['input.a\toutput.b\n2.000\t1', "2 «2.000» '2.000' may be 2 or 2000"],
    ['input.a|output.b\n[5, 2.000]|1', "'2.000' may be 2 or 2000"],
    ['input.a,output.b\n(5),1', "cannot tell whether '(5)' is a number or a list"],
    ['input.a,output.b\n"(1,234)",1', "cannot tell whether '(1,234)' is a number or a list"],
    ['input.a;output.b\n(5,00);1', "cannot tell whether '(5,00)' is a number or a list"],
    ['output.b,Output. b\n1,2', '1 «Output. b» there are two columns output.b'],
    ['output.a,output.b\n1', '2 «1» this row has 1 cell, but the header has 2'],
    ['1,2\ninput.a,output.b\n3,4', '1 «1,2» this row of values is above the header'],
    ['input.a;output.b\n2.000;1', "2 «2.000» '2.000' may be 2 or 2000"],
    ['input.a;output.b\n5 2.000;1', "2 «5 2.000» '2.000' may be 2 or 2000"],
    ['input.a;output.b\n3,0;1', "2 «3,0» cannot tell whether '3,0' is a number or a list"],
    ['output.b\n2147483648', '2 «2147483648» output.b is 2147483648, which does not fit'],
    ['{"output": {"b": 9007199254740993}}', 'is 9007199254740993, which does not fit'],
  ])('in the file %j', (text, expected) => {
    expect(refusal(() => bound(text))).toContain(expected);
  });

  test('however deep the nesting', () => {
    const deep = '['.repeat(100_000) + ']'.repeat(100_000);
    expect(refusal(() => read(withInput(`{"a": ${deep}}`)))).toContain('nested too deeply');
    expect(refusal(() => bound(withCell(deep)))).toContain('more than two dimensions');
  });

  test('in an input that is missing, or followed by more', () => {
    expect(refusal(() => inputIn(''))).toContain('expected a value');
    expect(refusal(() => inputIn('{} {}'))).toBe('1 «{}» unexpected text after the input');
  });
});

test.each([
  [withCell('−1'), '-'],
  [withCell('３'), '3'],
  [withCell('[1，2]'), ','],
  ['input.a,output.b\n1，2', ','],
  ['input.a；output.b\n1；2', ';'],
  ['input．a,output.b\n1,2', '.'],
  [withInput('{“a”: 1}'), '"'],
  [withInput('{"a"：1}'), ':'],
])('%j is refused with the character to type', (text, plain) => {
  expect(refusalOf(() => bound(text)).hint).toContain(`type ${plain} in its place`);
});

test('the names of built-in properties are ordinary names', () => {
  const inputs = [
    inputIn('{"__proto__": [1]}'),
    inputIn('{"__proto__": [1.0]}'),
    read('input.__proto__,output.b\n[1],1')[0].input,
  ];
  for (const input of inputs) {
    expect(Object.entries(input)).toEqual([['__proto__', [1]]]);
    expect(input.constructor).toBeUndefined();
  }
});

describe('examples made in memory', () => {
  const sound = { input: { a: [1] }, output: { b: [] } };

  test('may hold typed arrays, and need no input', () => {
    const examples = checkExamples([sound, { output: { b: Int32Array.of(1, 2) } }]);
    expect(examples).toEqual([sound, { input: {}, output: { b: [1, 2] } }]);
  });

  test('keep the spans that they were read with', () => {
    const examples = read(withCell('1'));
    expect(checkExamples(examples)).toEqual(examples);
  });

  test.each([
    [sound, 'examples must be an array'],
    [[], 'there are no examples'],
    [[sound, { output: { b: NaN } }], 'example 2: output.b is NaN, not an integer'],
    [[{ output: { b: new Array(1) } }], 'example 1: output.b[0] is undefined, not an integer'],
    [[{ ...sound, input: new Map([['a', 1]]) }], 'example 1: the input is a Map, not an object'],
  ])('are refused by number: %j', (values, expected) => {
    expect(refusal(() => checkExamples(values))).toContain(expected);
  });
});
