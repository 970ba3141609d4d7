// What the passes that move work out of loops share. They keep to innermost loops without calls, where the
// time goes and where a value can stay in any register.
import { retargeted } from '../flow/graph.ts';
import { type Loop, loops } from '../flow/loops.ts';
import type { Label } from '../languages/code.ts';
import type { RtlFunction } from '../languages/rtl.ts';
import { type Emitter, jump, type RtlInstruction } from './editing.ts';

/** Gives what stands for an instruction of the loop. What it emits goes before the loop. */
export type LoopRewriter = (instruction: RtlInstruction, label: Label) => RtlInstruction[];

export function rewriteInnerLoops(
  func: RtlFunction,
  emitter: Emitter,
  rewriterFor: (loop: Loop, body: readonly RtlInstruction[]) => LoopRewriter,
): RtlFunction {
  const { all, innermost } = loops(func.blocks);
  const outer = new Set(all.map(({ parent }) => parent));
  const blocks = [...func.blocks];
  const entrances = new Map<Label, Label>();

  for (const loop of all) {
    if (outer.has(loop)) continue;
    const body = loop.blocks.flatMap((label) => blocks[label].instructions);
    if (body.some(({ kind }) => kind === 'call')) continue;
    const rewrite = rewriterFor(loop, body);
    for (const label of loop.blocks) {
      const { instructions, exit } = blocks[label];
      blocks[label] = { instructions: instructions.flatMap((each) => rewrite(each, label)), exit };
    }
    const instructions = emitter.take();
    if (instructions.length === 0) continue;
    entrances.set(loop.header, blocks.length);
    blocks.push({ instructions, exit: jump(loop.header, blocks[loop.header].exit.line) });
  }

  for (const label of func.blocks.keys()) {
    const exit = retargeted(blocks[label].exit, (target) =>
      innermost[label] === innermost[target] ? target : (entrances.get(target) ?? target),
    );
    blocks[label] = { instructions: blocks[label].instructions, exit };
  }
  return { ...func, registers: emitter.registers, blocks };
}
