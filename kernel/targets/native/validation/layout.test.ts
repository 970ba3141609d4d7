import {
  block,
  branch,
  call,
  compute,
  copy,
  EIGHT_REGISTERS,
  FOUR_REGISTERS,
  give,
  heading,
  jump,
  literal,
  POSITIVE,
  STOP,
  SUBTRACT,
} from '../../../../test/support/made-up-processor.ts';
import type { Block } from '../languages/code.ts';
import type { LinearFunction, LinearInstruction } from '../languages/linear.ts';
import type { Frame, MachFunction } from '../languages/mach.ts';
import { printLinear, printMach } from '../languages/machine-listing.ts';
import { layOutFrame } from '../layout/frame.ts';
import { linearize } from '../layout/linearize.ts';
import { checkFrame } from './frame.ts';
import { checkLinearization } from './linearization.ts';

const ltlOf = (blocks: Block<string>[], arrayBytes = 0) => ({
  ...heading('f', arrayBytes),
  blocks,
});
const trimmed = (lines: string[]): string[] => lines.slice(1).map((line) => line.trim());

describe('linearization', () => {
  const ltl = ltlOf([
    block([compute('b', literal(1))], jump(5)),
    block([], branch(POSITIVE, ['a'], 2, 6)),
    block([], branch(POSITIVE, ['c'], 3, 4)),
    block([call(undefined, 'fail')], STOP),
    block([compute('a', SUBTRACT, 'a', 'b')], jump(5)),
    block([], jump(1)),
    block([copy('a', 'c')], give('a')),
  ]);
  const linear = linearize(ltl);
  const { code } = linear;
  const find = (kind: string): number => code.findIndex((step) => step.kind === kind);
  const withBranch = (change: object) =>
    code.with(find('branch'), { ...code[find('branch')], ...change });

  test('skips empty blocks, tests a loop at its foot, and puts the cold block last', () => {
    expect(() => checkLinearization(ltl, linear)).not.toThrow();
    expect(trimmed(printLinear(linear))).toEqual([
      'b = literal{1}',
      'if compare{a <= 0} goto L6',
      'L2:',
      'if compare{c > 0} goto L3',
      'a = subtract{a - b}',
      'if compare{a > 0} goto L2',
      'L6:',
      'a = c',
      'return a',
      'L3:',
      'fail()',
      'stop',
    ]);
  });

  test('keeps an empty loop endless', () => {
    const endless = ltlOf([block([], jump(1)), block([], jump(2)), block([], jump(1))]);
    expect(() => checkLinearization(endless, linearize(endless))).not.toThrow();
    const returning = linearize(ltlOf([block([], give())]));
    expect(() => checkLinearization(endless, returning)).toThrow('only one loops for ever');
  });

  test.each<[string, readonly LinearInstruction[], string]>([
    ['a branch is not negated', withBranch({ condition: POSITIVE }), 'block 2 ends in another way'],
    [
      'a branch has the wrong target',
      withBranch({ label: 3 }),
      'the instructions of block 6 differ',
    ],
    [
      'a branch tests another register',
      withBranch({ operands: ['b'] }),
      'block 1 ends in another way',
    ],
    [
      'a branch has another condition',
      withBranch({ condition: { ...POSITIVE, meaning: SUBTRACT.meaning } }),
      'tests something else',
    ],
    ['an instruction is lost', code.slice(1), 'the instructions of block 0 differ'],
    ['a return is lost', code.toSpliced(find('return'), 1), 'block 6 ends in another way'],
    ['a label is lost', code.toSpliced(find('label'), 1), 'label 2 is missing'],
    ['a label is repeated', [...code, code[find('label')]], 'label 2 is there twice'],
    ['the end is cut off', code.slice(0, -1), 'runs off its end'],
  ])('is refused if %s', (_, faulty, reason) => {
    expect(() => checkLinearization(ltl, { ...linear, code: faulty })).toThrow(reason);
  });
});

describe('a frame', () => {
  const body = [
    copy('s', 'incoming[1]'),
    copy('local[0]', 's'),
    copy('local[1]', 'b'),
    copy('outgoing[0]', 's'),
    call('a', 'g', 'b', 'c', 'd', 'outgoing[0]'),
    copy('a', 'local[0]'),
  ];
  const linear: LinearFunction = linearize(ltlOf([block(body, give('a'))], 2 ** 28));
  const mach = layOutFrame(linear, EIGHT_REGISTERS);
  const { size, saved, arrays } = mach.frame;
  const withFrame = (change: Partial<Frame>) => ({ ...mach, frame: { ...mach.frame, ...change } });
  const withStep = (at: number, change: object) => ({
    ...mach,
    code: mach.code.with(at, { ...mach.code[at], ...change }),
  });

  test('has its slots below its arrays', () => {
    expect(() => checkFrame(linear, mach, EIGHT_REGISTERS)).not.toThrow();
    expect(trimmed(printMach(mach))).toEqual([
      `frame of ${2 ** 28 + 48} bytes, s saved at 24, link saved at 32, arrays at 40`,
      `s = stack[${2 ** 28 + 56}]`,
      'stack[8] = s',
      'stack[16] = b',
      'stack[0] = s',
      'a = g(b, c, d)',
      'a = stack[8]',
      'return',
    ]);
  });

  test('is empty in a leaf, and makes up for a pushed return address otherwise', () => {
    const sizeFor = (only: Block<string>) =>
      layOutFrame(linearize(ltlOf([only])), FOUR_REGISTERS).frame.size;
    expect(sizeFor(block([copy('a', 'incoming[0]')], give('a')))).toBe(0);
    expect(sizeFor(block([call('a', 'g')], give('a')))).toBe(8);
  });

  test.each<[string, MachFunction, string]>([
    ['two slots overlap', withStep(2, { offset: 8 }), 'local[0] and local[1] overlap'],
    ['a slot is read from elsewhere', withStep(5, { offset: 16 }), 'local[0] has two offsets'],
    ['the wrong register is stored', withStep(1, { register: 'a' }), 'instruction 1 differs'],
    [
      'an incoming argument is misplaced',
      withStep(0, { offset: size }),
      'incoming[1] is not where',
    ],
    [
      'an outgoing argument is misplaced',
      withStep(3, { offset: size - 8 }),
      'outgoing[0] is not where',
    ],
    [
      'a callee-saved register is not saved',
      withFrame({ saved: saved.slice(1) }),
      's is not saved',
    ],
    [
      'the return address is not saved',
      withFrame({ saved: saved.slice(0, 1) }),
      'link is not saved',
    ],
    [
      'the result is restored',
      withFrame({ saved: [...saved, { register: 'a', offset: size - 8 }] }),
      'a is saved for nothing',
    ],
    [
      'the arrays cover a saved register',
      withFrame({ arrays: arrays - 8 }),
      'the saved link and the arrays overlap',
    ],
    ['the arrays stick out', withFrame({ arrays: arrays + 16 }), 'too small for the arrays'],
    ['the arrays are unaligned', withFrame({ arrays: arrays + 2 }), 'the arrays is unaligned'],
    ['the stack is unaligned', withFrame({ size: size + 8 }), 'leaves the stack unaligned'],
  ])('is refused if %s', (_, faulty, reason) => {
    expect(() => checkFrame(linear, faulty, EIGHT_REGISTERS)).toThrow(reason);
  });
});
