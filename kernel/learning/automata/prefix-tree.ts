// The prefix tree of some traces: a machine with a state for each different past. Its states can be
// merged, and merges undone. An output is an edge too, to a node for its value, so acceptors and
// machines with an output at each step are treated alike.
import { remembered } from '../../core/remembered.ts';
import type { Letter, Transition } from './traces.ts';

/** What a merge gives in place of its evidence if the examples forbid it. */
export const CONFLICT = -Infinity;

/** In bits. Where outputs may be wrong, about one right merge in 2¹² falls this far behind by chance. */
const MOST_DEFICIT = 12;

/** The work of following one edge, and of undoing that. */
const STEP_WORK = 25;

export class PrefixTree {
  /** The nodes for states that the sketch or the examples name, by their values. */
  readonly named = new Map<number, number>();
  /** Of those nodes, and the ones for other outcomes. */
  readonly values = new Map<number, number>();
  /** The node from which the decisions that observe no state start. */
  private readonly stateless: number;
  /** Two traces disagree by more than wrong outputs can account for. */
  readonly isContradictory: boolean;

  /** How many edges have been followed. */
  private steps = 0;
  /** Nodes count from 1. Each has a row with a place for each letter. */
  private size = 1;
  private readonly targets: Int32Array;
  /** A node's edges are also a list: the place of the latest, and for each that of the one before. */
  private readonly latest: Int32Array;
  private readonly earlier: Int32Array;
  /** For an edge to an output: how many more examples gave it than gave another. */
  private readonly votes: Int32Array;
  /** The node that each has been merged into, or 0. */
  private readonly parents: Int32Array;
  /** A red node is known to differ from all other red ones. */
  private readonly reds: Uint8Array;
  /** In bits, how surprising it is that two edges agree on this node. */
  private readonly surprises: Float64Array;
  /** The changes so far: a merged node, a node made red (plus `size`), minus the place of a new edge, or 0 for a vote. */
  private readonly trail: number[] = [];
  /** For each vote: the votes and the target that its edge had, and the edge's place. */
  private readonly beforeVotes: number[] = [];
  private readonly pending: number[] = [];

  /** `missBits` is the price of taking one output as wrong, and may be infinite. */
  constructor(
    traces: readonly Transition[][],
    private readonly letters: readonly Letter[],
    private readonly missBits: number,
  ) {
    const room = traces.reduce((total, { length }) => total + 2 * length, 2);
    this.targets = new Int32Array(room * letters.length);
    this.earlier = new Int32Array(room * letters.length);
    this.votes = new Int32Array(room * letters.length);
    [this.latest, this.parents] = [new Int32Array(room), new Int32Array(room)];
    [this.reds, this.surprises] = [new Uint8Array(room), new Float64Array(room)];
    this.reds[(this.stateless = this.size++)] = 1;
    const outputs = new Map<number, number>();
    const counts = new Map<number, number>();
    let [forced, isContradictory] = [0, false];
    for (const trace of traces) {
      const nodes: number[] = [];
      for (const { letter, source, state, outcome } of trace) {
        const { observesState, givesState } = letters[letter];
        const start = observesState ? source < 0 && this.nodeOf(this.named, state) : this.stateless;
        const from = this.find(start || nodes[source]);
        const edge = from * letters.length + letter;
        let to = this.targets[edge];
        if (outcome !== undefined) {
          const known = this.nodeOf(givesState ? this.named : outputs, outcome);
          counts.set(known, (counts.get(known) ?? 0) + 1);
          forced++;
          if (!to) this.addEdge(from, letter, (to = known), 1);
          else {
            const evidence = givesState ? this.merge(known, to) : this.vote(edge, known, 1);
            isContradictory ||= evidence === CONFLICT;
          }
        } else if (!to && givesState) this.addEdge(from, letter, (to = this.size++), 0);
        nodes.push(to);
      }
    }
    for (const [node, count] of counts) this.surprises[node] = Math.log2(forced / count);
    this.isContradictory = isContradictory;
    this.trail.length = this.beforeVotes.length = 0;
  }

  /** The nodes at which runs start. They are red. */
  get roots(): number[] {
    return [this.stateless, ...this.named.values()];
  }

  /** For `undo`. */
  get mark(): number {
    return this.trail.length;
  }

  /** Each letter that leads on from the node, with the node that it leads to. */
  edgesOf(node: number): { letter: number; to: number }[] {
    const edges = [];
    for (let edge = this.latest[node]; edge; edge = this.earlier[edge]) {
      edges.push({ letter: edge % this.letters.length, to: this.find(this.targets[edge]) });
    }
    this.steps += edges.length;
    return edges;
  }

