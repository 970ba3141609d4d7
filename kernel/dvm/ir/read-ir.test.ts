import { describe, expect, test } from '@jest/globals';
import { behaviourOf, parseIr, testMistakes } from '../../../test/support/behaviour.ts';
import { shapeOfHole } from '../../core/holes.ts';
import { parse } from '../../index.ts';
import { printIr } from './print-ir.ts';

test('hand-written IR may have a BOM, CRLF, comments, and labels before an instruction', () => {
  const text = '\ufeff; 注释\r\n.start\r\n\tGOTO b ; skip\r\nHALT\r\na: b: PUSH -7\r\nHALT';
  expect(behaviourOf(parseIr(text)).result).toBe(-7);
});

test('a line may have any number of labels', () => {
  const labels = Array.from({ length: 20_000 }, (_, index) => `l${index}:`).join(' ');
  expect(behaviourOf(parseIr(`.start\n${labels} PUSH 1\nHALT`)).result).toBe(1);
});

test('a hole keeps its types, range, form and function', () => {
  const { ir } = parse(`unsigned f(char c, int n) { return ??(c, n, 5..0xfffffff0u); }
    short s = ??; unsigned r = f(1, 2);`).executable;
  const shapes = parseIr(printIr(ir)).executable.ir.holes.map(shapeOfHole);
  expect(shapes).toEqual(ir.holes.map(shapeOfHole));
  expect(shapes[0]).toMatchObject({
    types: ['char', 'int'],
    isShort: true,
    owner: 'f',
    decisions: [{ type: 'unsigned', range: { low: 5, high: 0xfffffff0 } }],
  });
});

describe('malformed IR', () => {
  testMistakes(
    [
      ['«.global x»', 'there is no .start'],
      ['«PUSH» 1', 'belongs after .start or .function'],
      ['.start\n«PSUH» 1', 'no instruction', "'PUSH'"],
      ['.start\n«halt»', 'no instruction', "'HALT'"],
      ['«.globl» x', 'no instruction', "'.global'"],
      ['.start\nPUSH«»', 'expected an integer'],
      ['.start\nPUSH «1.5»', 'expected an integer'],
      ['.start\nPUSH «−1»', 'expected an integer', 'type - in'],
      ['.start\nPUSH «2147483648»', 'does not fit'],
      ['.start\nHALT «now»', "unexpected 'now'"],
      ['.start\n«1st:» HALT', "cannot be a label's name"],
      ['.start\nHALT\n«.start»', 'already declared'],
      ['.global x\n.global «x»', 'already declared'],
      ['.function f a «a»', 'already declared'],
      ['.global a «N»', "no macro 'N'"],
      ['.global a 1 2 «3»', 'at most two dimensions'],
      ['.global a (+ «1»)', "no operator '+' on 1"],
      ['.global a (+ 1 2«»', 'expected'],
      ['.global a (len b «0»)', 'no earlier global'],
      ['«.value» "x"', 'belongs after .hole'],
      ['«.hole "x"»\n.start\nHALT', 'decides nothing'],
      ['.hole «x»', 'double quotes'],
      ['.hole «"x»', 'not closed'],
      ['.hole\n.layer «tahn»', 'no layer', "'tanh'"],
      ['.hole\n.layer linear «0»', 'from 1 to'],
      ['.hole\n«.actions»', 'expected actions'],
      ['.hole "a" "b"\n.types char«»', 'expected a type'],
      ['.hole\n.actions "nop"\n«.result» char', 'belongs after .value'],
      ['.hole\n.value "x"\n.range 0 «-1»', 'empty'],
      ['.start\n«PUSH 1»', 'runs on past its end'],
      ['.start\nHALT\n«end:»', 'runs on past its end'],
      ['.start\n«GOTO dnoe»\ndone: HALT', 'no label', "'done'"],
      ['.start\na:\n«a:»\nHALT', 'already a label'],
    ],
    parseIr,
  );
});
