// The learners that are gradient descent alone.
import { counted, fail } from '../../language/diagnostics.ts';
import { LIMITS } from '../../language/limits.ts';
import { nameOf } from '../model.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import type { Candidate, Learning } from '../search.ts';
import { descend, type Recipe } from './descent.ts';
import { shortcut } from './shortcut.ts';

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
  for (const step of descend(problem, random, recipe)) {
    if (step.candidate) problem.relaxTurnLimit();
    const isSpent = !step.isSettling && problem.work > problem.budget;
    const candidate = step.candidate ?? (isSpent ? step.current?.() : undefined);
    if (candidate && candidate.unexplained < (best?.unexplained ?? Infinity)) best = candidate;
    if (best?.unexplained === problem.contradictions || isSpent) break;
    yield { loss: step.loss, unexplainedShare: best && best.unexplained / problem.examples.length };
  }
  return { fillings: best!.fillings };
}
