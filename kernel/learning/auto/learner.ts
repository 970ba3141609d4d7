// The default learner: which examples its searches work on, and when they have found enough.
// portfolio.ts has the searches themselves.
import type { Filling } from '../../dvm/model/model.ts';
import { firstFew, type Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { RuleSpace } from '../rules/rule-space.ts';
import type { Learning, Standing } from '../search.ts';
import { assess, guessFrom, type Solution } from '../solution.ts';
import { Tables } from '../tables/tables.ts';
import { NoisyReading } from './noise.ts';
import { isMostlyRight, Portfolio } from './portfolio.ts';
import { prospectsOf } from './prospects.ts';
import { Scheduler } from './scheduler.ts';

/** The searches start on examples with this many cells in all, and take on more as they prove needed. */
const FIRST_CELLS = 2 ** 15;

/** A solution is accepted once this share of the budget has found nothing better. */
const PATIENCE = { byHeart: 0.4, mistakes: 0.1 };

/** The share of the budget for shortening a solution that is surely not learned by heart. */
const SHORTENING = 0.2;

/** The shares of the budget that a reading of the examples as noisy may take, in the search and after it. */
const READING = { during: 0.1, after: 0.03 };

/** The length in bits of the longest rule that the search can find, not counting trees of tests. */
const LONGEST_RULE = 120;

/** With fewer misses than this in a sample, those in the rest are searched for rare cases. */
const AMPLE_MISSES = 500;

/** A credible fit, or else a short model with exceptions, or else whatever fits the examples by heart. */
function chosen(
  problem: Problem,
  spaces: RuleSpace[],
  { best, shortest, fullest }: Portfolio,
  reading: NoisyReading,
): Solution {
  if (reading.isCredible(best)) return best;
  reading.look([shortest, best], READING.after * problem.budget);
  if (reading.isCredible(best)) return best;
  const account = reading.account!;
  if (account.beatsGuessing || isMostlyRight(account, problem)) {
    return assess(problem, spaces, account.fillings);
  }
  return fullest.unexplained <= problem.contradictions ? fullest : best;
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
  const reading = new NoisyReading(problem, spaces, random);
  let [progressAt, readingDue] = [problem.work, problem.work + PATIENCE.mistakes * problem.budget];

  /** Whether the examples are noisy, and the searches have long found nothing but fits to the noise. */
  function isOnlyNoiseLeft(): boolean {
    const { best, shortest, fullest, foundAt } = portfolio;
    const hasMistakes = portfolio.hasMistakes || problem.contradictions > 0;
    if (!(hasMistakes || fullest.unexplained === 0) || reading.isCredible(best)) return false;
    const work = Math.min(READING.during * problem.budget, problem.budget - problem.work);
    if (reading.look([shortest, best], work)) progressAt = foundAt;
    const account = reading.account!;
    readingDue = problem.work + PATIENCE.byHeart * problem.budget;
    if (!account.beatsGuessing || reading.isCredible(best)) return false;
    const isPlain = hasMistakes && isMostlyRight(account, problem);
    readingDue = progressAt + (isPlain ? PATIENCE.mistakes : PATIENCE.byHeart) * problem.budget;
    if (problem.work < readingDue) return false;
    // What looks like noise may follow a rule that only the longest search reaches.
    const ceiling = Math.min(account.bits, LONGEST_RULE);
    return isPlain || !portfolio.undercut(account.fillings, ceiling, problem.budget);
  }

  let judged = portfolio.best;
  let prospects = prospectsOf(judged);
  while (problem.work < problem.budget) {
    const { best, foundAt, reachesTried, hasMistakes, loss } = portfolio;
    if (best !== judged) [judged, prospects] = [best, prospectsOf(best)];
    const isBestPossible = best.unexplained <= (isSample ? 0 : problem.contradictions);
    const isComplete =
      isBestPossible || ((hasMistakes || isSample) && isMostlyRight(best, problem));
    const patience = Math.max(
      prospects.mayBeByHeart ? PATIENCE.byHeart : 0,
      isBestPossible ? 0 : PATIENCE.mistakes,
    );
    const isAccepted = isComplete && problem.work >= foundAt + patience * problem.budget;
    const isShortEnough =
      reachesTried >= prospects.reachesDue ||
      (isBestPossible &&
        !prospects.mayBeByHeart &&
        problem.work >= foundAt + SHORTENING * problem.budget);
    if (isAccepted && isShortEnough) break;
    if (problem.work >= readingDue && isOnlyNoiseLeft()) break;
    if (best.unexplained > 0 && problem.relaxTurnLimit()) portfolio.reassess();
    scheduler.turn(isAccepted ? portfolio.deepening : undefined);
    yield { loss, unexplainedShare: best.unexplained / problem.examples.length };
  }
  return chosen(problem, spaces, portfolio, reading);
}

/** Whether the sample has shown so much noise, and as much as the rest have, that more adds nothing. */
function isAmple({ unexplained, trial }: Solution, missedShare: number): boolean {
  const expected = missedShare * trial.penalties.length;
  return unexplained >= AMPLE_MISSES && expected <= unexplained + 3 * Math.sqrt(unexplained);
}

/** It starts from `guess`, if there is one. */
export function* learnAutomatically(
  whole: Problem,
  random: Random,
  guess?: readonly Filling[],
): Learning {
  const all = random.shuffled(whole.examples);
  const spaces = RuleSpace.allOf(whole, random.fork());
  let problem = whole.on(firstFew(all, FIRST_CELLS));
  let solution = yield* search(problem, spaces, random, guess);
  while (isMostlyRight(solution, problem) && problem.isSample && problem.work < problem.budget) {
    const { policy } = Tables.guessing(problem, guessFrom(solution.fillings, spaces));
    const missed = all.filter((example) => !problem.explains(example, policy));
    if (missed.length === 0 || isAmple(solution, missed.length / all.length)) break;
    // Explained examples are added too, so that a few mistaken ones do not dominate the sample.
    const { length } = problem.examples;
    const more = [...missed.slice(0, Math.max(8, length >> 4)), ...all.slice(0, 3 * length)];
    problem = whole.on([...new Set([...problem.examples, ...more])]);
    solution = yield* search(problem, spaces, random, solution.fillings);
  }
  const hasOnlyRules = solution.fillings.every(({ kind }) => kind === 'rule');
  const isPartial = problem.isSample && !hasOnlyRules;
  return {
    fillings: (isPartial ? assess(whole.on(all), spaces, solution.fillings) : solution).fillings,
  };
}
