// A processor that does not exist, with very few registers, and RTL for it: written by hand or drawn at random.
import fc from 'fast-check';
import { INT } from '../../kernel/core/types.ts';
import type {
  Addressing,
  Condition,
  Conventions,
  Operation,
} from '../../kernel/targets/native/architecture.ts';
import type {
  Block,
  Exit,
  Heading,
  Instruction,
  Label,
  Unit,
} from '../../kernel/targets/native/languages/code.ts';
import type { RtlFunction } from '../../kernel/targets/native/languages/rtl.ts';
import type { Meaning } from '../../kernel/targets/native/languages/term.ts';
import {
  binary,
  constant,
  element,
  FRAME,
  leaf,
} from '../../kernel/targets/native/languages/terms.ts';

export const FOUR_REGISTERS: Conventions = {
  allocatable: ['a', 'b', 'c', 's'],
  calleeSaved: ['s'],
  arguments: ['a', 'b'],
  result: 'a',
  alignment: 16,
};

export const EIGHT_REGISTERS: Conventions = {
  allocatable: ['a', 'b', 'c', 'd', 'e', 's', 't', 'u'],
  calleeSaved: ['s', 't', 'u'],
  arguments: ['b', 'c', 'd'],
  result: 'a',
  returnAddress: 'link',
  alignment: 16,
};

const print = (): string[] => [];
const [X, Y, Z] = [leaf(0), leaf(1), leaf(2)];
const operation = (name: string, meaning: Meaning): Operation => ({ name, meaning, print });

export const SUBTRACT = { ...operation('subtract', binary(X, '-', Y)), prefersFirstOperand: true };
export const MULTIPLY_ADD = operation('multiply-add', binary(binary(X, '*', Y), '+', Z));
/** It overwrites `c`. */
export const MIX = {
  ...operation('mix', binary(binary(X, '*', constant(31)), '^', Y)),
  clobbers: ['c'],
};
export const literal = (value: number): Operation => operation('literal', constant(value));
const DECREMENT = operation('decrement', binary(X, '-', constant(1)));

const CELLS = 4;
const CELL: Addressing = {
  name: 'cell',
  type: INT,
  meaning: element(FRAME, binary(X, '&', constant(CELLS - 1))),
  printLoad: print,
  printStore: print,
};

function comparison(operator: '>' | '<=', right: Meaning): Condition {
  const negated = (): Condition => comparison(operator === '>' ? '<=' : '>', right);
  return { name: 'compare', meaning: binary(X, operator, right), negated, print };
}
export const POSITIVE = comparison('>', constant(0));
const GREATER = comparison('>', Y);

export function compute<Place>(
  result: Place,
  form: Operation,
  ...operands: Place[]
): Instruction<Place> {
  return { kind: 'operation', line: 1, operation: form, operands, result };
}

export function copy<Place>(result: Place, operand: Place): Instruction<Place> {
  return { kind: 'move', line: 1, operands: [operand], result };
}

export function call<Place>(
  result: Place | undefined,
  callee: string,
  ...operands: Place[]
): Instruction<Place> {
  return { kind: 'call', line: 1, callee, operands, result };
}

export const jump = (target: Label): Exit<never> => ({
  kind: 'jump',
  line: 1,
  operands: [],
  target,
});
export const STOP: Exit<never> = { kind: 'stop', line: 1, operands: [] };

export function branch<Place>(
  condition: Condition,
  operands: Place[],
  ifTrue: Label,
  ifFalse: Label,
): Exit<Place> {
  return { kind: 'branch', line: 1, condition, operands, ifTrue, ifFalse };
}

export function give<Place>(...operands: Place[]): Exit<Place> {
  return { kind: 'return', line: 1, operands };
}

export function block<Place>(instructions: Instruction<Place>[], exit: Exit<Place>): Block<Place> {
  return { instructions, exit };
}

export const heading = (name: string, arrayBytes = 0): Heading => ({
  name,
  line: 1,
  linkage: 'local',
  arrayBytes,
});
export const upTo = (count: number): number[] => [...Array(count).keys()];

