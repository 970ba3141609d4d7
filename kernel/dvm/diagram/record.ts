// Makes a run's diagram, by trying every outcome depth first. Once all the ways on from a node are known, so is which
// cells they read. Another way that comes to the same place with the same values in those cells has the same future,
// and joins that node. So a column of a sum depends on the carry alone, and not on the digits before it.
import { remembered } from '../../core/remembered.ts';
import type { Instance } from '../binding.ts';
import type { Frame } from '../soft/agenda.ts';
import { Askings, type Diagram, END, FAULT } from './diagram.ts';
import { type Fork, type Stretch, type Walk, Walker } from './walker.ts';

/**
 * A diagram may have `edges`, and `edgesPerAsking` more for each, which take a tenth as long to weigh as a small picture
 * takes to go through a network. `depth` is in decisions along one way, and fits Node's stack. The others bound the
 * time to record one at a few seconds.
 */
const MOST = {
  edges: 2 ** 14,
  edgesPerAsking: 2 ** 10,
  allEdges: 2 ** 19,
  depth: 1200,
  blocks: 2 ** 23,
  failedLookUps: 2 ** 18,
};

/** Sets of addresses are bits, numbered in the order in which the addresses are met. */
interface Node {
  readonly number: number;
  /** The cells on whose present values the rest of the run depends. */
  readonly reads: bigint;
  /** The output cells that it may still write. Every way on from here shows these, and no others. */
  readonly shows: bigint;
}

/** The nodes at one place that read the same cells, by the values in those. */
interface Family {
  readonly addresses: readonly number[];
  readonly nodes: Map<string, Node>;
}

const THE_END: Node = { number: END, reads: 0n, shows: 0n };
const A_FAULT: Node = { number: FAULT, reads: 0n, shows: 0n };

class TooLarge extends Error {}

function placeOf({ frame, block, asking }: Fork): string {
  let place = `${asking} ${block}`;
  for (let at: Frame | undefined = frame; at; at = at.caller) place += ` ${at.callBlock}`;
  return place;
}

class Recording {
  readonly askings: Askings;
  readonly lists = { firstEdges: [0, 0], targets: [] as number[], places: [] as number[] };
  readonly firstShown = [0];
  readonly shown: number[] = [];
  private readonly walker: Walker;
  private readonly addresses: number[] = [];
  private readonly bits = new Map<number, bigint>();
  private readonly families = new Map<string, Map<bigint, Family>>();
  /** The output cells have the first bits, so such a bit's number is the cell's position. */
  private readonly outputs: bigint;
  private failedLookUps = 0;

  constructor(walk: Walk, instance: Instance, outputs: readonly number[]) {
    this.askings = new Askings(walk.outcomes);
    this.walker = new Walker(walk, instance, this.askings);
    this.outputs = this.setOf(outputs);
  }

  /** Without a fork it is the start, which shows the cells that nothing writes. */
  visit(fork: Fork | undefined, depth: number): Node {
    const { walker, lists } = this;
    const asking = fork && this.askings.all[fork.asking];
    const edges = [];
    let [reads, shows] = [0n, fork ? 0n : this.outputs];
    for (let position = 0; position < (asking?.count ?? 1); position++) {
      const stretch = walker.go(fork, position);
      const target = this.nodeAt(stretch.end, depth + 1);
      const writes = this.setOf(stretch.writes.keys());
      const written = this.numbersIn(writes & this.outputs & ~target.shows);
      const values = new Map(written.map((cell) => [cell, walker.valueAt(this.addresses[cell])]));
      walker.takeBack(stretch);
      reads |= this.setOf(stretch.reads) | (target.reads & ~writes);
      if (target !== A_FAULT) shows |= (writes & this.outputs) | target.shows;
      edges.push({ target, writes, values, place: asking ? asking.row + position : -1 });
    }
    for (const { target, writes, values, place } of edges) {
      const own = target === A_FAULT ? 0n : shows & ~target.shows;
      reads |= own & ~writes;
      for (const cell of this.numbersIn(own)) {
        this.shown.push(cell, values.get(cell) ?? walker.valueAt(this.addresses[cell]));
      }
      this.firstShown.push(this.shown.length);
      lists.targets.push(target.number);
      lists.places.push(place);
    }
    return { number: lists.firstEdges.push(lists.targets.length) - 2, reads, shows };
  }

  private nodeAt(end: Stretch['end'], depth: number): Node {
    if (typeof end === 'string') return end === 'end' ? THE_END : A_FAULT;
    const families = remembered(this.families, placeOf(end), () => new Map<bigint, Family>());
    for (const { addresses, nodes } of families.values()) {
      const known = nodes.get(this.valuesAt(addresses));
      if (known) return known;
      if (++this.failedLookUps > MOST.failedLookUps) throw new TooLarge();
    }
    const room = MOST.edges + MOST.edgesPerAsking * this.askings.all.length;
    const isFull = this.lists.targets.length > Math.min(room, MOST.allEdges);
    if (isFull || depth > MOST.depth || this.walker.blocks > MOST.blocks) throw new TooLarge();
    const node = this.visit(end, depth);
    const { addresses, nodes } = remembered(families, node.reads, () => ({
      addresses: this.numbersIn(node.reads).map((bit) => this.addresses[bit]),
      nodes: new Map(),
    }));
    nodes.set(this.valuesAt(addresses), node);
    return node;
  }

  private valuesAt(addresses: readonly number[]): string {
    let key = '';
    for (let at = 0; at < addresses.length; at++) {
      const value = this.walker.valueAt(addresses[at]);
      if (value !== 0) key += `${at}:${value} `;
    }
    return key;
  }

  private setOf(addresses: Iterable<number>): bigint {
    let set = 0n;
    for (const address of addresses) {
      set |= remembered(this.bits, address, () => 1n << BigInt(this.addresses.push(address) - 1));
    }
    return set;
  }

  private numbersIn(set: bigint): number[] {
    const [digits, numbers] = [set.toString(2), [] as number[]];
    for (let at = digits.indexOf('1'); at >= 0; at = digits.indexOf('1', at + 1)) {
      numbers.push(digits.length - 1 - at);
    }
    return numbers;
  }
}

/** `outputs` are addresses in H. It gives nothing if the run can go too many ways. */
export function recordDiagram(
  walk: Walk,
  instance: Instance,
  outputs: readonly number[],
): Diagram | undefined {
  const recording = new Recording(walk, instance, outputs);
  try {
    recording.visit(undefined, 0);
  } catch (error) {
    if (error instanceof TooLarge) return undefined;
    throw error;
  }
  const { askings, lists, firstShown, shown } = recording;
  return {
    askings,
    firstEdges: Int32Array.from(lists.firstEdges),
    targets: Int32Array.from(lists.targets),
    places: Int32Array.from(lists.places),
    firstShown: Int32Array.from(firstShown),
    shown: Int32Array.from(shown),
  };
}
