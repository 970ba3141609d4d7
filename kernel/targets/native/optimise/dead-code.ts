// Removes each operation, load and move whose result no store, call, branch or return depends on.
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';
import {
  countWritings,
  livenessOfVariables,
  type RtlBlock,
  type RtlInstruction,
} from './editing.ts';
import { tidy } from './tidy.ts';

function isPure(instruction: RtlInstruction): instruction is RtlInstruction & { result: Pseudo } {
  return instruction.kind !== 'store' && instruction.kind !== 'call';
}

/** Without the writings that are overwritten, or left behind, before anything reads them. */
function withoutUnread(func: RtlFunction): RtlBlock[] {
  const writings = countWritings(func);
  const { isLiveOut } = livenessOfVariables(func, writings);
  return func.blocks.map(({ instructions, exit }, label) => {
    const isRead = new Map(exit.operands.map((operand) => [operand, true]));
    const kept = instructions.toReversed().filter(({ kind, result, operands }) => {
      if (kind === 'move' && result === operands[0]) return false;
      if (result !== undefined && writings[result] > 1) {
        if (kind !== 'call' && !(isRead.get(result) ?? isLiveOut(label, result))) return false;
        isRead.set(result, false);
      }
      for (const operand of operands) if (writings[operand] > 1) isRead.set(operand, true);
      return true;
    });
    return { instructions: kept.reverse(), exit };
  });
}

export function removeDeadCode(func: RtlFunction): RtlFunction {
  const blocks = withoutUnread(func);
  const sources = Array.from({ length: func.registers }, (): Pseudo[] => []);
  const needed = new Set<Pseudo>();
  const need = (registers: readonly Pseudo[]): void =>
    registers.forEach((each) => needed.add(each));
  for (const { instructions, exit } of blocks) {
    need(exit.operands);
    for (const instruction of instructions) {
      if (isPure(instruction)) sources[instruction.result].push(...instruction.operands);
      else need(instruction.operands);
    }
  }
  // A set's loop also meets what is added on the way.
  for (const register of needed) need(sources[register]);

  return tidy({
    ...func,
    blocks: blocks.map(({ instructions, exit }) => ({
      instructions: instructions.filter((each) => !isPure(each) || needed.has(each.result)),
      exit,
    })),
  });
}
