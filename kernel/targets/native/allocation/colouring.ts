// George and Appel's iterated register coalescing. A node with fewer neighbours than there are colours can
// always be coloured, so it is removed; moves are coalesced where that keeps the graph as easy to colour; and
// when neither is possible a move is given up, or else the cheapest node is removed in hope.
import type { Affinity, Interference, Node } from './interference.ts';
import { COLD } from './survey.ts';

// These three keep the work in proportion to the graph.
const ATTEMPTS = 12;
/** The most neighbours that Briggs's test will count. */
const WIDEST = 200;
/** The most candidates for spilling that are ranked afresh for each choice. */
const RERANKED = 200;

export function representative(node: Node): Node {
  while (node.mergedInto) node = node.mergedInto;
  return node;
}

function bitCount(mask: number): number {
  mask -= (mask >> 1) & 0x55555555;
  mask = (mask & 0x33333333) + ((mask >> 2) & 0x33333333);
  return Math.imul((mask + (mask >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

const degree = (node: Node): number => node.neighbours.size + bitCount(node.forbidden);
const isMachine = (node: Node): boolean => node.colour >= 0;
const bulk = (node: Node): number => node.neighbours.size + node.affinities.length;

/** Sets the colour of each node's representative, but leaves it -1 where there was none to give. */
export function colour(graph: Interference, colours: number): void {
  for (const node of new Reduction(graph, colours).run().toReversed()) {
    let free = ~node.forbidden & (2 ** colours - 1);
    for (const neighbour of node.neighbours) {
      const taken = representative(neighbour).colour;
      if (taken >= 0) free &= ~(1 << taken);
    }
    node.colour = 31 - Math.clz32(free & -free);
    let strongest = 0;
    for (const { first, second, weight } of node.affinities) {
      const one = representative(first);
      const partner = one === node ? representative(second) : one;
      if (partner === node || partner.colour < 0 || weight <= strongest) continue;
      if (free & (1 << partner.colour)) [node.colour, strongest] = [partner.colour, weight];
    }
  }
}

/** Takes the graph apart. Its lists may hold stale entries, which are passed over. */
class Reduction {
  private readonly removed: Node[] = [];
  private readonly simplifiable: Node[] = [];
  private readonly freezable: Node[] = [];
  /** The heaviest is last. */
  private readonly coalescible: Affinity[];
  /** The best to spill is last. */
  private remaining: Node[];
  private isRanked = false;

  constructor(
    { nodes, affinities }: Interference,
    private readonly colours: number,
  ) {
    this.coalescible = affinities.filter(({ weight }) => weight > COLD);
    this.coalescible.sort((one, other) => one.weight - other.weight);
    for (const affinity of affinities) {
      affinity.first.affinities.push(affinity);
      affinity.second.affinities.push(affinity);
    }
    for (const affinity of this.coalescible) {
      affinity.attempts = ATTEMPTS;
      affinity.first.open++;
      affinity.second.open++;
    }
    this.remaining = [...nodes.values()];
    for (const node of this.remaining) this.review(node);
  }

  /** The nodes that were not merged, in the order of their removal. */
  run(): Node[] {
    for (;;) {
      if (this.simplifiable.length > 0) {
        const node = this.simplifiable.pop()!;
        if (this.isEasy(node) && node.open === 0) this.remove(node);
      } else if (this.coalescible.length > 0) {
        this.coalesce(this.coalescible.pop()!);
      } else if (this.freezable.length > 0) {
        const node = this.freezable.pop()!;
        if (this.isEasy(node)) this.remove(node);
      } else {
        const node = this.cheapest();
        if (!node) return this.removed;
        this.remove(node);
      }
    }
  }

  private isEasy(node: Node): boolean {
    return !node.isRemoved && !isMachine(node) && degree(node) < this.colours;
  }

  private review(node: Node): void {
    if (this.isEasy(node)) (node.open === 0 ? this.simplifiable : this.freezable).push(node);
  }

  private remove(node: Node): void {
    node.isRemoved = true;
    this.removed.push(node);
    for (const affinity of node.affinities) this.close(affinity);
    for (const neighbour of node.neighbours) this.detach(neighbour, node);
  }

  private detach(node: Node, lost: Node): void {
    node.neighbours.delete(lost);
    if (degree(node) !== this.colours - 1) return;
    this.wake(node);
    for (const neighbour of node.neighbours) this.wake(neighbour);
    this.review(node);
  }

  private wake(node: Node): void {
    while (node.waiting.length > 0) this.coalescible.push(node.waiting.pop()!);
  }

  private close(affinity: Affinity): void {
    if (affinity.attempts === 0) return;
    affinity.attempts = 0;
    for (const end of [affinity.first, affinity.second]) {
      const node = representative(end);
      if (--node.open === 0) this.review(node);
    }
  }

  private coalesce(affinity: Affinity): void {
    if (affinity.attempts === 0) return;
    let [kept, merged] = [representative(affinity.first), representative(affinity.second)];
    if (isMachine(merged) || (!isMachine(kept) && bulk(kept) < bulk(merged))) {
      [kept, merged] = [merged, kept];
    }
    const isOver = kept === merged || isMachine(merged) || interferes(merged, kept);
    if (!isOver && (this.passesGeorge(kept, merged) || this.passesBriggs(kept, merged))) {
      this.close(affinity);
      this.merge(kept, merged);
    } else if (isOver || affinity.attempts === 1) {
      this.close(affinity);
    } else {
      affinity.attempts--;
      kept.waiting.push(affinity);
      merged.waiting.push(affinity);
    }
  }

  /** The merge gives `kept` no new neighbour that is hard to colour. */
  private passesGeorge(kept: Node, merged: Node): boolean {
    if (!isMachine(kept) && (merged.forbidden & ~kept.forbidden) !== 0) return false;
    for (const neighbour of merged.neighbours) {
      if (degree(neighbour) >= this.colours && !interferes(neighbour, kept)) return false;
    }
    return true;
  }

  /** The merged node has fewer neighbours that are hard to colour than there are colours. */
  private passesBriggs(kept: Node, merged: Node): boolean {
    if (isMachine(kept) || kept.neighbours.size > WIDEST) return false;
    let hard = bitCount(kept.forbidden | merged.forbidden);
    for (const neighbour of kept.neighbours) {
      if (degree(neighbour) - Number(merged.neighbours.has(neighbour)) >= this.colours) hard++;
    }
    for (const neighbour of merged.neighbours) {
      if (degree(neighbour) >= this.colours && !kept.neighbours.has(neighbour)) hard++;
    }
    return hard < this.colours;
  }

  private merge(kept: Node, merged: Node): void {
    merged.isRemoved = true;
    merged.mergedInto = kept;
    kept.forbidden |= merged.forbidden;
    kept.cost += merged.cost;
    kept.isSpillable ||= merged.isSpillable;
    kept.open += merged.open;
    for (const affinity of merged.affinities) kept.affinities.push(affinity);
    this.wake(merged);
    for (const neighbour of merged.neighbours) {
      if (isMachine(kept)) neighbour.forbidden |= 1 << kept.colour;
      else {
        neighbour.neighbours.add(kept);
        kept.neighbours.add(neighbour);
      }
      this.detach(neighbour, merged);
    }
    this.review(kept);
  }

  /** Chaitin's choice: the least cost for each neighbour that it frees. */
  private cheapest(): Node | undefined {
    if (!this.isRanked || this.remaining.length <= RERANKED) {
      const price = (node: Node): number =>
        node.isSpillable ? node.cost / (node.neighbours.size + 1) : Number.MAX_VALUE;
      this.remaining = this.remaining.filter(({ isRemoved }) => !isRemoved);
      this.remaining.sort((one, other) => price(other) - price(one));
      this.isRanked = true;
    }
    while (this.remaining.at(-1)?.isRemoved) this.remaining.pop();
    return this.remaining.pop();
  }
}

function interferes(node: Node, other: Node): boolean {
  return isMachine(other)
    ? (node.forbidden & (1 << other.colour)) !== 0
    : node.neighbours.has(other);
}
