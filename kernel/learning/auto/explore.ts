// Refining gets stuck when one hole's work shows only once another hole uses it. These are two ways out.
import { number } from '../../core/term.ts';
import type { Filling } from '../../dvm/model/model.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { Candidates } from '../rules/candidates.ts';
import { extensionsOf } from '../rules/mutations.ts';
import { REACHES } from '../rules/reach.ts';
import type { RuleSpace } from '../rules/rule-space.ts';
import type { Finding } from '../search.ts';
import { assess, type Solution } from '../solution.ts';
import { tableOf } from '../tables/tables.ts';
import { Trial } from '../tables/trial.ts';
import { refine } from './refine.ts';

/** An extension may multiply the errors by this much. */
const DRIFT = 1.03;
const MOST_TRIES = 32;

export function constantRules(
  { outcomes }: Problem,
  pick: (among: readonly number[]) => number,
): Filling[] {
  return outcomes.map((among) => ({ kind: 'rule', rule: number(pick(among)) }));
}

/**
 * Iterated local search over rules. One rule takes in another observed value, where that does no harm,
 * and the other holes then get the chance to give that value a meaning.
 */
export function* exploreRules(
  problem: Problem,
  spaces: readonly RuleSpace[],
  random: Random,
): Finding {
  function* settled(start: Solution, first: number, reach = 0): Generator<undefined, Solution> {
    let latest = start;
    for (const shorter of refine(start, {
      spaces,
      random,
      first,
      reach: { ...REACHES[reach], isPlain: true },
      rulesOnly: true,
    })) {
      latest = shorter ?? latest;
      yield;
    }
    return latest;
  }

  function* escapeFrom(home: Solution): Generator<undefined, Solution | undefined> {
    const moves = home.fillings.flatMap((filling, decision) =>
      filling.kind === 'rule'
        ? extensionsOf(filling.rule, spaces[decision]).map((rule) => ({ decision, rule }))
        : [],
    );
    let tries = 0;
    for (const { decision, rule } of spaces.length > 1 ? random.shuffled(moves) : []) {
      const start = assess(problem, spaces, home.fillings.with(decision, { kind: 'rule', rule }));
      yield;
      if (start.trial.penalty > DRIFT * home.trial.penalty) continue;
      const end = yield* settled(start, decision + 1);
      if (end.bits < home.bits - 1e-6) return end;
      if (++tries === MOST_TRIES) break;
    }
    const deeper = yield* settled(home, 0, 1);
    return deeper === home ? undefined : deeper;
  }

  for (let round = 0; ; round++) {
    const start = constantRules(problem, (among) => (round === 0 ? among[0] : random.pick(among)));
    let home: Solution | undefined = yield* settled(assess(problem, spaces, start), round);
    for (; home; home = home.unexplained > 0 ? yield* escapeFrom(home) : undefined) {
      yield home.fillings;
    }
  }
}

/** How many table entries, and examples that read each, `conflictIn` looks at. */
const [ENTRIES_JUDGED, READERS_JUDGED, OUTCOMES_JUDGED] = [4, 8, 32];

/**
 * How far the examples that read one entry disagree about its outcome, from 0 to 1, over the busiest
 * entries of the decisions other than `fixed`.
 */
function conflictIn(trial: Trial, fixed: number): number {
  let [together, apart] = [0, 0];
  trial.problem.outcomes.forEach((all, decision) => {
    if (decision === fixed) return;
    const outcomes = all.slice(0, OUTCOMES_JUDGED);
    const busiest = trial
      .reached(decision)
      .sort((first, second) => second.readers.size - first.readers.size);
    for (const entry of busiest.slice(0, ENTRIES_JUDGED)) {
      const readers = [...entry.readers].slice(-READERS_JUDGED);
      const changes = readers.map((reader) =>
        outcomes.map((outcome) => trial.changeIf(entry, outcome, [reader])),
      );
      // What the best outcome gains over the worst: for each reader by itself, and for all at once.
      const worst = changes.reduce((total, row) => total + Math.max(...row), 0);
      apart += worst - changes.reduce((total, row) => total + Math.min(...row), 0);
      together +=
        worst -
        Math.min(...outcomes.map((_, at) => changes.reduce((total, row) => total + row[at], 0)));
    }
  });
  return apart > 0 ? 1 - together / apart : 1;
}

/**
 * Tries each short rule for one decision, with tables for the others. If the rule keeps the right state,
 * the examples agree about those tables, whatever they hold.
 */
export function* rulesBesideTables(
  problem: Problem,
  spaces: readonly RuleSpace[],
  random: Random,
): Finding {
  const lists = new Map(spaces.map((space, decision) => [decision, new Candidates(space)]));
  const leastConflicts = spaces.map(() => 1);
  for (let rank = 0; spaces.length > 1 && lists.size > 0; rank++) {
    for (const [fixed, list] of lists) {
      const rule = yield* list.at(rank);
      if (!rule) lists.delete(fixed);
      if (!rule) continue;
      const answer = spaces[fixed].answererOf(rule);
      const trial = new Trial(problem, (decision, tuple) =>
        decision === fixed ? answer(tuple) : random.pick(problem.outcomes[decision]),
      );
      const conflict = conflictIn(trial, fixed);
      const isPromising = conflict < Math.min(0.2, leastConflicts[fixed] + 0.02);
      leastConflicts[fixed] = Math.min(leastConflicts[fixed], conflict);
      yield isPromising
        ? spaces.map((_, decision) =>
            decision === fixed ? { kind: 'rule', rule } : tableOf(trial.reached(decision)),
          )
        : undefined;
    }
  }
}
