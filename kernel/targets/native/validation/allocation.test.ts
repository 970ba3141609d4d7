import fc from 'fast-check';
import {
  block,
  branch,
  call,
  compute,
  copy,
  eachFunction,
  EIGHT_REGISTERS,
  FOUR_REGISTERS,
  give,
  heading,
  jump,
  literal,
  MIX,
  POSITIVE,
  RTL_PROGRAMS,
  rtlFunction,
  SUBTRACT,
} from '../../../../test/support/made-up-processor.ts';
import { HncpError, renderDiagnostic } from '../../../diagnostics/diagnostics.ts';
import { allocate } from '../allocation/allocate.ts';
import { runLtl } from '../interpreter/locations.ts';
import { runTrees } from '../interpreter/pseudos.ts';
import type { Block, Instruction } from '../languages/code.ts';
import type { Location, LtlFunction } from '../languages/ltl.ts';
import { checkAllocation } from './allocation.ts';

const ONE = literal(1);

/** It has a loop, two ways through it, a call with an argument on the stack, and an operation that clobbers. */
const RTL = rtlFunction('f', 3, [
  block([compute(3, ONE)], jump(1)),
  block([compute(4, MIX, 0, 1)], branch(POSITIVE, [4], 2, 3)),
  block([call(3, 'g', 1, 0, 4)], jump(3)),
  block([compute(0, SUBTRACT, 0, 3)], branch(POSITIVE, [0], 1, 4)),
  block([compute(5, SUBTRACT, 2, 1)], give(5)),
]);

/** A right allocation, written out so that each fault can replace some named parts of it. */
const RIGHT = {
  parameters: [copy('s', 'a'), copy('local[0]', 'b')],
  spill: [copy('c', 'incoming[0]'), copy('local[1]', 'c')],
  one: [compute('a', ONE), copy('local[2]', 'a')],
  mix: [copy('b', 'local[0]'), compute('c', MIX, 's', 'b')],
  test: ['c'],
  stackArgument: [copy('outgoing[0]', 'c')],
  arguments: [copy('a', 'b'), copy('b', 's')],
  call: [call('a', 'g', 'a', 'b', 'outgoing[0]')],
  afterCall: [copy('local[2]', 'a')],
  reload: [copy('a', 'local[2]')],
  subtract: [compute('s', SUBTRACT, 's', 'a')],
  loopTest: ['s'],
  last: [copy('a', 'local[1]'), copy('b', 'local[0]'), compute('a', SUBTRACT, 'a', 'b')],
  returned: ['a'],
};

function check(changes: Partial<typeof RIGHT>): void {
  const part = { ...RIGHT, ...changes };
  const blocks = [
    block([...part.parameters, ...part.spill, ...part.one], jump(1)),
    block(part.mix, branch(POSITIVE, part.test, 2, 3)),
    block([...part.stackArgument, ...part.arguments, ...part.call, ...part.afterCall], jump(3)),
    block([...part.reload, ...part.subtract], branch(POSITIVE, part.loopTest, 1, 4)),
    block(part.last, give(...part.returned)),
  ];
  checkAllocation(RTL, { ...heading('f'), blocks }, FOUR_REGISTERS);
}

test('a right allocation is accepted', () => {
  expect(() => check({})).not.toThrow();
});

const FAULTS: [string, Partial<typeof RIGHT>, string][] = [
  [
    'two live values share a register',
    { one: [compute('s', ONE), copy('local[2]', 's')] },
    's is overwritten while it should hold x0',
  ],
  [
    'a value stays in a caller-saved register across a call',
    {
      arguments: [copy('c', 's'), ...RIGHT.arguments],
      afterCall: [...RIGHT.afterCall, copy('s', 'c')],
    },
    'in block 2, c is overwritten while it should hold x0',
  ],
  ['a spill is lost', { one: [compute('a', ONE)] }, 'local[2] does not get the new x3'],
  ['a reload is lost', { last: RIGHT.last.slice(1) }, 'a is overwritten while it should hold x2'],
  [
    'two live values share a slot',
    {
      spill: [copy('c', 'incoming[0]'), copy('local[0]', 'c')],
      last: RIGHT.last.with(0, copy('a', 'local[0]')),
    },
    'x1 arrives in b, not in incoming[0]',
  ],
  ['two arguments are swapped', { arguments: [copy('a', 's')] }, 'does not get the new x0'],
  [
    'the arguments are not where the callee looks',
    { arguments: [copy('a', 's')], call: [call('a', 'g', 'b', 'a', 'outgoing[0]')] },
    'the call of g breaks the conventions',
  ],
  [
    'an argument is not put on the stack',
    { stackArgument: [] },
    'outgoing[0] does not get the new x4',
  ],
  [
    "a call's result is taken from the wrong register",
    { afterCall: [copy('local[2]', 'b')] },
    'b does not get the new x3',
  ],
  [
    'the result is returned in the wrong register',
    { last: RIGHT.last.with(2, compute('b', SUBTRACT, 'a', 'b')), returned: ['b'] },
    'the result is not in a',
  ],
  [
    'an operand is in a clobbered register',
    { mix: [copy('b', 'local[0]'), copy('c', 'b'), compute('c', MIX, 's', 'c')] },
    'c is overwritten while it should hold x1',
  ],
  [
    'a slot is stale on one way only',
    { afterCall: [] },
    'in block 2, local[2] does not get the new x3',
  ],
  [
    'a value is right only the first time round a loop',
    { subtract: [compute('a', SUBTRACT, 's', 'a')], loopTest: ['a'] },
    'in block 3, s does not get the new x0',
  ],
  [
    'the moves for a call are in the wrong order',
    { arguments: RIGHT.arguments.toReversed() },
    's is overwritten while it should hold x1',
  ],
  [
    'a reserved register is used',
    { reload: [copy('sp', 'local[2]'), copy('a', 'sp')] },
    'sp is not a register that may be used',
  ],
  [
    'an operation reads a slot',
    { subtract: [compute('s', SUBTRACT, 's', 'local[2]')] },
    'local[2] is not a register that may be used',
  ],
  [
    'a move goes from slot to slot',
    { spill: [copy('local[1]', 'incoming[0]')] },
    'incoming[0] is not a register that may be used',
  ],
  [
    'a value stays in an outgoing slot across a call',
    {
      stackArgument: [...RIGHT.stackArgument, copy('outgoing[1]', 's')],
      afterCall: [...RIGHT.afterCall, copy('s', 'outgoing[1]')],
    },
    'outgoing[1] is overwritten',
  ],
  [
    'a parameter is taken from the wrong slot',
    { spill: RIGHT.spill.with(0, copy('c', 'incoming[1]')) },
    'x2 arrives in incoming[0], not in incoming[1]',
  ],
  ['an instruction is lost', { subtract: [] }, 'the instructions differ'],
];

