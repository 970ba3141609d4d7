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
const ENDINGS = new Map<Opcode, { runsOn: boolean }>([
  ...(['GOTOF', 'LOOP', 'CALL', 'HOLE'] as const).map((code) => [code, { runsOn: true }] as const),
  ...(['GOTO', 'CHOOSE', 'RET', 'HALT'] as const).map((code) => [code, { runsOn: false }] as const),
]);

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
  const runs: Instruction[][] = [];
  const byLabel = new Map<string, number>();
  let first = 0;
  for (let at = 0; at < code.length; at++) {
    const line = code[at];
    const isLabel = 'label' in line;
    if (!isLabel && !ENDINGS.has(line.opcode)) continue;
    const end = isLabel ? at : at + 1;
    if (first < end) runs.push(code.slice(first, end) as Instruction[]);
    first = at + 1;
    if (!isLabel) continue;
    if (byLabel.has(line.label)) fail(line.span, `there is already a label '${line.label}'`);
    byLabel.set(line.label, runs.length);
  }
  const last = code.at(-1);
  if (!last || 'label' in last || ENDINGS.get(last.opcode)?.runsOn !== false) {
    fail(last?.span ?? span, 'the code runs on past its end', 'end it with RET or HALT');
  }

  const blocks = runs.map((instructions, index): Block => {
    const ending = instructions.at(-1)!;
    const named = labelsOf(ending).map(
      (label) =>
        byLabel.get(label) ??
        fail(ending.span, `there is no label '${label}'`, didYouMean(label, byLabel.keys())),
    );
    const runsOn = ENDINGS.get(ending.opcode)?.runsOn ?? true;
    return { instructions, successors: runsOn ? [index + 1].concat(named) : named };
  });
  return { blocks, byLabel };
}
