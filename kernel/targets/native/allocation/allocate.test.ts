import fc from 'fast-check';
import {
  block,
  branch,
  call,
  compute,
  copy,
  digest,
  eachFunction,
  EIGHT_REGISTERS,
  FOUR_REGISTERS,
  give,
  jump,
  literal,
  MULTIPLY_ADD,
  POSITIVE,
  RTL_PROGRAMS,
  rtlFunction,
  STOP,
  SUBTRACT,
  upTo,
} from '../../../../test/support/made-up-processor.ts';
import type { Conventions } from '../architecture.ts';
import { runLinear, runLtl, runMach } from '../interpreter/locations.ts';
import { runTrees } from '../interpreter/pseudos.ts';
import type { Unit } from '../languages/code.ts';
import { isSlot, type LtlFunction } from '../languages/ltl.ts';
import type { RtlFunction } from '../languages/rtl.ts';
import { layOutFrame } from '../layout/frame.ts';
import { linearize } from '../layout/linearize.ts';
import { checkAllocation } from '../validation/allocation.ts';
import { checkFrame } from '../validation/frame.ts';
import { checkLinearization } from '../validation/linearization.ts';
import { allocate } from './allocate.ts';

function expectSameThroughout(rtl: Unit<RtlFunction>, conventions: Conventions): void {
  const ltl = eachFunction(rtl, (func) => allocate(func, conventions));
  const linear = eachFunction(ltl, linearize);
  const mach = eachFunction(linear, (func) => layOutFrame(func, conventions));
  rtl.functions.forEach((func, at) => {
    checkAllocation(func, ltl.functions[at], conventions);
    checkLinearization(ltl.functions[at], linear.functions[at]);
    checkFrame(linear.functions[at], mach.functions[at], conventions);
  });
  const ending = runTrees(rtl);
  expect(runLtl(ltl, conventions)).toEqual(ending);
  expect(runLinear(linear, conventions)).toEqual(ending);
  expect(runMach(mach, conventions)).toEqual(ending);
}

function placesIn({ blocks }: LtlFunction, labels = upTo(blocks.length)): string[] {
  const instructions = labels.flatMap((label) => blocks[label].instructions);
  return [
    ...new Set(instructions.flatMap(({ operands, result }) => [...operands, result ?? []].flat())),
  ];
}

const define = (pseudos: number[]) => pseudos.map((pseudo) => compute(pseudo, literal(pseudo)));
const subtractAll = (total: number, pseudos: number[]) =>
  pseudos.map((pseudo) => compute(total, SUBTRACT, total, pseudo));

describe.each([
  ['four', FOUR_REGISTERS],
  ['eight', EIGHT_REGISTERS],
])('with %s registers', (_, conventions) => {
  test('any graph passes the checks, and behaves the same in LTL, Linear and Mach', () => {
    fc.assert(
      fc.property(RTL_PROGRAMS, (rtl) => expectSameThroughout(rtl, conventions)),
      { numRuns: 100 },
    );
  });

  test('a call may have 1,000 arguments', () => {
    const code = [...define(upTo(1000)), call(0, 'digest1000', ...upTo(1000))];
    const main = rtlFunction('main', 0, [block(code, give(0))]);
    expectSameThroughout({ data: [], functions: [main, digest(1000)] }, conventions);
  });
});

test('thousands of values may be live across thousands of blocks', () => {
  const count = 2000;
  const middle = upTo(count).map((at) =>
    block(
      [compute(at, SUBTRACT, at, (7 * at + 1) % count)],
      branch(POSITIVE, [at], at + 2, Math.min(at + 3, count + 1)),
    ),
  );
  const blocks = [
    block(define(upTo(count)), jump(1)),
    ...middle,
    block(subtractAll(0, upTo(count).slice(1)), give(0)),
  ];
  expectSameThroughout({ data: [], functions: [rtlFunction('main', 0, blocks)] }, EIGHT_REGISTERS);
});

test('an instruction with more operands than there are registers is reported', () => {
  const func = rtlFunction('f', 3, [block([compute(0, MULTIPLY_ADD, 0, 1, 2)], give(0))]);
  const conventions = { ...FOUR_REGISTERS, allocatable: ['a', 'b'], calleeSaved: [] };
  expect(() => allocate(func, conventions)).toThrow('needs too many registers');
});

describe('the code', () => {
  test('has no move that coalescing can remove, and shares a first operand', () => {
    const code = [copy(2, 0), compute(3, SUBTRACT, 2, 1), compute(4, SUBTRACT, 3, 1), copy(5, 4)];
    const { blocks } = allocate(rtlFunction('f', 2, [block(code, give(5))]), FOUR_REGISTERS);
    expect(blocks[0].instructions).toEqual([
      compute('a', SUBTRACT, 'a', 'b'),
      compute('a', SUBTRACT, 'a', 'b'),
    ]);
  });

  test('keeps what outlives a call in a callee-saved register', () => {
    const func = rtlFunction('f', 1, [block([call(1, 'g'), compute(1, SUBTRACT, 1, 0)], give(1))]);
    expect(placesIn(allocate(func, FOUR_REGISTERS)).sort()).toEqual(['a', 's']);
  });

  test('saves nothing for a call that does not come back', () => {
    const func = rtlFunction('f', 2, [
      block([], branch(POSITIVE, [0], 1, 2)),
      block([call(undefined, 'fail', 1, 0)], STOP),
      block([compute(0, SUBTRACT, 0, 1)], give(0)),
    ]);
    const ltl = allocate(func, FOUR_REGISTERS);
    expect(placesIn(ltl).sort()).toEqual(['a', 'b', 'c']);
    expect(ltl.blocks[2].instructions).toHaveLength(1);
  });

  test.each([
    ['has no use for', []],
    ['uses, if calls elsewhere leave no room for it', [call<number>(undefined, 'g')]],
  ])('spills outside a loop what the loop %s', (_, calls) => {
    const func = rtlFunction('f', 0, [
      block([...define(upTo(8)), ...calls], jump(1)),
      block(subtractAll(0, [1, 2]), branch(POSITIVE, [0], 1, 2)),
      block([...calls, ...subtractAll(0, upTo(8).slice(1))], give(0)),
    ]);
    const ltl = allocate(func, FOUR_REGISTERS);
    expect(placesIn(ltl).some(isSlot)).toBe(true);
    expect(placesIn(ltl, [1]).filter(isSlot)).toEqual([]);
  });

  test('uses a slot again once its value is dead', () => {
    const slotsFor = (phases: number): number => {
      const code = upTo(phases).flatMap((phase) => {
        const pseudos = upTo(6).map((at) => 1 + 6 * phase + at);
        return [...define(pseudos), ...subtractAll(0, pseudos)];
      });
      return placesIn(allocate(rtlFunction('f', 1, [block(code, give(0))]), FOUR_REGISTERS)).filter(
        isSlot,
      ).length;
    };
    expect(slotsFor(20)).toBeGreaterThan(0);
    expect(slotsFor(20)).toBeLessThanOrEqual(7);
  });
});
