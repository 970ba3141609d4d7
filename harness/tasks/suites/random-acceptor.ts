// Random automata over two letters, made as for the Abbadingo competition (Lang, Pearlmutter and Price, 1998).
import { Random } from '../../../kernel/index.ts';
import { bits, integers, naturals } from '../draw.ts';

/** It starts in state 0. */
export interface Acceptor {
  readonly next: readonly (readonly number[])[];
  readonly accepts: readonly number[];
}

/** Whether every two states differ on some text, by Moore's refinement of classes. */
function isMinimal({ next, accepts }: Acceptor): boolean {
  const classes = next.reduce((coarse) => {
    const futures = next.map((row, state) => [state, ...row].map((to) => coarse[to]).join());
    return futures.map((future) => futures.indexOf(future));
  }, accepts);
  return new Set(classes).size === next.length;
}

/** The same minimal one on every call. About four fifths of a random graph can be reached from its start. */
export function randomAcceptor(states: number): Acceptor {
  const random = new Random(states);
  const nodes = Math.floor((5 * states) / 4);
  for (;;) {
    const graph = naturals(nodes).map(() => integers(random, 2, 0, nodes - 1));
    const reached = new Set([0]);
    for (const node of reached) for (const to of graph[node]) reached.add(to);
    const kept = [...reached];
    const next = kept.map((node) => graph[node].map((to) => kept.indexOf(to)));
    const acceptor = { next, accepts: bits(random, kept.length) };
    if (kept.length === states && isMinimal(acceptor)) return acceptor;
  }
}
