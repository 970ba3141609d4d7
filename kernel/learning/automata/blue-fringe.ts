// Evidence-driven state merging (Lang, Pearlmutter and Price, 1998). Red nodes are the machine's states,
// and blue ones are those that they lead to. A blue node that fits no red one turns red. Otherwise the
// merge for which there is most evidence is made.
import { remembered } from '../../core/remembered.ts';
import type { Problem } from '../problem.ts';
import { CONFLICT, type PrefixTree } from './prefix-tree.ts';

/** The work of following one edge, and of undoing that. */
const STEP_WORK = 25;

/** A merge with this many bits of evidence, and twice what any other red node has, is not doubted. */
const SURE = 40;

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

export class BlueFringe {
  private readonly start: number;

  /** `roots` are red from the start. Blue nodes may join those that are among `states`. */
  constructor(
    private readonly problem: Problem,
    private readonly tree: PrefixTree,
    private readonly roots: readonly number[],
    private readonly states: readonly number[],
  ) {
    this.start = tree.mark;
  }

  /** Yields machines of ever fewer states, up to `most`, each while the tree is merged into it. */
  *machines(most: number): Generator<Attempt | undefined, void> {
    let best = yield* this.attempt([], most);
    for (let isBetter = true; isBetter;) {
      isBetter = false;
      // A wrong merge spoils all that follow it, so the earliest are doubted first.
      for (let at = 0; best.isComplete || at < best.moves.length; at++) {
        if (best.isComplete) {
          yield best;
          [most, at] = [best.reds.length - 1, -1];
          if (most < Math.max(1, this.states.length)) return;
          best = yield* this.attempt([], most);
          continue;
        }
        for (const other of best.moves[at].others) {
          const next = yield* this.attempt([...best.moves.slice(0, at), other], most);
          if (!next.isComplete && next.evidence <= best.evidence + 1e-6) continue;
          [best, isBetter] = [next, true];
          break;
        }
      }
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
      this.problem.spend(2000 + STEP_WORK * tree.steps);
      tree.steps = 0;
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
    for (const from of new Set([...this.roots, ...reds])) {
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
        if (merges.some(({ evidence }) => evidence > (best?.[0].evidence ?? -1))) {
          best = merges.sort((first, second) => second.evidence - first.evidence);
        }
      }
    }
    if (!best) return undefined;
    const [{ blue, evidence }, ...others] = best;
    const isSure = evidence >= SURE && evidence >= 2 * (others[0]?.evidence ?? 0);
    const promotion = { blue, evidence: 0, others: [] };
    return { ...best[0], others: isSure ? [] : [promotion, ...others.slice(0, 2)] };
  }
}