test.each(FAULTS)('it is refused if %s', (_, changes, reason) => {
  expect(() => check(changes)).toThrow(reason);
});

test('an objection names the pass and the function, and takes the blame', () => {
  expect.assertions(1);
  try {
    check({ afterCall: [] });
  } catch (error) {
    expect(error instanceof HncpError && renderDiagnostic(error.diagnostic)).toMatch(
      /^error: the register allocation of 'f' failed its check, so nothing was written: .*\n {2}hint: this is a fault in HNCP/,
    );
  }
});

interface Mutation {
  readonly kind: 'drop' | 'swap' | 'result' | 'operand' | 'insert' | 'rename';
  readonly label: number;
  readonly position: number;
  readonly one: Location;
  readonly other: Location;
}

const LOCATIONS = fc.constantFrom(
  ...EIGHT_REGISTERS.allocatable,
  'local[0]',
  'local[1]',
  'outgoing[0]',
);
const MUTATIONS = fc.record<Mutation>({
  kind: fc.constantFrom('drop', 'swap', 'result', 'operand', 'insert', 'rename'),
  label: fc.nat(99),
  position: fc.nat(99),
  one: LOCATIONS,
  other: LOCATIONS,
});

function mutated(
  code: readonly Instruction<Location>[],
  { kind, position, one, other }: Mutation,
): readonly object[] {
  const at = position % code.length;
  if (kind === 'insert' || code.length === 0) return code.toSpliced(at, 0, copy(one, other));
  if (kind === 'drop') return code.toSpliced(at, 1);
  if (kind === 'swap') return code.with(at, code.at(at - 1)!).with(at - 1, code[at]);
  const rename = (location?: Location) => (location === code[at].result ? one : location);
  return code.map((step, index) => {
    const { operands, result } = step;
    if (kind === 'rename' && index > at) {
      return { ...step, operands: operands.map(rename), result: result && rename(result) };
    }
    if (index !== at) return step;
    if (kind !== 'operand') return { ...step, result: result && one };
    return {
      ...step,
      operands: operands.map((old, which) => (which === position % operands.length ? one : old)),
    };
  });
}

test('a changed allocation that is accepted behaves the same', () => {
  const verdicts = { accepted: 0, refused: 0 };
  const conventions = fc.constantFrom(FOUR_REGISTERS, EIGHT_REGISTERS);
  const mutations = fc.array(MUTATIONS, { minLength: 40, maxLength: 40 });
  fc.assert(
    fc.property(RTL_PROGRAMS, conventions, mutations, (rtl, conventions, mutations) => {
      const ltl = eachFunction(rtl, (func) => allocate(func, conventions));
      const ending = runTrees(rtl);
      // Accepted changes pile up, which leads further from what the allocator would do.
      let [main] = ltl.functions;
      for (const mutation of mutations) {
        const label = mutation.label % main.blocks.length;
        const { instructions, exit } = main.blocks[label];
        const changed = { instructions: mutated(instructions, mutation), exit } as Block<Location>;
        const candidate: LtlFunction = { ...main, blocks: main.blocks.with(label, changed) };
        try {
          checkAllocation(rtl.functions[0], candidate, conventions);
        } catch (error) {
          if (!(error instanceof HncpError)) throw error;
          verdicts.refused++;
          continue;
        }
        verdicts.accepted++;
        main = candidate;
        expect(runLtl({ ...ltl, functions: ltl.functions.with(0, main) }, conventions)).toEqual(
          ending,
        );
      }
    }),
    { numRuns: 50 },
  );
  expect(Math.min(verdicts.accepted, verdicts.refused)).toBeGreaterThan(200);
});
