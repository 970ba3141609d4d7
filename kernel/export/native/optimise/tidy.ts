// Tidies a graph after a pass has changed it: no way leads through an empty block, none that is left is
// unreachable, and a block that only a jump enters is part of the block that jumps.
import { predecessors, retargeted, reversePostorder } from '../flow/graph.ts';
import type { Label } from '../languages/code.ts';
import type { RtlFunction } from '../languages/rtl.ts';
import { jump, type RtlBlock } from './editing.ts';

function withoutDetours(blocks: readonly RtlBlock[]): RtlBlock[] {
  const ends: Label[] = blocks.map(() => -1);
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

  return blocks.map(({ instructions, exit: given }) => {
    let exit = retargeted(given, endOf);
    if (exit.kind === 'branch' && exit.ifTrue === exit.ifFalse) exit = jump(exit.ifTrue, exit.line);
    const next = exit.kind === 'jump' && blocks[exit.target];
    if (next && next.instructions.length === 0 && next.exit.kind === 'return') exit = next.exit;
    return { instructions, exit };
  });
}

/** The blocks that can be reached, in the order that they had. */
function reachable(blocks: readonly RtlBlock[]): readonly RtlBlock[] {
  const kept = reversePostorder(blocks).toSorted((left, right) => left - right);
  if (kept.length === blocks.length) return blocks;
  const labels = new Int32Array(blocks.length);
  kept.forEach((label, position) => (labels[label] = position));
  return kept.map((label) => ({
    instructions: blocks[label].instructions,
    exit: retargeted(blocks[label].exit, (target) => labels[target]),
  }));
}

function merged(blocks: readonly RtlBlock[]): RtlBlock[] {
  const isSequel = predecessors(blocks).map(
    (sources) => sources.length === 1 && blocks[sources[0]].exit.kind === 'jump',
  );
  return blocks.map((block, label) => {
    if (isSequel[label]) return block;
    const chain = [block];
    let { exit } = block;
    while (exit.kind === 'jump' && isSequel[exit.target]) {
      chain.push(blocks[exit.target]);
      exit = blocks[exit.target].exit;
    }
    return chain.length > 1
      ? { instructions: chain.flatMap((each) => each.instructions), exit }
      : block;
  });
}

export function tidy(func: RtlFunction): RtlFunction {
  return { ...func, blocks: reachable(merged(reachable(withoutDetours(func.blocks)))) };
}
