// The stack IR: the paper's table 1, with the instructions that it leaves out. Sizes stay symbolic,
// so one IR program runs at every length. dvm/instructions.ts says what each instruction does.
import type { Constant } from '../../core/constants.ts';
import type { Hole } from '../../core/holes.ts';
import { BINARY, type BinaryOperator } from '../../core/operators.ts';
import type { TypeName } from '../../core/types.ts';
import type { Diagnostic } from '../../diagnostics/diagnostics.ts';
import type { Span } from '../../diagnostics/source.ts';

export interface OperandTypes {
  integer: number;
  macro: string;
  variable: string;
  variables: string[];
  routine: string;
  label: string;
  labels: string[];
  /** Counts the decisions of all holes, in order, from 0. */
  decision: number;
}

/** `min` is the instruction `MIN`; the operators written as symbols keep them. */
export type BinaryOpcode = Uppercase<BinaryOperator>;

export function opcodeOf(operator: BinaryOperator): BinaryOpcode {
  return operator.toUpperCase() as BinaryOpcode;
}

/** A table with one entry for each binary instruction. */
export function forEachBinary<Entry>(
  entry: (operator: BinaryOperator) => Entry,
): Record<BinaryOpcode, Entry> {
  const operators = Object.keys(BINARY) as BinaryOperator[];
  const entries = operators.map((operator) => [opcodeOf(operator), entry(operator)]);
  return Object.fromEntries(entries) as Record<BinaryOpcode, Entry>;
}

/** What is written after each opcode. */
export const SIGNATURES = {
  CALL: ['routine', 'variables'],
  RET: [],
  GOTO: ['label'],
  GOTOF: ['label'],
  DO: [],
  LOOP: ['label'],
  ENDLOOP: [],
  NEXT: [],
  INC: [],
  DEC: [],
  SWAP: [],
  SAVE: [],
  LOAD: [],
  HALT: [],
  ...forEachBinary(() => [] as const),
  NEG: [],
  NOT: [],
  INVERT: [],
  ABS: [],
  PUSH: ['integer'],
  MACRO: ['macro'],
  LENGTH: ['variable', 'integer'],
  GIVEN: ['variable'],
  COUNTER: ['integer'],
  DUP: [],
  OVER: [],
  DROP: [],
  ADDRESS: ['variable'],
  DATA: ['variable', 'integer'],
  EXCHANGE: [],
  CLEAR: ['variable'],
  REFER: ['variable', 'variable'],
  SAME: ['variable', 'variable'],
  RELATED: [],
  PRINT: [],
  NEWLINE: [],
  PUTCHAR: [],
  ASSERT: [],
  HOLE: ['decision'],
  CHOOSE: ['decision', 'labels'],
} as const satisfies Record<string, readonly (keyof OperandTypes)[]>;

export type Opcode = keyof typeof SIGNATURES;

type Typed<Kinds> = {
  -readonly [Index in keyof Kinds]: OperandTypes[Kinds[Index] & keyof OperandTypes];
};
export type OperandsOf<Code extends Opcode> = Extract<Typed<(typeof SIGNATURES)[Code]>, unknown[]>;

export type Instruction<Code extends Opcode = Opcode> = {
  [Each in Code]: {
    readonly opcode: Each;
    readonly operands: OperandsOf<Each>;
    readonly span: Span;
    /** What an `ASSERT` says if it fails, where that is not the usual. */
    readonly refusal?: string;
  };
}[Code];

export interface Label {
  readonly label: string;
  readonly span: Span;
}

export type Size = Constant<string>;

export interface IrMacro {
  readonly name: string;
  readonly span: Span;
  /** Left out for `int`. */
  readonly type?: TypeName;
  readonly value?: Size;
  readonly fixedBy?: Diagnostic;
}

export interface IrVariable {
  /** No two variables that one routine can reach share a name: the second `i` is `i.2`. */
  readonly name: string;
  readonly span: Span;
  readonly dimensions: readonly Size[];
  /** A static variable: examples and results do not mention it. */
  readonly hidden?: boolean;
  /**
   * Of a global that is no `int`: the type whose values examples and results give it. A global of `float` has no
   * cells. A parameter of `float` is a view: one slot, with the address of an array that has its dimensions.
   */
  readonly type?: TypeName;
  /** It stands for another variable, whose length takes the place of its first dimension. */
  readonly isReference?: boolean;
}

/** The name that the sketch gives to a variable. */
export function sourceName({ name }: Pick<IrVariable, 'name'>): string {
  return name.replace(/\.\d+$/, '');
}

export interface IrRoutine {
  readonly name: string;
  readonly span: Span;
  /** The parameters come first. */
  readonly locals: IrVariable[];
  readonly parameterCount: number;
  readonly code: (Instruction | Label)[];
}

export interface IrProgram {
  readonly macros: IrMacro[];
  readonly globals: IrVariable[];
  /** The dimensions of globals whose length the program asks for, by `measureKey`. */
  readonly measured: ReadonlySet<string>;
  readonly holes: Hole[];
  /** The run begins in the first, which nothing calls. */
  readonly routines: IrRoutine[];
}

/** The names of the variables that a reference may come to stand for in this routine. */
export function referredIn({ code }: IrRoutine): Set<string> {
  const names = new Set<string>();
  for (const line of code) {
    if (!('opcode' in line)) continue;
    if (line.opcode === 'CALL') line.operands[1].forEach((name) => names.add(name));
    else if (line.opcode === 'REFER') names.add(line.operands[1]);
    else if (line.opcode === 'SAME') line.operands.forEach((name) => names.add(name));
  }
  return names;
}

/** A global or a view of `float`, if the program has any. */
export function firstRealIn({ globals, routines }: IrProgram): IrVariable | undefined {
  const isReal = ({ type }: IrVariable): boolean => type === 'float';
  return globals.find(isReal) ?? routines.flatMap(({ locals }) => locals).find(isReal);
}

export function measureKey(array: string, dimension: number): string {
  return `${array} ${dimension}`;
}

/** The first routine's name, which no function can have. */
export const START = '.start';
