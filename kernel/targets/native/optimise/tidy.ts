// Tidies a graph after a pass has changed it: no way leads through an empty block, none that is left is
// unreachable, and a block that only a jump enters is part of the block that jumps.
import { retargeted, successors } from '../flow/graph.ts';
import type { Label } from '../languages/code.ts';
import type { RtlFunction } from '../languages/rtl.ts';
import { jump, type RtlBlock, type RtlExit } from './editing.ts';

/** Each block's exit, made to lead past empty blocks. */
function directExits(blocks: readonly RtlBlock[]): RtlExit[] {
  const ends = new Int32Array(blocks.length).fill(-1);
  function endOf(start: Label): Label {
    const passed: Label[] = [];
    let label = start;
    while (ends[label] < 0) {
      const { instructions, exit } = blocks[label];
      // This also ends a circle of empty blocks.
      ends[label] = label;
      passed.push(label);
      if (instructions.length === 0 && exit.kind === 'jump') label = exit.target;
    }
    for (const each of passed) ends[each] = ends[label];
    return ends[start];
  }

  return blocks.map((block) => {
    let exit = retargeted(block.exit, endOf);
    if (exit.kind === 'branch' && exit.ifTrue === exit.ifFalse) exit = jump(exit.ifTrue, exit.line);
    const next = exit.kind === 'jump' && blocks[exit.target];
    return next && next.instructions.length === 0 && next.exit.kind === 'return' ? next.exit : exit;
  });
}

export function tidy(func: RtlFunction): RtlFunction {
  const exits = directExits(func.blocks);
  // A branch counts as two ways in, so that 1 means a lone jump.
  const ways = new Uint32Array(exits.length);
  ways[0] = 2;
  const reached = [0];
  for (const label of reached) {
    for (const target of successors(exits[label])) {
      if (ways[target] === 0) reached.push(target);
      ways[target] += exits[label].kind === 'jump' ? 1 : 2;
    }
  }

  const kept = [...exits.keys()].filter((label) => ways[label] > 1);
  const labels = new Int32Array(exits.length);
  kept.forEach((label, position) => (labels[label] = position));
  const blocks = kept.map((label) => {
    const parts = [func.blocks[label].instructions];
    let exit = exits[label];
    for (; exit.kind === 'jump' && ways[exit.target] === 1; exit = exits[exit.target]) {
      parts.push(func.blocks[exit.target].instructions);
    }
    return {
      instructions: parts.length > 1 ? parts.flat() : parts[0],
      exit: retargeted(exit, (target) => labels[target]),
    };
  });
  return { ...func, blocks };
}
