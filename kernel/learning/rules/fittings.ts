// Several searches often come to the same evidence about a decision. They then share one search for rules that fit it.
import { hashOf } from './bank.ts';
import type { Clue } from './evidence.ts';
import { proposeRules } from './propose.ts';
import { GLANCE, type Reach } from './reach.ts';
import type { RuleSpace } from './rule-space.ts';
import { Shortlist } from './shortlist.ts';

/** Evidence takes one entry at a time, so its favourite may fail where a slightly longer rule holds. */
const [SLACK, MOST_PROPOSALS] = [16, 32];

/** Evidence comes again soon or not at all, and an unfinished search holds large tables. */
const MOST_KEPT = 8;

export interface Fitting {
  readonly shortlist: Shortlist;
  /** They fill the shortlist. Whoever has the fitting may take some of them. */
  readonly steps: Generator<undefined>;
}

const KEPT = new WeakMap<RuleSpace, Map<string, Fitting>>();

/** It does not depend on the order of the clues, or of their outcomes. */
function fingerprintOf(clues: readonly Clue[]): number {
  let total = 0;
  for (const { tuple, outcomes, regrets, otherwise } of clues) {
    const parts = [hashOf(tuple) | 0, 16 * otherwise, 0, 0];
    for (let at = 0; at < outcomes.length; at++) {
      parts[2] = outcomes[at];
      parts[3] = 16 * regrets[at];
      total = (total + hashOf(parts)) % 2 ** 52;
    }
  }
  return total;
}

/** The search for rules that cost less than `ceiling`. One that was begun earlier may list dearer ones too. */
export function fittingFor(
  space: RuleSpace,
  clues: readonly Clue[],
  reach: Reach,
  ceiling: number,
): Fitting {
  const kept = KEPT.get(space) ?? new Map<string, Fitting>();
  const key = JSON.stringify([fingerprintOf(clues), reach]);
  let fitting = kept.get(key);
  if (
    !fitting ||
    (fitting.shortlist.ceiling < ceiling && fitting.shortlist.proposals.length === 0)
  ) {
    const shortlist = new Shortlist(ceiling, SLACK, reach === GLANCE ? 1 : MOST_PROPOSALS);
    fitting = { shortlist, steps: proposeRules(space, clues, reach, shortlist) };
  }
  kept.delete(key);
  if (kept.size === MOST_KEPT) kept.delete(kept.keys().next().value!);
  KEPT.set(space, kept.set(key, fitting));
  return fitting;
}
