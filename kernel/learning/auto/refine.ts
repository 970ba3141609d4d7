// Shortens a solution one decision at a time. With the others held still, the examples say what each
// entry of that decision should be, and a rule or a table is fitted to that. A better filling for one
// hole makes the evidence about the next clearer, so holes that feed each other are solved together.
import type { Term } from '../../core/term.ts';
import type { Filling } from '../../dvm/model/model.ts';
import type { Random } from '../random.ts';
import type { Clue } from '../rules/evidence.ts';
import { fittingFor } from '../rules/fittings.ts';
import { extensionsOf, replacementsOf, withOtherOperators } from '../rules/mutations.ts';
import { GLANCE, type Reach } from '../rules/reach.ts';
import type { RuleSpace } from '../rules/rule-space.ts';
import { assess, errorBits, policyOf, type Solution } from '../solution.ts';
import { gatherClues, presentRegret } from '../tables/clues.ts';
import { tableOf } from '../tables/tables.ts';

/** Rules up to this long, in bits, are also tried with small changes. */
const MUTABLE = 48;

/** A change is given up once it has done worse than the present filling on this many more examples than better. */
const MOST_SETBACKS = 12;

export interface Refining {
  readonly spaces: readonly RuleSpace[];
  readonly reach: Reach;
  readonly random: Random;
  /** The decision to look at first. */
  readonly first?: number;
  /** Tables can learn the examples by heart, and then stand in the way of rules. */
  readonly rulesOnly?: boolean;
  /** A rule's length plus the bits of error that it adds (its regret) must be below this. The lower it is, the quicker the search. */
  readonly ceiling?: number;
  /** Once `Problem.work` has passed this, it makes the best of the rules that it has found. */
  readonly lastWork?: number;
}

/** Yields after each piece of work, with the solution whenever it has become shorter. */
export function* refine(
  start: Solution,
  refining: Refining,
): Generator<Solution | undefined, void> {
  const { spaces, first = 0, lastWork = Infinity } = refining;
  let current = start;
  if (!refining.reach.isPlain && start.fillings.every(isNumber)) {
    current = yield* glance(start, refining);
    if (current !== start) {
      // What is shorter still has no numbers worth solving for.
      refining = { ...refining, reach: { ...refining.reach, samples: 0 } };
      yield current;
    }
  }
  for (let decision = first, settled = 0; settled < spaces.length; decision++) {
    if (start.trial.problem.work > lastWork) return;
    const before = current;
    current = yield* refineDecision(current, decision % spaces.length, refining);
    if (current === before) settled++;
    // A filling that mends errors changes which tuples are reached, so it is looked at again as well.
    else settled = before.unexplained === 0 && current.unexplained === 0 ? 1 : 0;
    yield current === before ? undefined : current;
  }
}

function isNumber(filling: Filling): boolean {
  return filling.kind === 'rule' && filling.rule.kind === 'number';
}

/** Very short rules that explain every example, if one round finds such. Their lengths then bound the search for better ones. */
function* glance(start: Solution, refining: Refining): Generator<undefined, Solution> {
  let current = start;
  for (let decision = 0; decision < refining.spaces.length && current.unexplained > 0; decision++) {
    current = yield* refineDecision(current, decision, {
      ...refining,
      reach: GLANCE,
      rulesOnly: true,
    });
  }
  return current.unexplained === 0 ? current : start;
}

function* refineDecision(
  start: Solution,
  decision: number,
  { spaces, reach, random, rulesOnly, ceiling = Infinity, lastWork = Infinity }: Refining,
): Generator<undefined, Solution> {
  const { trial, fillings, lengths } = start;
  const space = spaces[decision];
  const clues = yield* gatherClues(trial, decision, random);
  if (clues.length === 0) return start;
  const regret = presentRegret(trial, decision, clues);
  const room = Math.min(ceiling, lengths[decision] + errorBits(regret));
  const { shortlist, steps } = fittingFor(space, clues, reach, room);
  const isLate = (): boolean => trial.problem.work > lastWork;
  while (!steps.next().done && !isLate()) yield;

  const proposals = shortlist.proposals.filter(({ cost }) => cost < room);
  const rules = proposals.map(({ rule }) => rule);
  const present = fillings[decision];
  // Where an entry is read many times in one run, evidence misleads, and trying is the only way.
  const isMutable = start.unexplained > 0 && lengths[decision] <= MUTABLE && reach !== GLANCE;
  if (present.kind === 'rule' && isMutable) {
    for (const edit of [extensionsOf, replacementsOf, withOtherOperators]) {
      rules.push(...edit(present.rule, space));
    }
  }
  let current = start;
  const adopt = (filling: Filling): void => {
    const next = assess(trial.problem, spaces, current.fillings.with(decision, filling));
    if (next.bits < current.bits - 1e-6) current = next;
  };
  for (const rule of rules) {
    // One that fits every clue may mend only the few examples that gave them.
    const fitsClues = rule === rules[0] && proposals[0]?.cost === space.bitsOf(rule);
    if (fitsClues || mayShorten(current, spaces, decision, rule)) adopt({ kind: 'rule', rule });
    if (isLate()) break;
    yield;
  }
  if (regret > 0 && !rulesOnly) adopt(correctedTable(start, decision, clues));
  return current;
}

function correctedTable({ trial }: Solution, decision: number, clues: readonly Clue[]): Filling {
  const best = new Map(clues.map(({ tuple, outcomes }) => [tuple, outcomes[0]]));
  return tableOf(
    trial
      .reached(decision)
      .map((entry) => ({ ...entry, outcome: best.get(entry.tuple) ?? entry.outcome })),
  );
}

/** Most rules are no better than what is there, and a few examples show it. */
function mayShorten(
  current: Solution,
  spaces: readonly RuleSpace[],
  decision: number,
  rule: Term,
): boolean {
  const { problem, penalties } = current.trial;
  const saved = current.lengths[decision] - spaces[decision].bitsOf(rule);
  const room = saved + errorBits(current.trial.penalty);
  const mostSetbacks = MOST_SETBACKS + Math.max(0, saved) / 8;
  const policy = policyOf(
    current.fillings.with(decision, { kind: 'rule', rule }),
    spaces,
    current.trial,
  );
  // Getting an example just as wrong as before is no promise either, unless it may be a mistake.
  const sameMiss = problem.expectsMistakes ? 0 : 1 / 4;
  let [penalty, setbacks] = [0, 0];
  problem.spend(2000);
  for (let at = 0; at < penalties.length && errorBits(penalty) < room; at++) {
    const own = problem.penaltyOf(problem.examples[at], policy);
    penalty += own;
    setbacks += own === penalties[at] ? Math.sign(own) * sameMiss : Math.sign(own - penalties[at]);
    if (setbacks > mostSetbacks) return false;
  }
  return errorBits(penalty) < room;
}
