// Evidence-driven state merging (Lang, Pearlmutter and Price, 1998). Red nodes are the machine's states,
// and blue ones are those that they lead to. A blue node that fits no red one turns red. Otherwise the
// merge for which there is most evidence is made.
import { remembered } from '../../core/remembered.ts';
import type { Problem } from '../problem.ts';
import { CONFLICT, type PrefixTree } from './prefix-tree.ts';

/** How many attempts are kept to go on from, and how many changes to each. Ten changes missed much. */
const [MOST_OPEN, MOST_CHANGES] = [64, 64];

/** In bits of evidence. A wrong merge spoils all that follow it, so each move is doubted less than the one before. */
const LATENESS = 1;

export interface Move {
  readonly blue: number;
  /** Without one the blue node turns red. */
  readonly red?: number;
  readonly evidence: number;
  /** The next best moves for the same node, which are worth trying instead. */
  readonly others: readonly Move[];
}

export interface Attempt {
  readonly moves: readonly Move[];
  readonly reds: readonly number[];
  /** Of all its moves together. */
  readonly evidence: number;
  /** No blue node is left. */
  readonly isComplete: boolean;
}

interface Change {
  readonly at: number;
  readonly move: Move;
}

/** Those from `first` on that give up least evidence, with the likeliest last. */
function changesTo(moves: readonly Move[], first: number): Change[] {
  const costOf = ({ at, move }: Change): number =>
    moves[at].evidence - move.evidence + LATENESS * at;
  return moves
    .flatMap(({ others }, at) => (at < first ? [] : others.map((move) => ({ at, move }))))
    .sort((one, other) => costOf(other) - costOf(one))
    .slice(-MOST_CHANGES);
}

export class BlueFringe {
  private readonly start: number;

  /** `states` are those of the tree's roots that blue nodes may join. */
  constructor(
    private readonly problem: Problem,
    private readonly tree: PrefixTree,
    private readonly states: readonly number[],
  ) {
    this.start = tree.mark;
  }

  /** Yields machines of ever fewer states, from `most` down, each while the tree is merged into it. */
  *machines(most: number): Generator<Attempt | undefined, void> {
    for (let limit = most; limit >= Math.max(1, this.states.length);) {
      const machine = yield* this.search(limit);
      if (!machine) return;
      yield machine;
      limit = machine.reds.length - 1;
    }
  }

  /** Best-first search: it goes on from the attempt with most evidence, by changing one doubtful move. */
  private *search(most: number): Generator<undefined, Attempt | undefined> {
    const open: { evidence: number; moves: readonly Move[]; changes: Change[] }[] = [];
    const seen = new Set<number>();
    for (let given: Move[] = []; ;) {
      const attempt = yield* this.attempt(given, most);
      if (attempt.isComplete) return attempt;
      const { evidence, moves } = attempt;
      const changes = changesTo(moves, given.length);
      // The same evidence all but surely means the same machine, reached in another order.
      if (changes.length > 0 && seen.size < seen.add(Math.round(evidence * 1e4)).size) {
        open.splice(open.findLastIndex((each) => each.evidence < evidence) + 1, 0, {
          evidence,
          moves,
          changes,
        });
        if (open.length > MOST_OPEN) open.shift();
      }
      const best = open.at(-1);
      if (!best) return undefined;
      const { at, move } = best.changes.pop()!;
      if (best.changes.length === 0) open.pop();
      given = [...best.moves.slice(0, at), move];
    }
  }

  /** Makes the given moves, and then the best ones until it would need more than `most` states. */
  private *attempt(given: readonly Move[], most: number): Generator<undefined, Attempt> {
    const { tree } = this;
    tree.undo(this.start);
    const reds = [...this.states];
    const moves: Move[] = [];
    const fits = new Map<number, { reds: number[]; tried: number }>();
    let evidence = 0;
    for (;;) {
      const move = given[moves.length] ?? this.bestMove(reds, fits);
      this.problem.spend(2000 + tree.takeWork());
      if (!move || (!move.red && reds.length >= most)) {
        return { moves, reds, evidence, isComplete: !move };
      }
      moves.push(move);
      if (move.red) evidence += tree.merge(move.red, move.blue);
      else {
        tree.makeRed(move.blue);
        reds.push(move.blue);
      }
      yield;
    }
  }

  /** `fits` keeps the red nodes that each blue one may still join, since a conflict never goes away. */
  private bestMove(
    reds: readonly number[],
    fits: Map<number, { reds: number[]; tried: number }>,
  ): Move | undefined {
    const { tree } = this;
    let best: Move[] | undefined;
    for (const from of new Set([...tree.roots, ...reds])) {
      for (const { to: blue } of tree.edgesOf(from)) {
        if (tree.isRed(blue)) continue;
        const fit = remembered(fits, blue, () => ({ reds: [], tried: 0 }));
        const merges: Move[] = [];
        for (const red of [...fit.reds, ...reds.slice(fit.tried)]) {
          const { mark } = tree;
          const evidence = tree.merge(red, blue);
          tree.undo(mark);
          if (evidence !== CONFLICT) merges.push({ blue, red, evidence, others: [] });
        }
        [fit.reds, fit.tried] = [merges.map(({ red }) => red!), reds.length];
        if (merges.length === 0) return { blue, evidence: 0, others: [] };
        if (merges.some(({ evidence }) => evidence > (best?.[0].evidence ?? CONFLICT))) {
          best = merges.sort((first, second) => second.evidence - first.evidence);
        }
      }
    }
    if (!best) return undefined;
    const [{ blue }, ...others] = best;
    const promotion = { blue, evidence: 0, others: [] };
    return { ...best[0], others: [promotion, ...others.slice(0, 2)] };
  }
}