  nodesWith(letter: number): number[] {
    const nodes = [];
    for (let node = 1; node < this.size; node++) {
      if (this.targets[node * this.letters.length + letter]) nodes.push(node);
    }
    this.steps += this.size >> 2;
    return nodes;
  }

  /** The work since it was last asked. */
  takeWork(): number {
    const work = STEP_WORK * this.steps;
    this.steps = 0;
    return work;
  }

  isRed(node: number): boolean {
    return this.reds[node] === 1;
  }

  makeRed(node: number): void {
    this.reds[node] = 1;
    this.trail.push(this.size + node);
  }

  /** Gives the bits of output that merging the two saves. After a conflict it must be undone. */
  merge(first: number, second: number): number {
    const { pending, targets, earlier, reds, votes, letters } = this;
    const width = letters.length;
    let [evidence, top] = [0, 0];
    pending[top++] = first;
    pending[top++] = second;
    while (top > 0) {
      const other = this.find(pending[--top]);
      const one = this.find(pending[--top]);
      this.steps++;
      if (one === other) {
        evidence += this.surprises[one];
        continue;
      }
      if (reds[one] && reds[other]) return CONFLICT;
      const kept = reds[other] ? other : one;
      const gone = one + other - kept;
      this.parents[gone] = kept;
      this.trail.push(gone);
      for (let edge = this.latest[gone]; edge; edge = earlier[edge]) {
        const letter = edge - gone * width;
        const target = targets[kept * width + letter];
        if (!target) this.addEdge(kept, letter, targets[edge], votes[edge]);
        else if (letters[letter].givesState) {
          pending[top++] = target;
          pending[top++] = targets[edge];
        } else {
          evidence += this.vote(kept * width + letter, targets[edge], votes[edge]);
          if (evidence < -MOST_DEFICIT) return CONFLICT;
        }
      }
    }
    return evidence;
  }

  /** Makes `head` lead from each of the nodes to where `letter` does, and gives what `merge` would. */
  join(head: number, letter: number, nodes: readonly number[]): number {
    const { targets, letters } = this;
    let evidence = 0;
    for (let at = 0; at < nodes.length && evidence !== CONFLICT; at++, this.steps++) {
      const from = this.find(nodes[at]);
      const [known, to] = [
        targets[from * letters.length + head],
        targets[from * letters.length + letter],
      ];
      if (known) evidence += this.merge(known, to);
      else this.addEdge(from, head, to, 0);
    }
    return evidence;
  }

  undo(mark: number): void {
    const { trail, size, beforeVotes } = this;
    while (trail.length > mark) {
      const change = trail.pop()!;
      if (change > size) this.reds[change - size] = 0;
      else if (change > 0) this.parents[change] = 0;
      else if (change === 0) {
        const edge = beforeVotes.pop()!;
        this.targets[edge] = beforeVotes.pop()!;
        this.votes[edge] = beforeVotes.pop()!;
      } else {
        this.targets[-change] = 0;
        this.latest[Math.floor(-change / this.letters.length)] = this.earlier[-change];
      }
    }
  }

  /** Counts votes for an edge's output, as Boyer and Moore find a majority, and gives the bits saved. */
  private vote(edge: number, output: number, count: number): number {
    const { targets, votes, missBits } = this;
    const agrees = targets[edge] === output;
    this.steps++;
    if (missBits === Infinity) return agrees ? this.surprises[output] : CONFLICT;
    const before = votes[edge];
    this.beforeVotes.push(before, targets[edge], edge);
    this.trail.push(0);
    votes[edge] = agrees ? before + count : Math.abs(before - count);
    const dropped = count > before ? targets[edge] : output;
    if (count > before) targets[edge] = output;
    return this.surprises[dropped] - (agrees ? 0 : missBits * Math.min(before, count));
  }

  private find(node: number): number {
    let found = node;
    while (this.parents[found]) found = this.parents[found];
    return found;
  }

  private nodeOf(nodes: Map<number, number>, value: number): number {
    return remembered(nodes, value, () => {
      this.values.set(this.size, value);
      this.reds[this.size] = 1;
      return this.size++;
    });
  }

  private addEdge(from: number, letter: number, to: number, votes: number): void {
    const edge = from * this.letters.length + letter;
    this.targets[edge] = to;
    this.votes[edge] = votes;
    this.earlier[edge] = this.latest[from];
    this.latest[from] = edge;
    this.trail.push(-edge);
    this.steps++;
  }
}
