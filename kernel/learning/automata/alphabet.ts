// Finds letters that act alike, as the digits do in a number. A machine over their classes has far
// fewer transitions to learn, and far more examples of each.
import { greatest, rollup } from 'd3-array';
import type { Problem } from '../problem.ts';
import type { PrefixTree } from './prefix-tree.ts';
import type { Letter, Transition } from './traces.ts';

/** In bits. Outputs agree this well by chance about once in 65,000 times, and a text has some 5,000 pairs of letters. */
const LEAST_EVIDENCE = 16;

/**
 * Gives for each letter the one that stands for its class, and leaves the tree as it was. The commonest
 * come first, and each joins the class for which there is most evidence.
 */
export function* classesOf(
  problem: Problem,
  tree: PrefixTree,
  traces: readonly Transition[][],
  letters: readonly Letter[],
): Generator<undefined, number[]> {
  const counts = rollup(
    traces.flat(),
    ({ length }) => length,
    ({ letter }) => letter,
  );
  const commonest = [...counts.keys()]
    .filter((letter) => letters[letter].givesState)
    .sort((first, second) => counts.get(second)! - counts.get(first)!);
  const classes = [...letters.keys()];
  const heads: number[] = [];
  const start = tree.mark;
  for (const letter of commonest) {
    const nodes = tree.nodesWith(letter);
    const joinings = [];
    for (const head of heads.filter(
      (each) => letters[each].decision === letters[letter].decision,
    )) {
      const { mark } = tree;
      joinings.push({ head, evidence: tree.join(head, letter, nodes) });
      tree.undo(mark);
      problem.spend(100 + tree.takeWork());
    }
    const best = greatest(joinings, ({ evidence }) => evidence);
    if (best && best.evidence >= LEAST_EVIDENCE) {
      tree.join((classes[letter] = best.head), letter, nodes);
    } else heads.push(letter);
    yield;
  }
  tree.undo(start);
  return classes;
}
