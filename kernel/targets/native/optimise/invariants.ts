// Moves what every turn of an inner loop would compute alike to before the loop.
import type { Selector } from '../architecture.ts';
import { type Dominators, dominators } from '../flow/dominators.ts';
import { successors } from '../flow/graph.ts';
import type { Loop } from '../flow/loops.ts';
import type { Label } from '../languages/code.ts';
import type { RtlFunction } from '../languages/rtl.ts';
import { countWritings, divides, Emitter, type RtlInstruction } from './editing.ts';
import { rewriteInnerLoops } from './inner-loops.ts';
import { regionsOf } from './memory.ts';

/** Of one loop. Further values would only be spilled. */
const MOST_MOVED = 24;

/** The last block that every turn passes, whether it then goes round or leaves. */
function lastCertain(func: RtlFunction, loop: Loop, { parent, dominates }: Dominators): Label {
  const onward = new Set(loop.blocks.slice(1));
  let last = loop.latches[0];
  for (const label of loop.blocks) {
    if (successors(func.blocks[label].exit).every((target) => onward.has(target))) continue;
    while (!dominates(last, label)) last = parent[last];
  }
  return last;
}

export function hoistInvariants(func: RtlFunction, selector: Selector): RtlFunction {
  const emitter = new Emitter(func, selector);
  const writings = countWritings(func);
  const regions = regionsOf(func);
  const tree = dominators(func.blocks);

  return rewriteInnerLoops(func, emitter, (loop, body) => {
    const varying = new Set(body.map(({ result }) => result));
    const changed = new Set(body.flatMap((instruction) => regions.written(instruction)));
    const last = lastCertain(func, loop, tree);

    /** What could fault moves only if the first turn is certain to reach it. */
    function canMove(instruction: RtlInstruction, label: Label): boolean {
      const { kind, result, operands } = instruction;
      if (result === undefined || writings[result] > 1) return false;
      if (operands.some((operand) => varying.has(operand))) return false;
      if (kind === 'load' && regions.read(instruction).some((each) => changed.has(each))) {
        return false;
      }
      const couldFault =
        kind === 'operation' ? divides(instruction.operation.meaning) : kind === 'load';
      return !couldFault || tree.dominates(label, last);
    }

    let moved = 0;
    return (instruction, label) => {
      if (moved === MOST_MOVED || !canMove(instruction, label)) return [instruction];
      moved++;
      varying.delete(instruction.result);
      emitter.add(instruction);
      return [];
    };
  });
}
