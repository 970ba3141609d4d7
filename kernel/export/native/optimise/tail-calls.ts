// A function that ends by calling itself jumps to its own start instead. Checked code counts its calls and
// has the count to lower afterwards, so it is left alone and still overflows where it should.
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';
import { retargeted } from '../flow/graph.ts';
import { jump, move, type RtlBlock } from './editing.ts';
import { tidy } from './tidy.ts';

/** The position of a call of `name` after which the block only returns that call's result. */
function tailCallIn({ instructions, exit }: RtlBlock, name: string): number | undefined {
  const position = instructions.findLastIndex(({ kind }) => kind !== 'move');
  const call = instructions[position];
  if (exit.kind !== 'return' || call?.kind !== 'call' || call.callee !== name) return undefined;
  let returned: Pseudo | undefined = exit.operands[0];
  for (const { result, operands } of instructions.slice(position + 1).reverse()) {
    if (result === returned) returned = operands[0];
  }
  return returned === undefined || returned === call.result ? position : undefined;
}

export function loopTailCalls(given: RtlFunction): RtlFunction {
  const func = tidy(given);
  const positions = func.blocks.map((block) => tailCallIn(block, func.name));
  if (positions.every((position) => position === undefined)) return func;

  // A new first block takes the arguments, since nothing may jump to the first.
  let { registers } = func;
  const blocks = func.blocks.map(({ instructions, exit }, label): RtlBlock => {
    const position = positions[label];
    if (position === undefined) {
      return { instructions, exit: retargeted(exit, (target) => target + 1) };
    }
    const { operands, line } = instructions[position];
    const kept = operands.map(() => registers++);
    return {
      instructions: [
        ...instructions.slice(0, position),
        ...operands.map((operand, index) => move(kept[index], operand, line)),
        ...func.parameters.map((parameter, index) => move(parameter, kept[index], line)),
      ],
      exit: jump(1, line),
    };
  });
  return {
    ...func,
    registers,
    blocks: [{ instructions: [], exit: jump(1, func.line) }, ...blocks],
  };
}
