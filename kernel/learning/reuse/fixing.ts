// Kept holes as part of the program. The engines answer them, so a learner never hears of them.
import type { Filling } from '../../dvm/model/model.ts';
import { answerOrNaN, chooserOf } from '../../dvm/model/policy.ts';
import type { Executable, StepBlock } from '../../dvm/steps.ts';
import type { KeptFunction } from './match.ts';

type Kept = readonly Pick<KeptFunction, 'fillings'>[];

function fillingsOf(kept: Kept): Map<number, Filling> {
  return new Map(kept.flatMap(({ fillings }) => [...fillings]));
}

/** Holes keep their numbers, but the open decisions are numbered afresh, and the fixed ones after them. */
export function withFixed(executable: Executable, kept: Kept): Executable {
  const [{ decisions, routines }, fillings] = [executable, fillingsOf(kept)];
  const open = [...decisions.keys()].filter((at) => !fillings.has(at));
  const order = [...open, ...fillings.keys()];
  const renumbered = (block: StepBlock | undefined): StepBlock | undefined =>
    block?.exit.kind === 'decide'
      ? { ...block, exit: { ...block.exit, decision: order.indexOf(block.exit.decision) } }
      : block;
  return {
    ...executable,
    routines: routines.map((routine) => ({ ...routine, blocks: routine.blocks.map(renumbered) })),
    decisions: open.map((at) => decisions[at]),
    fixed: [...fillings].map(([at, filling]) => ({
      ...{ place: at, site: decisions[at], filling },
      choose: chooserOf(decisions[at], filling),
      answer: answerOrNaN(decisions[at], filling),
    })),
  };
}

/** The fillings of all decisions, given those of the open ones. */
export function allFillings(
  { decisions }: Executable,
  kept: Kept,
  learned: readonly Filling[],
): Filling[] {
  const fillings = fillingsOf(kept);
  let next = 0;
  return decisions.map((_, at) => fillings.get(at) ?? learned[next++]);
}
