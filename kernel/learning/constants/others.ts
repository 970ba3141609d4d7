// Other values for all the constants at once that explain the examples, with the other holes held still.
import { isSameTerm, type Term } from '../../core/term.ts';
import type { Filling } from '../../dvm/model/model.ts';
import { answerOrNaN } from '../../dvm/model/policy.ts';
import { isWideConstant } from '../outcomes.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { Equations, isConstant } from './equations.ts';
import { Fitting } from './fit.ts';

export interface Fitted {
  readonly problem: Problem;
  readonly fillings: readonly Filling[];
  readonly random: Random;
  readonly mayLoadSolver: boolean;
}

/**
 * It yields after each small piece of work, and with the rules that change in each other solution, by
 * decision. It returns whether it has shown that there are no more.
 */
export function* otherConstants(fitted: Fitted): Generator<Map<number, Term> | undefined, boolean> {
  const { problem, fillings, random, mayLoadSolver } = fitted;
  const { decisions } = problem.executable;
  const constants = decisions.filter(isConstant);
  // The values of one that is not wide are all tried as those of a knob.
  if (!problem.core || (constants.length < 2 && !constants.some(isWideConstant))) return false;
  const reading = fillings.map((filling, at) => (isConstant(decisions[at]) ? 'sought' : filling));
  const equations = new Equations(problem, reading);
  const known = decisions.map((site, at) =>
    isConstant(site) ? answerOrNaN(site, fillings[at])([]) || 0 : 0,
  );
  const fits = new Fitting(equations, random.fork(), known).fits({ mayLoadSolver });
  const seen = new Set<string>();
  for (;;) {
    const { done, value: fit } = fits.next();
    if (done) return fit;
    const isOther =
      fit?.missed.size === 0 &&
      fit.values.join() !== equations.narrowed(known).join() &&
      seen.size < seen.add(fit.values.join()).size;
    const changes = new Map<number, Term>();
    for (const [at, filling] of isOther ? equations.fillings(fit.values).entries() : []) {
      const own = fillings[at];
      if (filling?.kind !== 'rule') continue;
      if (own.kind !== 'rule' || !isSameTerm(own.rule, filling.rule)) changes.set(at, filling.rule);
    }
    yield isOther ? changes : undefined;
  }
}
