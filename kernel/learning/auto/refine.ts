// Shortens a solution one decision at a time. With the others held still, the examples say what each
// entry of that decision should be, and a rule or a table is fitted to that. A better filling for one
// hole makes the evidence about the next clearer, so holes that feed each other are solved together.
import type { Filling } from '../model.ts';
import type { Random } from '../random.ts';
import type { Clue } from '../rules/evidence.ts';
import type { Reach } from '../rules/expression-fit.ts';
import { proposeRules } from '../rules/propose.ts';
import type { RuleSpace } from '../rules/rule-space.ts';
import { Shortlist } from '../rules/shortlist.ts';
import { assess, errorBits, guessFrom, type Solution, tableOf } from '../solution.ts';
import { gatherClues, presentRegret } from '../tables/clues.ts';
import { Tables } from '../tables/trial.ts';

/** Evidence takes one entry at a time, so its favourite may fail where a slightly longer rule holds. */
const [SLACK, MOST_PROPOSALS] = [16, 32];

/** Yields after each piece of work, with the solution whenever it has become shorter. */
export function* refine(
  start: Solution,
  spaces: readonly RuleSpace[],
  reach: Reach,
  random: Random,
): Generator<Solution | undefined, void> {
  let current = start;
  for (
    let decision = 0, settled = 0;
    settled < spaces.length;
    decision = (decision + 1) % spaces.length
  ) {
    const before = current;
    const clues = yield* gatherClues(current.trial, decision, random);
    const regret = presentRegret(current.trial, decision, clues);
    const shortlist = new Shortlist(
      current.lengths[decision] + errorBits(regret),
      SLACK,
      MOST_PROPOSALS,
    );
    if (clues.length > 0) yield* proposeRules(spaces[decision], clues, reach, shortlist);
    const fillings = shortlist.proposals.map(({ rule }): Filling => ({ kind: 'rule', rule }));
    if (regret > 0) fillings.push(correctedTable(current, decision, clues));
    for (const filling of fillings) {
      current = shorterWith(current, spaces, decision, filling) ?? current;
      yield;
    }
    // A new filling changes which tuples are reached, so its own decision is looked at again too.
    const isDone = current === before || (current.unexplained === 0 && before.unexplained === 0);
    settled = current === before ? settled + 1 : Number(isDone);
    if (current !== before) yield current;
  }
}

function correctedTable({ trial }: Solution, decision: number, clues: readonly Clue[]): Filling {
  const best = new Map(clues.map(({ tuple, outcomes }) => [tuple, outcomes[0]]));
  return tableOf(
    trial
      .reached(decision)
      .map((entry) => ({ ...entry, outcome: best.get(entry.tuple) ?? entry.outcome })),
  );
}

/** The solution with one filling replaced, if that is shorter. Most are not, and a few examples show it. */
function shorterWith(
  current: Solution,
  spaces: readonly RuleSpace[],
  decision: number,
  filling: Filling,
): Solution | undefined {
  const { problem } = current.trial;
  const fillings = current.fillings.with(decision, filling);
  if (filling.kind === 'rule') {
    const room =
      current.lengths[decision] -
      spaces[decision].bitsOf(filling.rule) +
      errorBits(current.trial.penalty);
    const { policy } = new Tables(problem, guessFrom(fillings, spaces));
    let penalty = 0;
    for (const example of problem.examples) {
      if (errorBits(penalty) >= room) return undefined;
      penalty += problem.penaltyOf(example, policy);
    }
    if (errorBits(penalty) >= room) return undefined;
  }
  const next = assess(problem, spaces, fillings);
  return next.bits < current.bits - 1e-6 ? next : undefined;
}
