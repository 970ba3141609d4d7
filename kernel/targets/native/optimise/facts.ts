// A walk down the tree of dominators, which carries what is known of registers and of memory. Where ways
// join, it forgets whatever may have been written since they parted.
import { dominators } from '../flow/dominators.ts';
import { predecessors, reversePostorder } from '../flow/graph.ts';
import type { Label } from '../languages/code.ts';
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';
import { countWritings, type RtlBlock, type RtlInstruction } from './editing.ts';

/**
 * Ways that were apart for more instructions than this are taken to have written everything but the
 * registers that only one place writes. That keeps the work linear.
 */
const FURTHEST_SEARCH = 400;

/** A register, or the name of something else that facts are kept about. */
export type Subject = Pseudo | string;

export class Facts<Fact> {
  private readonly latest = new Map<Subject, number | undefined>();
  private readonly log: { subject: Subject; fact?: Fact; earlier?: number }[] = [];
  /** Entries before it count only for registers that are written once. */
  private horizon = 0;
  readonly writings: Uint32Array;

  constructor(func: RtlFunction) {
    this.writings = countWritings(func);
  }

  get(subject: Subject): Fact | undefined {
    const position = this.latest.get(subject);
    if (position === undefined) return undefined;
    const lasts = typeof subject === 'number' && this.writings[subject] === 1;
    return lasts || position >= this.horizon ? this.log[position].fact : undefined;
  }

  set(subject: Subject, fact: Fact | undefined): void {
    const earlier = this.latest.get(subject);
    if (fact === undefined && earlier === undefined) return;
    this.latest.set(subject, this.log.push({ subject, fact, earlier }) - 1);
  }

  forgetAll(): void {
    this.horizon = this.log.length;
  }

  /** Gives the way back to what is known now. */
  mark(): () => void {
    const [length, horizon] = [this.log.length, this.horizon];
    return () => {
      while (this.log.length > length) {
        const { subject, earlier } = this.log.pop()!;
        this.latest.set(subject, earlier);
      }
      this.horizon = horizon;
    };
  }
}

export interface Rewriter<Fact> {
  /** What an instruction writes, other than its result. */
  readonly alsoWritten?: (instruction: RtlInstruction) => readonly Subject[];
  /** It must set the fact of all that the block writes. `only` is the block's sole predecessor, if it has one. */
  rewrite(label: Label, facts: Facts<Fact>, only: Label | undefined): RtlBlock;
}

export function rewriteWithFacts<Fact>(func: RtlFunction, rewriter: Rewriter<Fact>): RtlBlock[] {
  const order = reversePostorder(func.blocks);
  const sources = predecessors(func.blocks, order);
  const { parent } = dominators(func.blocks, order, sources);
  const children = func.blocks.map((): Label[] => []);
  for (const label of order.slice(1)) children[parent[label]].push(label);
  const facts = new Facts<Fact>(func);

  function forgetAtJoin(join: Label): void {
    const between = new Set(sources[join]);
    between.delete(parent[join]);
    let size = 0;
    for (const label of between) {
      size += func.blocks[label].instructions.length + sources[label].length;
      if (size > FURTHEST_SEARCH) return facts.forgetAll();
      for (const earlier of sources[label]) if (earlier !== parent[join]) between.add(earlier);
    }
    for (const label of between) {
      for (const instruction of func.blocks[label].instructions) {
        if (instruction.result !== undefined) facts.set(instruction.result, undefined);
        for (const subject of rewriter.alsoWritten?.(instruction) ?? []) {
          facts.set(subject, undefined);
        }
      }
    }
  }

  const blocks = [...func.blocks];
  const waiting = [{ label: 0, goBack: facts.mark() }];
  while (waiting.length > 0) {
    const { label, goBack } = waiting.pop()!;
    goBack();
    const isJoin = sources[label].length > 1;
    if (isJoin) forgetAtJoin(label);
    blocks[label] = rewriter.rewrite(label, facts, isJoin ? undefined : sources[label][0]);
    const here = facts.mark();
    for (const child of children[label]) waiting.push({ label: child, goBack: here });
  }
  return blocks;
}
