// The instruction table: what each instruction does, in the micro-operations of the paper's table 1.
// It is written against an abstract machine and never looks inside a value, so every engine gets its
// meaning from here.
import { FAILED_ASSERTION, UNRELATED_POINTERS } from '../core/faults.ts';
import type { BinaryOperator, UnaryOperator } from '../core/operators.ts';
import { forEachBinary, type Instruction, type Opcode, type OperandsOf } from './ir/ir.ts';

export interface Stack<Value> {
  push(value: Value): void;
  pop(): Value;
  /** The value `depth` places below the top. */
  peek(depth: number): Value;
}

/** Each faults if its operand is 0. `related` demands that two pointers are into one array. */
export type Demand = 'assert' | 'related';
export type Effect = 'print' | 'newline' | 'putchar' | Demand;

/** A value that was taken from S is not used after a `store`, which may have changed what it means. */
export interface Machine<Value = unknown> {
  /** The value stack. */
  readonly S: Stack<Value>;
  /** The counters and limits of the routine's loops. Return addresses are kept by `call`. */
  readonly R: Stack<Value>;

  constant(value: number): Value;
  macro(name: string): Value;
  length(variable: string, dimension: number): Value;
  /** 1 if the run's input sets this global, and 0 if not. */
  given(variable: string): Value;
  unary(operator: UnaryOperator, operand: Value): Value;
  binary(operator: BinaryOperator, left: Value, right: Value): Value;

  /** An address in H. Takes an index from S for each dimension, the last on top, and checks it. */
  address(variable: string): Value;
  /** The place of a float or an array of them in the run's data, as an integer. Takes and checks so many indexes. */
  data(variable: string, indexCount: number): Value;
  load(address: Value): Value;
  store(address: Value, value: Value): void;
  clear(variable: string): void;
  /** Makes a reference stand for all of a variable, or for what another reference stands for. */
  refer(reference: string, variable: string): void;
  /** A number that tells a variable from all others. A reference has that of what it stands for, or 0. */
  origin(variable: string): Value;
  effect(effect: Effect, operand: Value): void;

  jump(label: string): void;
  jumpIfZero(test: Value, label: string): void;
  /** Moves the arguments from S into a new frame, whose references stand for `referents`. The result will be on S. */
  call(routine: string, referents: string[]): void;
  return(result: Value): void;
  /** The top of S, if there is one, is the program's result. */
  halt(): void;
  /** Takes the observed values from S. Goes to the chosen action's label, or pushes the chosen value. */
  decide(decision: number, labels?: string[]): void;
}

export function isDemand(effect: Effect): effect is Demand {
  return effect === 'assert' || effect === 'related';
}

export const UNMET: Readonly<Record<Demand, string>> = {
  assert: FAILED_ASSERTION,
  related: UNRELATED_POINTERS,
};

/** The length of a reference with this `width`, if it has rows, that stands for a variable with these `lengths`. */
export function lengthOfReference<Value>(
  m: Machine<Value>,
  lengths: Value[],
  width: Value | undefined,
): Value {
  const cells =
    lengths.length > 0 ? lengths.reduce((rows, row) => m.binary('*', rows, row)) : m.constant(1);
  return width === undefined ? cells : m.binary('/', cells, m.binary('max', width, m.constant(1)));
}

type Meaning<Code extends Opcode> = (machine: Machine, ...operands: OperandsOf<Code>) => void;

function unary(operator: UnaryOperator): Meaning<'NEG'> {
  return (m) => m.S.push(m.unary(operator, m.S.pop()));
}

function effect(name: Effect): Meaning<'PRINT'> {
  return (m) => m.effect(name, m.S.pop());
}

const INSTRUCTIONS: { [Code in Opcode]: Meaning<Code> } = {
  CALL: (m, routine, referents) => m.call(routine, referents),
  RET: (m) => m.return(m.S.pop()),
  GOTO: (m, label) => m.jump(label),
  GOTOF: (m, label) => m.jumpIfZero(m.S.pop(), label),
  DO(m) {
    const [counter, limit] = [m.S.pop(), m.S.pop()];
    m.R.push(limit);
    m.R.push(counter);
  },
  LOOP(m, label) {
    m.R.push(m.binary('+', m.R.pop(), m.constant(1)));
    m.jumpIfZero(m.binary('>=', m.R.peek(0), m.R.peek(1)), label);
  },
  ENDLOOP(m) {
    m.R.pop();
    m.R.pop();
  },
  NEXT: () => undefined,
  INC: (m) => m.S.push(m.binary('+', m.S.pop(), m.constant(1))),
  DEC: (m) => m.S.push(m.binary('-', m.S.pop(), m.constant(1))),
  SWAP(m) {
    const [top, second] = [m.S.pop(), m.S.pop()];
    m.S.push(top);
    m.S.push(second);
  },
  SAVE: (m) => m.store(m.S.pop(), m.S.pop()),
  LOAD: (m) => m.S.push(m.load(m.S.pop())),
  HALT: (m) => m.halt(),
  // The top of S is the left operand.
  ...forEachBinary(
    (operator) => (m: Machine) => m.S.push(m.binary(operator, m.S.pop(), m.S.pop())),
  ),

  NEG: unary('-'),
  NOT: unary('!'),
  INVERT: unary('~'),
  ABS: unary('abs'),
  PUSH: (m, value) => m.S.push(m.constant(value)),
  MACRO: (m, name) => m.S.push(m.macro(name)),
  LENGTH: (m, variable, dimension) => m.S.push(m.length(variable, dimension)),
  GIVEN: (m, variable) => m.S.push(m.given(variable)),
  COUNTER: (m, outward) => m.S.push(m.R.peek(2 * outward)),
  DUP: (m) => m.S.push(m.S.peek(0)),
  OVER: (m) => m.S.push(m.S.peek(1)),
  DROP: (m) => void m.S.pop(),
  ADDRESS: (m, variable) => m.S.push(m.address(variable)),
  DATA: (m, variable, indexCount) => m.S.push(m.data(variable, indexCount)),
  EXCHANGE(m) {
    m.S.push(m.load(m.S.peek(1)));
    m.store(m.S.peek(2), m.load(m.S.peek(1)));
    const first = m.S.pop();
    m.store(m.S.pop(), first);
    m.S.pop();
  },
  CLEAR: (m, variable) => m.clear(variable),
  REFER: (m, reference, variable) => m.refer(reference, variable),
  SAME: (m, first, second) => m.S.push(m.binary('==', m.origin(first), m.origin(second))),
  RELATED: effect('related'),
  PRINT: effect('print'),
  NEWLINE: (m) => m.effect('newline', m.constant(0)),
  PUTCHAR: effect('putchar'),
  ASSERT: effect('assert'),
  HOLE: (m, decision) => m.decide(decision),
  CHOOSE: (m, decision, labels) => m.decide(decision, labels),
};

export function execute<Value, Code extends Opcode>(
  machine: Machine<Value>,
  instruction: Instruction<Code>,
): void {
  const meaning: Meaning<Code> = INSTRUCTIONS[instruction.opcode];
  meaning(machine, ...instruction.operands);
}
