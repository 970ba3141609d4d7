// Gives the equations to z3, which takes whatever the quicker methods cannot.
import type { Formula } from '../../solver/formulas.ts';
import { solve } from '../../solver/solve.ts';
import { wrapInto } from './equations.ts';
import type { Attempt, Solving } from './method.ts';

/** Loading z3 takes about as long as the other methods together have had by then. */
export const SOLVER_START = 1e8;

/** z3 cannot be paused, so it is asked afresh with more and more work. */
const WORK = { first: 5e8, growth: 3 };

export function* bySolver({ sample, unknowns, formulas, problem, known }: Attempt): Solving {
  const isNot = (values: readonly number[]): Formula =>
    formulas.any(
      unknowns.map(({ formula }, at) =>
        formulas.binary('!=', formula, formulas.number(values[at])),
      ),
    );
  const others = unknowns.map(({ formula, range }) => formulas.isIn(formula, range));
  if (known) others.push(isNot(known));
  for (let work = WORK.first; ;) {
    const demands = sample
      .flatMap((tape) => tape.demands)
      .map(({ formula, value }) => formulas.equal(formula, formulas.number(value)));
    const answer = solve([...demands, ...others], {
      work: Math.min(work, Math.max(WORK.first, problem.budget - problem.work)),
      checkpoint: problem.checkpoint,
    });
    problem.spend(answer.work);
    if (answer.status === 'unsat') return true;
    if (answer.status === 'sat') {
      const values = unknowns.map(({ formula, range }) => wrapInto(range, answer.valueOf(formula)));
      others.push(isNot(values));
      yield values;
    } else {
      if (work > problem.budget) return false;
      work *= WORK.growth;
      yield;
    }
  }
}