export function rtlFunction(
  name: string,
  parameters: number,
  blocks: Block<number>[],
  arrayBytes = 0,
): RtlFunction {
  const written = blocks.flatMap(({ instructions }) =>
    instructions.map(({ result }) => result ?? 0),
  );
  const registers = written.reduce((most, pseudo) => Math.max(most, pseudo + 1), parameters);
  return { ...heading(name, arrayBytes), parameters: upTo(parameters), registers, blocks };
}

/** Its result depends on each of its parameters, and on their order. */
export function digest(parameters: number): RtlFunction {
  const steps = upTo(parameters).map((pseudo) => compute(parameters, MIX, parameters, pseudo));
  const body = block([compute(parameters, literal(7)), ...steps], give(parameters));
  return rtlFunction(`digest${parameters}`, parameters, [body]);
}

const MOST_ARGUMENTS = 5;

function instructions(variable: fc.Arbitrary<number>): fc.Arbitrary<Instruction<number>> {
  const drawn = fc.tuple(
    fc.nat(9),
    variable,
    variable,
    variable,
    variable,
    fc.array(variable, { maxLength: MOST_ARGUMENTS }),
  );
  return drawn.map(([kind, result, x, y, z, some]): Instruction<number> => {
    if (kind === 0) return call(result, `digest${some.length}`, ...some);
    if (kind === 1) return call(undefined, 'putchar', x);
    if (kind === 2) return { kind: 'load', line: 1, addressing: CELL, operands: [x], result };
    if (kind === 3) return { kind: 'store', line: 1, addressing: CELL, operands: [x, y] };
    if (kind === 4) return compute(result, MULTIPLY_ADD, x, y, z);
    return kind < 7 ? copy(result, x) : compute(result, kind === 7 ? MIX : SUBTRACT, x, y);
  });
}

/** Any graph at all. An edge that leads back burns fuel, so every run ends. */
function mainFunctions(variables: number, count: number): fc.Arbitrary<RtlFunction> {
  const variable = fc.nat(variables - 1);
  const fuel = variables;
  const [last, cold] = [count + 1, count + 2];
  const body = (label: Label): fc.Arbitrary<Block<number>> =>
    fc
      .tuple(
        fc.array(instructions(variable), { maxLength: 6 }),
        fc.integer({ min: 1, max: cold }),
        fc.boolean(),
        variable,
        variable,
      )
      .map(([code, target, isJump, x, y]) => {
        if (target <= label) {
          return block(
            [...code, compute(fuel, DECREMENT, fuel)],
            branch(POSITIVE, [fuel], target, label + 1),
          );
        }
        return block(code, isJump ? jump(label + 1) : branch(GREATER, [x, y], target, label + 1));
      });
  const start = upTo(variables + 1).map((pseudo) =>
    compute(pseudo, literal(pseudo === fuel ? 9 : 37 * pseudo - 90)),
  );
  return fc
    .tuple(fc.subarray(upTo(variables)), ...upTo(count).map((at) => body(at + 1)))
    .map(([shown, ...middle]) => {
      const end = block(
        shown.map((pseudo) => call(undefined, 'putchar', pseudo)),
        give(0),
      );
      const failure = block([call(undefined, 'exit', variables - 1)], STOP);
      const blocks = [block(start, jump(1)), ...middle];
      [blocks[last], blocks[cold]] = [end, failure];
      return rtlFunction('main', 0, blocks, 4 * CELLS);
    });
}

/** `main` is the first function. */
export const RTL_PROGRAMS: fc.Arbitrary<Unit<RtlFunction>> = fc
  .tuple(fc.integer({ min: 2, max: 14 }), fc.integer({ min: 1, max: 9 }))
  .chain(([variables, count]) => mainFunctions(variables, count))
  .map((main) => ({ data: [], functions: [main, ...upTo(MOST_ARGUMENTS + 1).map(digest)] }));

export function eachFunction<From extends Heading, To extends Heading>(
  unit: Unit<From>,
  pass: (func: From) => To,
): Unit<To> {
  return { ...unit, functions: unit.functions.map((func) => pass(func)) };
}
