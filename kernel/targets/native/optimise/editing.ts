// What the optimising passes share for reading and remaking RTL.
import type { Selector } from '../architecture.ts';
import { type Liveness, liveness } from '../flow/liveness.ts';
import type { Block, Exit, Instruction, Label } from '../languages/code.ts';
import { move } from '../languages/instructions.ts';
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';
import type { Meaning, Term } from '../languages/term.ts';
import { leaf, partsOf, WORD } from '../languages/terms.ts';

export type RtlInstruction = Instruction<Pseudo>;
export type RtlExit = Exit<Pseudo>;
export type RtlBlock = Block<Pseudo>;

/** What a move means. */
export const IDENTITY: Meaning = leaf(0);

export function jump(target: Label, line: number): RtlExit {
  return { kind: 'jump', target, operands: [], line };
}

/** Exits count as instructions. */
export function sizeOf(blocks: readonly RtlBlock[]): number {
  return blocks.reduce((size, block) => size + block.instructions.length + 1, 0);
}

/**
 * How many places write each register, with the call's passing of a parameter as one. Where there is
 * just one, it dominates every reading, so what it gives holds there.
 */
export function countWritings({ registers, parameters, blocks }: RtlFunction): Uint32Array {
  const counts = new Uint32Array(registers);
  for (const parameter of parameters) counts[parameter]++;
  for (const { instructions } of blocks) {
    for (const { result } of instructions) if (result !== undefined) counts[result]++;
  }
  return counts;
}

/** Of the registers that several places write. No other is live past a join that its writing may miss. */
export function livenessOfVariables(
  { blocks }: RtlFunction,
  writings: Uint32Array,
): Liveness<Pseudo> {
  return liveness(blocks, undefined, (register) => writings[register] > 1);
}

/** Whether computing it could stop the program. */
export function divides(term: Term<unknown>): boolean {
  return (term.kind === 'binary' && WORD[term.operator].divides) || partsOf(term).some(divides);
}

/** Makes new registers for a function, and selects instructions for terms. */
export class Emitter {
  registers: number;
  readonly selector: Selector;
  private code: RtlInstruction[] = [];

  constructor(func: RtlFunction, selector: Selector) {
    this.registers = func.registers;
    this.selector = selector;
  }

  fresh(): Pseudo {
    return this.registers++;
  }

  add(instruction: RtlInstruction): void {
    this.code.push(instruction);
  }

  /** Only the last instruction writes `result`, so the term may read it. */
  assign(result: Pseudo, term: Term<Pseudo>, line: number): void {
    if (term.kind === 'leaf') return this.add(move(result, term.leaf, line));
    const { form, operands } = this.selector.operation(term);
    this.add({
      kind: 'operation',
      operation: form,
      result,
      operands: this.hold(operands, line),
      line,
    });
  }

  /** Gives registers that hold the terms' values. */
  hold(terms: readonly Term<Pseudo>[], line: number): Pseudo[] {
    return terms.map((term) => {
      if (term.kind === 'leaf') return term.leaf;
      const register = this.fresh();
      this.assign(register, term, line);
      return register;
    });
  }

  /** The instructions since this was last asked. */
  take(): RtlInstruction[] {
    return this.code.splice(0);
  }
}
