// What a few instructions leave in each register, as a term over the registers as they were before.
import type { Pseudo } from '../languages/rtl.ts';
import type { Term } from '../languages/term.ts';
import { leaf, substitute } from '../languages/terms.ts';
import { divides, IDENTITY, type RtlInstruction } from './editing.ts';

/** A term may double with each instruction. */
const MOST_INSTRUCTIONS = 3;

export type Outcome = (register: Pseudo) => Term<Pseudo>;

/** Nothing if they are too many, or could fault, or use memory. So they can be done at any time. */
export function outcomeOf(instructions: readonly RtlInstruction[]): Outcome | undefined {
  if (instructions.length > MOST_INSTRUCTIONS) return undefined;
  const values = new Map<Pseudo, Term<Pseudo>>();
  const outcome: Outcome = (register) => values.get(register) ?? leaf(register);
  for (const instruction of instructions) {
    const { kind, result, operands } = instruction;
    if (kind !== 'move' && kind !== 'operation') return undefined;
    const meaning = kind === 'move' ? IDENTITY : instruction.operation.meaning;
    if (divides(meaning)) return undefined;
    const value = substitute(meaning, (position) => outcome(operands[position]));
    values.set(result, value);
  }
  return outcome;
}
