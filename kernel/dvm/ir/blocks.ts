// Stack IR → blocks: runs of instructions that are entered at the top and left at the bottom.
import { didYouMean, fail } from '../../diagnostics/diagnostics.ts';
import type { Instruction, IrRoutine, Opcode } from './ir.ts';

export interface Block {
  readonly instructions: Instruction[];
  /** The blocks that can follow it. The one below comes first, if the block can run on into it. */
  readonly successors: number[];
}

export interface Blocks {
  readonly blocks: Block[];
  readonly byLabel: ReadonlyMap<string, number>;
}

/** A block ends at a branch, a call or a hole. After some of these the next line can still follow. */
const ENDINGS: Partial<Record<Opcode, { runsOn: boolean }>> = {
  GOTOF: { runsOn: true },
  LOOP: { runsOn: true },
  CALL: { runsOn: true },
  HOLE: { runsOn: true },
  GOTO: { runsOn: false },
  CHOOSE: { runsOn: false },
  RET: { runsOn: false },
  HALT: { runsOn: false },
};

function labelsOf(instruction: Instruction | undefined): string[] {
  switch (instruction?.opcode) {
    case 'GOTO':
    case 'GOTOF':
    case 'LOOP':
      return [instruction.operands[0]];
    case 'CHOOSE':
      return instruction.operands[1];
    default:
      return [];
  }
}

export function cutIntoBlocks({ code, span }: IrRoutine): Blocks {
  const runs: Instruction[][] = [[]];
  const byLabel = new Map<string, number>();
  for (const line of code) {
    if ('label' in line) {
      if (byLabel.has(line.label)) fail(line.span, `there is already a label '${line.label}'`);
      if (runs.at(-1)!.length > 0) runs.push([]);
      byLabel.set(line.label, runs.length - 1);
    } else {
      runs.at(-1)!.push(line);
      if (ENDINGS[line.opcode]) runs.push([]);
    }
  }
  const last = code.at(-1);
  if (!last || 'label' in last || ENDINGS[last.opcode]?.runsOn !== false) {
    fail(last?.span ?? span, 'the code runs on past its end', 'end it with RET or HALT');
  }
  runs.pop();

  const blocks = runs.map((instructions, index): Block => {
    const ending = instructions.at(-1)!;
    const named = labelsOf(ending).map(
      (label) =>
        byLabel.get(label) ??
        fail(ending.span, `there is no label '${label}'`, didYouMean(label, byLabel.keys())),
    );
    const runsOn = ENDINGS[ending.opcode]?.runsOn ?? true;
    return { instructions, successors: runsOn ? [index + 1, ...named] : named };
  });
  return { blocks, byLabel };
}
