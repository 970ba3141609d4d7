// Natural loops, and how they nest. A cycle with two ways in, which a `switch` can make, is no loop here.
import type { Label } from '../languages/code.ts';
import { dominators } from './dominators.ts';
import { type Graph, predecessors, reversePostorder } from './graph.ts';

export interface Loop {
  /** The only way in. */
  readonly header: Label;
  /** The blocks that go back to the header. */
  readonly latches: readonly Label[];
  /** With those of its inner loops, in reverse postorder, so the header is first. */
  readonly blocks: readonly Label[];
  readonly parent?: Loop;
  /** 1 for an outermost loop. */
  readonly depth: number;
}

export interface Loops {
  /** Each comes before the one that it is in. */
  readonly all: readonly Loop[];
  /** Of each block. */
  readonly innermost: readonly (Loop | undefined)[];
}

interface GrowingLoop extends Loop {
  blocks: Label[];
  parent?: GrowingLoop;
  depth: number;
}

export function loops(blocks: Graph, order: readonly Label[] = reversePostorder(blocks)): Loops {
  const sources = predecessors(blocks, order);
  const { dominates } = dominators(blocks, order, sources);
  const all: GrowingLoop[] = [];
  const innermost = blocks.map((): GrowingLoop | undefined => undefined);

  for (const header of order.toReversed()) {
    const latches = sources[header].filter((source) => dominates(header, source));
    if (latches.length === 0) continue;
    const loop: GrowingLoop = { header, latches, blocks: [], parent: undefined, depth: 1 };
    all.push(loop);
    innermost[header] = loop;
    // Walk back from the latches, taking each inner loop in one step.
    const pending = [...latches];
    for (const label of pending) {
      let inner = innermost[label];
      while (inner?.parent) inner = inner.parent;
      if (inner === loop) continue;
      if (inner) inner.parent = loop;
      else innermost[label] = loop;
      for (const source of sources[inner?.header ?? label]) pending.push(source);
    }
  }

  for (const loop of all.toReversed()) loop.depth += loop.parent?.depth ?? 0;
  for (const label of order) {
    for (let loop = innermost[label]; loop; loop = loop.parent) loop.blocks.push(label);
  }
  return { all, innermost };
}

export function isInLoop({ innermost }: Loops, label: Label, loop: Loop): boolean {
  let around = innermost[label];
  while (around && around.depth > loop.depth) around = around.parent;
  return around === loop;
}
