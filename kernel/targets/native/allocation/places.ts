// The allocator's own form of a function: RTL with the calling conventions spelt out as moves.
import type { Conventions } from '../architecture.ts';
import type { Block, Instruction } from '../languages/code.ts';
import { move, withPlaces } from '../languages/instructions.ts';
import { argumentLocation, type Location } from '../languages/ltl.ts';
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';

export type Place = Pseudo | Location;

export interface Code {
  readonly blocks: readonly Block<Place>[];
  /** How many pseudo-registers there are. */
  readonly registers: number;
}

export function isPseudo(place: Place | undefined): place is Pseudo {
  return typeof place === 'number';
}

/**
 * The moves are made one by one. None can overwrite what a later one reads, since a register that is still to
 * be read interferes with whatever is written meanwhile.
 */
export function withConventions(func: RtlFunction, conventions: Conventions): Code {
  const blocks = func.blocks.map(({ instructions, exit }, label): Block<Place> => {
    const code: Instruction<Place>[] = (label === 0 ? func.parameters : []).map((pseudo, at) =>
      move<Place>(pseudo, argumentLocation(conventions, at, 'incoming'), func.line),
    );
    for (const instruction of instructions) {
      if (instruction.kind !== 'call') {
        code.push(instruction);
        continue;
      }
      const { operands, result, line } = instruction;
      const passed = operands.map((_, at) => argumentLocation(conventions, at, 'outgoing'));
      // Those on the stack go first, while there are registers to carry them.
      for (let at = operands.length - 1; at >= 0; at--) {
        code.push(move<Place>(passed[at], operands[at], line));
      }
      const returned = result === undefined ? undefined : conventions.result;
      code.push(withPlaces(instruction, passed, returned));
      if (result !== undefined) code.push(move<Place>(result, conventions.result, line));
    }
    if (exit.kind !== 'return' || exit.operands.length === 0) return { instructions: code, exit };
    code.push(move<Place>(conventions.result, exit.operands[0], exit.line));
    return { instructions: code, exit: { ...exit, operands: [conventions.result] } };
  });
  return { blocks, registers: func.registers };
}
