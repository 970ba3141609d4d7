// A block dominates another if every way there passes through it. The method is Cooper, Harvey and Kennedy's.
import type { Label } from '../languages/code.ts';
import { type Graph, predecessors, ranks, reversePostorder } from './graph.ts';

export interface Dominators {
  /** Each block's nearest dominator but itself. It is -1 for the first, and for one that is never reached. */
  readonly parent: Int32Array;
  /** In constant time, for blocks that can be reached. A block dominates itself. */
  readonly dominates: (above: Label, below: Label) => boolean;
}

export function dominators(
  blocks: Graph,
  order: readonly Label[] = reversePostorder(blocks),
  sources = predecessors(blocks, order),
): Dominators {
  const rank = ranks(blocks, order);
  const parent = new Int32Array(blocks.length).fill(-1);
  const meet = (first: Label, second: Label): Label => {
    while (first !== second) {
      if (rank[first] > rank[second]) first = parent[first];
      else second = parent[second];
    }
    return first;
  };
  const later = order.slice(1);
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const label of later) {
      // From the last, so that a chain of blocks that all lead here is climbed once.
      const nearest = sources[label]
        .filter((source) => source === 0 || parent[source] >= 0)
        .reduceRight(meet);
      hasChanged ||= nearest !== parent[label];
      parent[label] = nearest;
    }
  }

  // Number the tree so that what a block dominates is the `size` numbers from its own.
  const size = new Int32Array(blocks.length).fill(1);
  for (const label of later.toReversed()) size[parent[label]] += size[label];
  const number = new Int32Array(blocks.length);
  const taken = new Int32Array(blocks.length).fill(1);
  for (const label of later) {
    number[label] = number[parent[label]] + taken[parent[label]];
    taken[parent[label]] += size[label];
  }
  return {
    parent,
    dominates: (above, below) =>
      number[above] <= number[below] && number[below] < number[above] + size[above],
  };
}
