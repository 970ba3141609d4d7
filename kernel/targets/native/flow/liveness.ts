// A place is live where some way on reads it before writing it:
//   out(b) = ⋃ in(s) over b's successors,   in(b) = read(b) ∪ (out(b) − written(b))
import type { Block, Label } from '../languages/code.ts';
import { predecessors, reversePostorder, successors } from './graph.ts';
import { has, members, type NumberSet, union, withMember } from './number-set.ts';

/** The tests are quick. A list takes as long as it is, so a pass should not ask for every block's. */
export interface Liveness<Place> {
  readonly isLiveIn: (label: Label, place: Place) => boolean;
  readonly isLiveOut: (label: Label, place: Place) => boolean;
  readonly liveIn: (label: Label) => Place[];
  readonly liveOut: (label: Label) => Place[];
}

/** Places that are not `isTracked` are never live. */
export function liveness<Place>(
  blocks: readonly Block<Place>[],
  order: readonly Label[] = reversePostorder(blocks),
  isTracked: (place: Place) => boolean = () => true,
): Liveness<Place> {
  // Most places never leave their block. Only the others get a number.
  const numbers = new Map<Place, number>();
  const lastWriter = new Map<Place, Label>();
  const read = blocks.map(({ instructions, exit }, label) => {
    const exposed: number[] = [];
    const note = (place: Place): void => {
      if (!isTracked(place) || lastWriter.get(place) === label) return;
      if (!numbers.has(place)) numbers.set(place, numbers.size);
      exposed.push(numbers.get(place)!);
    };
    for (const { operands, result } of instructions) {
      operands.forEach(note);
      if (result !== undefined) lastWriter.set(result, label);
    }
    exit.operands.forEach(note);
    return exposed;
  });

  const entering = blocks.map((): NumberSet => undefined);
  const leaving = blocks.map((): NumberSet => undefined);
  const sources = predecessors(blocks, order);
  const isStale = new Uint8Array(blocks.length).fill(1);
  const backwards = order.toReversed();
  while (backwards.some((label) => isStale[label])) {
    for (const label of backwards) {
      if (!isStale[label]) continue;
      isStale[label] = 0;
      let live: NumberSet;
      for (const target of successors(blocks[label].exit)) live = union(live, entering[target]);
      leaving[label] = live;
      for (const { result } of blocks[label].instructions) {
        const written = result === undefined ? undefined : numbers.get(result);
        if (written !== undefined) live = withMember(live, written, false);
      }
      for (const exposed of read[label]) live = withMember(live, exposed, true);
      if (union(entering[label], live) === entering[label]) continue;
      entering[label] = live;
      for (const source of sources[label]) isStale[source] = 1;
    }
  }

  const places = [...numbers.keys()];
  const holds = (set: NumberSet, place: Place): boolean =>
    numbers.has(place) && has(set, numbers.get(place)!);
  const listed = (set: NumberSet): Place[] => members(set).map((number) => places[number]);
  return {
    isLiveIn: (label, place) => holds(entering[label], place),
    isLiveOut: (label, place) => holds(leaving[label], place),
    liveIn: (label) => listed(entering[label]),
    liveOut: (label) => listed(leaving[label]),
  };
}
