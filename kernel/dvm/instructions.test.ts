import { describe, expect, test } from '@jest/globals';
import { behaviourOf, parseIr, testMistakes } from '../../test/support/behaviour.ts';
import { parse } from '../language/parse.ts';
import { printSteps } from './print-steps.ts';

const DECLARATIONS = `.define N 3 / .global x / .global y / .global m 2 N
  .hole "x" / .value "y" / .hole / .actions "a" "b"
  .function minus a b / ADDRESS b / LOAD / ADDRESS a / LOAD / - / RET
  .start / `;

/** Here ` / ` ends a line. */
const read = (code: string) => parseIr(`${code}\nHALT`.replaceAll(' / ', '\n'));

test.each([
  ['the top of S is the left operand of -', 'PUSH 2 / PUSH 7 / -', 5],
  ['and of /', 'PUSH 2 / PUSH 7\n/', 3],
  ['and of >', 'PUSH 2 / PUSH 7 / >', 1],
  ['and of <', 'PUSH 2 / PUSH 7 / <', 0],
  ['SWAP swaps', 'PUSH 2 / PUSH 7 / SWAP / -', -5],
  ['INC, DEC and NEXT', 'PUSH 2 / INC / INC / NEXT / DEC', 3],
  ['DUP, OVER and DROP', 'PUSH 2 / PUSH 7 / OVER / DUP / * / SWAP / DROP / -', 2],
  ['LOAD replaces the address', 'PUSH 1 / PUSH 7 / ADDRESS x / SAVE / ADDRESS x / LOAD / +', 8],
  ['a loaded value outlives a SAVE', 'ADDRESS x / LOAD / PUSH 7 / ADDRESS x / SAVE', 0],
  [
    'EXCHANGE',
    'PUSH 7 / ADDRESS x / SAVE / ADDRESS x / PUSH 1 / PUSH 2 / ADDRESS m / EXCHANGE / PUSH 1 / PUSH 2 / ADDRESS m / LOAD',
    7,
  ],
  ['sizes', 'MACRO N / LENGTH m 0 / * / GIVEN x / +', 6],
  ['GOTOF jumps on 0', 'PUSH 1 / PUSH 0 / GOTOF end / NEG / end:', 1],
  ['and not otherwise', 'PUSH 1 / PUSH 5 / GOTOF end / NEG / end:', -1],
  ['LOOP counts', 'PUSH 0 / PUSH 5 / PUSH 2 / DO / turn: COUNTER 0 / + / LOOP turn / ENDLOOP', 9],
  [
    'and leaves when past its limit',
    'PUSH 0 / PUSH 2 / PUSH 5 / DO / turn: INC / LOOP turn / ENDLOOP',
    1,
  ],
  [
    'values change places between blocks',
    'PUSH 2 / PUSH 7 / a: SWAP / b: SWAP / c: SWAP / d: -',
    -5,
  ],
  ['CALL takes its last argument from the top', 'PUSH 1 / PUSH 7 / PUSH 2 / CALL minus / +', 6],
  ['HOLE pushes a value', 'PUSH 7 / HOLE 0', 70],
  ['CHOOSE jumps', 'CHOOSE 1 a b / a: PUSH 1 / HALT / b: PUSH 2', 2],
  ['HALT may give nothing', 'NEXT', null],
])('%s', (_, code, result) => {
  const policy = (decision: number, [seen]: Int32Array) => (decision === 0 ? 10 * seen : 1);
  expect(behaviourOf(read(DECLARATIONS + code), { policy })).toEqual({ printed: '', result });
});

test('HALT in a function ends the whole run', () => {
  expect(behaviourOf(read('.function stop / PUSH 4 / HALT / .start / CALL stop / PRINT'))).toEqual({
    printed: '',
    result: 4,
  });
});

describe('code that is refused when it is loaded', () => {
  testMistakes(
    [
      ['PUSH 1\n«+»', 'too few values'],
      ['«ENDLOOP»', 'no such loop'],
      ['«COUNTER -1»', 'no such loop'],
      ['PUSH 0\n«LOAD»', 'needs an address'],
      ['ADDRESS x\n«INC»', 'needs an integer'],
      ['«ADDRESS X»', 'not declared', "'x'"],
      ['«LENGTH m 2»', 'no dimension 2'],
      ['«MACRO M»', 'no macro'],
      ['«CALL minsu»', 'no function', "'minus'"],
      ['PUSH 1\n«CALL minus»', 'too few values'],
      ['PUSH 1\n«RET»', 'nothing to return to'],
      ['HALT\n.function f\nPUSH 1\nDUP\n«RET»', 'only the result on S'],
      ['«again: PUSH 1»\nGOTO again', 'the stacks differ'],
      ['«HOLE 2»', 'no decision 2'],
      ['«HOLE 1»', 'needs CHOOSE'],
      ['«CHOOSE 1 a»\na: NEXT', 'a label for each action'],
      ['PUSH 1\n«CHOOSE 0 a»\na: NEXT', 'needs HOLE'],
    ],
    (code) => read(DECLARATIONS + code),
  );
});

test('steps name their operands and leave the stacks out', () => {
  expect(printSteps(parse('int a[2], i; a[i] = -i;').executable).split('\n')).toEqual([
    '.start()',
    '  block 0:',
    '    check 0 <= i < len(a)',
    '    $0 = - i',
    '    a[i] = $0',
    '    halt',
    '',
  ]);
});
