// A function's blocks as a graph, which starts at the first.
import type { Block, Exit, Label } from '../languages/code.ts';
import type { MinorExit } from '../languages/minor.ts';

export type Graph = readonly Block<unknown>[];

export function successors(exit: Exit<unknown> | MinorExit): Label[] {
  if (exit.kind === 'jump') return [exit.target];
  return exit.kind === 'branch' ? [exit.ifTrue, exit.ifFalse] : [];
}

/** The same exit, if it leads where it did. */
export function retargeted<Place>(exit: Exit<Place>, to: (target: Label) => Label): Exit<Place> {
  if (exit.kind === 'jump') {
    const target = to(exit.target);
    return target === exit.target ? exit : { ...exit, target };
  }
  if (exit.kind !== 'branch') return exit;
  const ifTrue = to(exit.ifTrue);
  const ifFalse = to(exit.ifFalse);
  return ifTrue === exit.ifTrue && ifFalse === exit.ifFalse ? exit : { ...exit, ifTrue, ifFalse };
}

/**
 * The blocks that can be reached. Each comes before its successors, except along an edge that closes a
 * cycle, and `ifTrue` comes before `ifFalse` where there is a choice.
 */
export function reversePostorder(blocks: Graph): Label[] {
  const finished: Label[] = [];
  const isSeen = new Uint8Array(blocks.length);
  const path = [{ label: 0, untried: successors(blocks[0].exit) }];
  isSeen[0] = 1;
  while (path.length > 0) {
    const next = path[path.length - 1].untried.pop();
    if (next === undefined) finished.push(path.pop()!.label);
    else if (!isSeen[next]) {
      isSeen[next] = 1;
      path.push({ label: next, untried: successors(blocks[next].exit) });
    }
  }
  return finished.reverse();
}

/** Of each block: those that can be reached, once for each edge, in reverse postorder. */
export function predecessors(
  blocks: Graph,
  order: readonly Label[] = reversePostorder(blocks),
): Label[][] {
  const sources = blocks.map((): Label[] => []);
  for (const label of order) {
    for (const target of successors(blocks[label].exit)) sources[target].push(label);
  }
  return sources;
}

/** Each block's position in `order`, or -1. */
export function ranks(blocks: Graph, order: readonly Label[]): Int32Array {
  const rank = new Int32Array(blocks.length).fill(-1);
  order.forEach((label, position) => (rank[label] = position));
  return rank;
}
