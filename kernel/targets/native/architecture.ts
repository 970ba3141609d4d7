// All that the shared passes know of a processor. Each target's folder gives one of these.
import type { IntegerType } from '../../core/types.ts';
import type { Frame, MachInstruction } from './languages/mach.ts';
import type { Meaning, Term } from './languages/term.ts';

/** Its name in assembly. Every register and every stack slot can hold an integer or an address. */
export type Register = string;

/** A piece of an instruction, with its constants in it. Two with equal meanings can stand for each other. */
interface Form {
  /** For listings. */
  readonly name: string;
  readonly meaning: Meaning;
}

export interface Operation extends Form {
  /** Registers that it may overwrite at any moment, so no operand is in one. The result may be. */
  readonly clobbers?: readonly Register[];
  /** It is shorter if the result shares the first operand's register, but right with any registers. */
  readonly prefersFirstOperand?: boolean;
  readonly print: (result: Register, operands: readonly Register[], frame: Frame) => string[];
}

/** It means an address. */
export interface Addressing extends Form {
  /** Of the cell there. A load extends it to 32 bits, and a store is given a value within it. */
  readonly type: IntegerType;
  readonly printLoad: Operation['print'];
  readonly printStore: (value: Register, operands: readonly Register[], frame: Frame) => string[];
}

/** It holds if its meaning is not 0. */
export interface Condition extends Form {
  readonly negated: () => Condition;
  /** Jumps to the label, however far off, if it holds. */
  readonly print: (label: string, operands: readonly Register[]) => string[];
}

/** A form that covers the top of a term, and the parts of the term that are left as its operands. */
export interface Tile<Chosen extends Form, Leaf> {
  readonly form: Chosen;
  readonly operands: readonly Term<Leaf>[];
}

/** Instruction selection. Each must cover any term; `operation` is never given a bare leaf. */
export interface Selector {
  operation<Leaf>(term: Term<Leaf>): Tile<Operation, Leaf>;
  addressing<Leaf>(address: Term<Leaf>, type: IntegerType): Tile<Addressing, Leaf>;
  condition<Leaf>(test: Term<Leaf>): Tile<Condition, Leaf>;
  /** Whether a `choice` costs less than a branch. */
  readonly choosesCheaply: boolean;
}

export interface Conventions {
  /** What the allocator may use, in order of preference. The target keeps the rest for itself. */
  readonly allocatable: readonly Register[];
  /** Those of them that a call leaves as they were. */
  readonly calleeSaved: readonly Register[];
  /** Further arguments take eight bytes each, from the caller's stack pointer up. */
  readonly arguments: readonly Register[];
  readonly result: Register;
  /** Where a call leaves the return address. Without one, it pushes eight bytes. */
  readonly returnAddress?: Register;
  /** Of the stack pointer at a call, in bytes. */
  readonly alignment: number;
}

/** The lines of what is no operation, addressing or condition. */
export interface Printer {
  readonly commentMarker: string;
  /** Directives for the top of the file. */
  readonly preamble: readonly string[];
  readonly functionAlignment: readonly string[];
  readonly loopAlignment: readonly string[];
  prologue(frame: Frame): string[];
  /** With the return itself. */
  epilogue(frame: Frame): string[];
  move(result: Register, operand: Register): string[];
  stack(instruction: Extract<MachInstruction, { kind: 'get-stack' | 'set-stack' }>): string[];
  call(callee: string, isExternal: boolean): string[];
  jump(label: string): string[];
  /** A last look at all the lines of a function, for what no one instruction can know. */
  revise(lines: readonly string[]): readonly string[];
}

export interface Architecture {
  readonly selector: Selector;
  readonly conventions: Conventions;
  readonly printer: Printer;
}
