// What the allocator learns of a function once: how often each block runs, and where each value lives.
import { predecessors, ranks } from '../flow/graph.ts';
import { type Liveness, liveness } from '../flow/liveness.ts';
import { type Loops, loops } from '../flow/loops.ts';
import type { Label } from '../languages/code.ts';
import type { Pseudo } from '../languages/rtl.ts';
import { type Code, isPseudo, type Place } from './places.ts';

/** A guess at the turns of a loop. */
const TURNS = 8;
/** Deeper loops weigh no more. */
const DEEPEST = 12;
/** The weight of a block that ends in `stop`. */
export const COLD = 2 ** -10;

/** With the instructions numbered in reverse postorder, a value is not live outside `first` to `last`. */
export interface Span {
  readonly pseudo: Pseudo;
  first: number;
  last: number;
  /** Its reads and writes, each by the weight of its block. */
  cost: number;
}

export interface Survey {
  readonly order: readonly Label[];
  readonly sources: readonly (readonly Label[])[];
  readonly loops: Loops;
  readonly live: Liveness<Place>;
  readonly weights: readonly number[];
  /** Of each pseudo-register. One that never occurs has `first` past `last`. */
  readonly spans: readonly Readonly<Span>[];
  /** In instructions and exits. */
  readonly length: number;
}

export function survey({ blocks, registers }: Code, order: readonly Label[]): Survey {
  const nest = loops(blocks, order);
  const live = liveness(blocks, order, isPseudo);
  const sources = predecessors(blocks, order);
  const weights = blocks.map(({ exit }, label) =>
    exit.kind === 'stop' ? COLD : TURNS ** Math.min(nest.innermost[label]?.depth ?? 0, DEEPEST),
  );
  const spans = Array.from({ length: registers }, (_, pseudo): Span => {
    return { pseudo, first: 2 ** 29, last: -1, cost: 0 };
  });
  const cover = (place: Place | undefined, first: number, last: number, cost: number): void => {
    if (!isPseudo(place)) return;
    const span = spans[place];
    span.first = Math.min(span.first, first);
    span.last = Math.max(span.last, last);
    span.cost += cost;
  };

  let length = 0;
  const ends = new Int32Array(blocks.length);
  for (const label of order) {
    const { instructions, exit } = blocks[label];
    for (const { operands, result } of instructions) {
      for (const operand of operands) cover(operand, length, length, weights[label]);
      cover(result, length, length, weights[label]);
      length++;
    }
    for (const operand of exit.operands) cover(operand, length, length, weights[label]);
    ends[label] = length++;
  }

  // A value gets outside its reads and writes only along an edge that leads back, or by being unwritten.
  const rank = ranks(blocks, order);
  for (const label of order) {
    const latest = sources[label].at(-1) ?? label;
    if (rank[latest] < rank[label]) continue;
    const start = ends[label] - blocks[label].instructions.length;
    for (const place of live.liveIn(label)) cover(place, start, label === 0 ? 0 : ends[latest], 0);
  }
  return { order, sources, loops: nest, live, weights, spans, length };
}
