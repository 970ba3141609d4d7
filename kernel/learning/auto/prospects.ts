// What a solution that explains the examples still leaves to be looked for.
import { fillsItsBox } from '../../dvm/model/tuples.ts';
import { isHiddenMachine } from '../automata/hidden.ts';
import { REACHES } from '../rules/propose.ts';
import type { Solution } from '../solution.ts';

/** In bits. A short filling needs no long search for a shorter one, and a long one gets the longest. */
const [SHORT, LONG] = [20, 52];

/** Fillings this many times shorter than the tables that they stand for are beyond doubt. */
const CONVINCING = 12;

export interface Prospects {
  /** Some filling leaves tuples in range unseen, and is not much shorter than the list of those seen. */
  readonly mayBeByHeart: boolean;
  /** How many of `REACHES` should be searched for shorter rules. */
  readonly reachesDue: number;
}

export function prospectsOf(solution: Solution): Prospects {
  if (isHiddenMachine(solution)) return { mayBeByHeart: false, reachesDue: 0 };
  const { fillings, lengths, trial } = solution;
  let [mayBeByHeart, saving] = [false, 0];
  const outputs = trial.problem.examples.reduce(
    (total, { expected }) => total + expected.values.length,
    0,
  );
  fillings.forEach(({ kind }, decision) => {
    const reached = trial.reached(decision).map(({ tuple }) => tuple);
    if (reached.length === 0) return;
    // With more entries than the examples have outputs, even a complete table can fit anything.
    const isComplete = fillsItsBox(reached) && reached.length <= outputs;
    const byHeart = reached.length * Math.log2(trial.problem.outcomes[decision].length);
    const isShortRule = kind === 'rule' && lengths[decision] <= Math.max(LONG, byHeart / 2);
    mayBeByHeart ||= !isComplete && !isShortRule;
    saving += byHeart - CONVINCING * lengths[decision];
  });
  // A constant has no shorter rule to be looked for, however long it is.
  const { decisions } = trial.problem.executable;
  const longest = Math.max(...lengths.filter((_, at) => decisions[at].hole.observed.length > 0));
  if (saving > 0 || longest <= SHORT) return { mayBeByHeart, reachesDue: 1 };
  return { mayBeByHeart, reachesDue: longest <= LONG ? 2 : REACHES.length };
}
