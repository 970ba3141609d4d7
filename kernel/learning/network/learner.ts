// The learners that are gradient descent alone.
import { counted, fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { nameOf } from '../../dvm/model/model.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import type { Candidate, Learning } from '../search.ts';
import { descend, type Recipe } from './descent.ts';
import { descendHoldingBack, type Finding, mayFitNoise } from './held-back.ts';
import { shortcut } from './shortcut.ts';

/** A first attempt that is still going on at this share of the budget is reviewed for noise as it stands. */
const REVIEW_SHARE = 0.4;

export function* learnNetworks(problem: Problem, random: Random, recipe: Recipe): Learning {
  problem.executable.decisions.forEach((site, decision) => {
    const { length } = problem.outcomes[decision];
    if (length <= LIMITS.outcomes) return;
    const message = `the network of ${nameOf(site)} would choose among the examples' ${counted(length, 'value')}, and the most is ${LIMITS.outcomes}`;
    fail(
      site.hole.span,
      message,
      'give it a range, as in id(0..9), or let the default learner look for a rule',
    );
  });
  const small = recipe.beginSmall?.(problem, random);
  const quick = small && (yield* shortcut(problem, small, random));
  if (quick) return { fillings: quick.fillings };
  let best: Candidate | undefined;
  let finding: Finding | undefined;
  let reviewDue = recipe.holdsBack ? REVIEW_SHARE * problem.budget : Infinity;
  for (const step of descend(problem, random, recipe)) {
    if (step.candidate) problem.relaxTurnLimit();
    const isSpent = !step.isSettling && problem.work > problem.budget;
    const isOverdue = !step.isSettling && problem.work > reviewDue;
    const candidate = step.candidate ?? (isSpent ? step.current?.() : undefined);
    if (candidate && candidate.unexplained < (best?.unexplained ?? Infinity)) best = candidate;
    if (isOverdue) reviewDue = Infinity;
    if (recipe.holdsBack && !finding && !isSpent) {
      const reviewed = candidate ?? (isOverdue ? step.current?.() : undefined);
      if (reviewed && mayFitNoise(problem, reviewed)) {
        finding = yield* descendHoldingBack(problem, recipe);
        if (finding.isNoisy) break;
      }
    }
    if (best?.unexplained === problem.contradictions || isSpent) break;
    yield { loss: step.loss, unexplainedShare: best && best.unexplained / problem.examples.length };
  }
  const { stopped, heldBack, isNoisy } = finding ?? {};
  const { unexplained } = best ?? { unexplained: Infinity };
  // Networks that are too small to learn the noise by heart neither show it nor get far past it.
  const isStuck =
    unexplained > problem.contradictions && 2 * unexplained > (stopped?.unexplained ?? Infinity);
  return { fillings: (isNoisy || isStuck ? stopped : best)!.fillings, heldBack };
}
