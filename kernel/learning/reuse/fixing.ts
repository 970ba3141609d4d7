// Kept holes as part of the program. The engines answer them, so a learner never hears of them.
import type { Filling } from '../../dvm/model/model.ts';
import { answerOrNaN, chooserOf } from '../../dvm/model/policy.ts';
import type { Executable, FixedDecision, StepBlock } from '../../dvm/steps.ts';
import type { KeptFunction } from './match.ts';

type Kept = readonly Pick<KeptFunction, 'fillings'>[];

function fillingsOf(kept: Kept): Map<number, Filling> {
  return new Map(kept.flatMap(({ fillings }) => [...fillings]));
}

/** Holes keep their numbers, but the open decisions are numbered afresh, and the fixed ones after them. */
export function withAnswers(executable: Executable, answers: readonly FixedDecision[]): Executable {
  const { decisions, routines, fixed = [] } = executable;
  const places = answers.map(({ place }) => place);
  const open = [...decisions.keys()].filter((at) => !places.includes(at));
  const order = [...open, ...places, ...fixed.map((_, at) => decisions.length + at)];
  const renumbered = (block: StepBlock | undefined): StepBlock | undefined =>
    block?.exit.kind === 'decide'
      ? { ...block, exit: { ...block.exit, decision: order.indexOf(block.exit.decision) } }
      : block;
  return {
    ...executable,
    routines: routines.map((routine) => ({ ...routine, blocks: routine.blocks.map(renumbered) })),
    decisions: open.map((at) => decisions[at]),
    fixed: [...answers, ...fixed],
  };
}

export function withFixed(executable: Executable, kept: Kept): Executable {
  const answers = [...fillingsOf(kept)].map(([place, filling]) => {
    const site = executable.decisions[place];
    return {
      place,
      site,
      filling,
      choose: chooserOf(site, filling),
      answer: answerOrNaN(site, filling),
    };
  });
  return withAnswers(executable, answers);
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
