// What a solution that explains the examples still leaves to be looked for.
import { hasTest } from '../../core/term.ts';
import { fillsItsBox } from '../../dvm/model/tuples.ts';
import { hiddenMachineOf } from '../automata/hidden.ts';
import { REACHES } from '../rules/reach.ts';
import type { Solution } from '../solution.ts';
import { isListing, isProgram } from '../tables/programs.ts';

/** In bits. A short filling needs no long search for a shorter one, and a long one gets the longest. */
const [SHORT, LONG] = [20, 52];

/**
 * Fillings this many times shorter than the tables that they stand for are beyond doubt. A test may be
 * wrong in a rare case, where a formula that is wrong at all is wrong nearly everywhere.
 */
const CONVINCING = { tests: 12, formula: 2 };

const FEW_OUTCOMES = 16;

export interface Prospects {
  /** Some filling leaves tuples in range unseen, and is not much shorter than the list of those seen. */
  readonly mayBeByHeart: boolean;
  /** How many of `REACHES` should be searched for shorter rules. */
  readonly reachesDue: number;
}

export function prospectsOf(solution: Solution): Prospects {
  const machine = hiddenMachineOf(solution);
  if (machine) return { mayBeByHeart: false, reachesDue: machine.looksComputed ? 1 : 0 };
  const { fillings, lengths, trial } = solution;
  // A long rule for one field of a few instructions would be a coincidence.
  if (isListing(trial.problem)) return { mayBeByHeart: false, reachesDue: 1 };
  let [mayBeByHeart, saving] = [false, 0];
  const outputs = trial.problem.examples.reduce(
    (total, { expected }) => total + expected.values.length,
    0,
  );
  fillings.forEach((filling, decision) => {
    const entries = trial.reached(decision);
    const reached = entries.map(({ tuple }) => tuple);
    if (reached.length === 0) return;
    // With more entries than the examples have outputs, even a complete table can fit anything.
    const hasAllRows = isProgram(trial.problem) || fillsItsBox(reached);
    const isComplete = hasAllRows && reached.length <= outputs;
    // Without a range, the outcomes are all values in the examples, and the decision may give few of them.
    const given = new Set(entries.map(({ outcome }) => outcome)).size;
    const choices = trial.problem.outcomes[decision].length;
    const byHeart =
      reached.length * Math.log2(given > FEW_OUTCOMES || choices <= FEW_OUTCOMES ? choices : given);
    const isShortRule = filling.kind === 'rule' && lengths[decision] <= Math.max(LONG, byHeart / 2);
    mayBeByHeart ||= !isComplete && !isShortRule;
    const isFormula = filling.kind === 'rule' && !hasTest(filling.rule) && given > FEW_OUTCOMES;
    saving += byHeart - (isFormula ? CONVINCING.formula : CONVINCING.tests) * lengths[decision];
  });
  // A constant has no shorter rule to be looked for, however long it is.
  const { decisions } = trial.problem.executable;
  const longest = Math.max(...lengths.filter((_, at) => decisions[at].hole.observed.length > 0));
  if (saving > 0 || longest <= SHORT) return { mayBeByHeart, reachesDue: 1 };
  return { mayBeByHeart, reachesDue: longest <= LONG ? 2 : REACHES.length };
}
