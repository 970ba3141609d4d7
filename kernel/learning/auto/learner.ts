// The default learner: which examples its searches work on, and when they have found enough.
// portfolio.ts has the searches themselves.
import type { BoundExample } from '../../dvm/binding.ts';
import type { Filling } from '../model.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { REACHES } from '../rules/propose.ts';
import { RuleSpace } from '../rules/rule-space.ts';
import type { Learning, Standing } from '../search.ts';
import { assess, guessFrom, type Solution } from '../solution.ts';
import { Tables } from '../tables/tables.ts';
import { doubtsAbout } from './doubts.ts';
import { MOST_NOISE, Portfolio } from './portfolio.ts';
import { refine } from './refine.ts';
import { Scheduler } from './scheduler.ts';

/** The searches start on examples with this many cells in all, and take on more as they prove needed. */
const FIRST_CELLS = 2 ** 15;

/** A solution is accepted once this share of the budget has found nothing better. */
const PATIENCE = { byHeart: 0.4, mistakes: 0.1 };

function isMostlyRight({ unexplained, trial }: Solution): boolean {
  return unexplained <= MOST_NOISE * trial.penalties.length;
}

/** Takes out of the rules whatever only serves to fit a mistaken example or two. */
function withoutPatches(solution: Solution, spaces: RuleSpace[], random: Random): Solution {
  const { problem } = solution.trial;
  problem.expectMistakes();
  let plainest = assess(problem, spaces, solution.fillings);
  for (const shorter of refine(plainest, { spaces, random, reach: REACHES[0], rulesOnly: true })) {
    if (shorter && isMostlyRight(shorter)) plainest = shorter;
  }
  return plainest;
}

/** On a sample of the examples it settles for less, to leave work for the rest of them. */
function* search(
  problem: Problem,
  spaces: RuleSpace[],
  random: Random,
  guess?: readonly Filling[],
): Generator<Standing, Solution> {
  const { isSample } = problem;
  const portfolio = new Portfolio(problem, spaces, random, guess);
  const scheduler = new Scheduler(problem, portfolio.searches(), () => portfolio.shortest.bits);
  let judged = portfolio.best;
  let doubts = doubtsAbout(judged);
  while (problem.work < problem.budget) {
    const { best, foundAt, reachesTried, hasMistakes, loss } = portfolio;
    if (best !== judged) [judged, doubts] = [best, doubtsAbout(best)];
    const isBestPossible = best.unexplained <= (isSample ? 0 : problem.contradictions);
    const isComplete = isBestPossible || ((hasMistakes || isSample) && isMostlyRight(best));
    const patience = Math.max(
      doubts.mayBeByHeart ? PATIENCE.byHeart : 0,
      isBestPossible ? 0 : PATIENCE.mistakes,
    );
    const isAccepted = isComplete && problem.work >= foundAt + patience * problem.budget;
    if (isAccepted && reachesTried >= doubts.reachesDue) break;
    if (best.unexplained > 0 && problem.relaxTurnLimit()) portfolio.reassess();
    scheduler.turn(isAccepted ? portfolio.deepening : undefined);
    yield { loss, unexplainedShare: best.unexplained / problem.examples.length };
  }
  return portfolio.best;
}

function firstFew(examples: readonly BoundExample[]): BoundExample[] {
  let cells = 0;
  return examples.filter(
    ({ input, expected }, index) =>
      (cells += input.values.length + expected.values.length) <= FIRST_CELLS || index < 16,
  );
}

export function* learnAutomatically(problem: Problem, random: Random): Learning {
  const all = random.shuffled(problem.allExamples);
  const spaces = RuleSpace.allOf(problem, random.fork());
  problem.focusOn(firstFew(all));
  let solution = yield* search(problem, spaces, random);
  while (isMostlyRight(solution) && problem.isSample && problem.work < problem.budget) {
    const { policy } = Tables.guessing(problem, guessFrom(solution.fillings, spaces));
    const missed = all.filter((example) => !problem.explains(example, policy));
    if (missed.length === 0) break;
    // Others come along, so that a few mistaken examples do not make up most of what is learnt from.
    const { length } = problem.examples;
    const more = [...missed.slice(0, Math.max(8, length >> 4)), ...all.slice(0, 3 * length)];
    problem.focusOn([...new Set([...problem.examples, ...more])]);
    solution = yield* search(problem, spaces, random, solution.fillings);
  }
  const hasOnlyRules = solution.fillings.every(({ kind }) => kind === 'rule');
  if (hasOnlyRules && solution.unexplained > 0 && isMostlyRight(solution)) {
    solution = withoutPatches(solution, spaces, random);
  }
  const isPartial = problem.isSample && !hasOnlyRules;
  problem.focusOn(all);
  return {
    fillings: (isPartial ? assess(problem, spaces, solution.fillings) : solution).fillings,
  };
}
