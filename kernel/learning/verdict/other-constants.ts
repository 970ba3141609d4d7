// Other values for all the constants at once that explain the examples, with the other holes held still.
import { isSameTerm } from '../../core/term.ts';
import { Equations, isConstant } from '../constants/equations.ts';
import { Fitting } from '../constants/fit.ts';
import { isWideConstant } from '../outcomes.ts';
import type { Change, Inquiry } from './inquiry.ts';

/** It yields after each small piece of work, and returns whether it has shown that there are no more. */
export function* otherConstants(inquiry: Inquiry): Generator<Change[] | undefined, boolean> {
  const { problem, fillings, trial, random, mayLoadSolver } = inquiry;
  const { decisions } = problem.executable;
  const constants = decisions.filter(isConstant);
  // The values of one that is not wide are all tried as those of a knob.
  if (!problem.core || (constants.length < 2 && !constants.some(isWideConstant))) return false;
  const reading = fillings.map((filling, at) => (isConstant(decisions[at]) ? 'sought' : filling));
  const equations = new Equations(problem, reading);
  const known = decisions.map((_, at) => trial.reached(at)[0]?.outcome);
  const fits = new Fitting(equations, random.fork(), known).fits({ mayLoadSolver });
  const seen = new Set<string>();
  for (;;) {
    const { done, value: fit } = fits.next();
    if (done) return fit;
    const isOther =
      fit?.missed.size === 0 &&
      fit.values.join() !== equations.narrowed(known).join() &&
      seen.size < seen.add(fit.values.join()).size;
    yield isOther
      ? equations.fillings(fit.values).flatMap((filling, at) => {
          const own = fillings[at];
          const isKept =
            filling?.kind !== 'rule' || (own.kind === 'rule' && isSameTerm(own.rule, filling.rule));
          return isKept ? [] : inquiry.toRule(at, filling.rule);
        })
      : undefined;
  }
}
