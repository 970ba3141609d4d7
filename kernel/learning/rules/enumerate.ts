// Tries rules for all decisions at once, straight on the examples. This needs no gradient and no
// evidence, so it finds what hides behind a long chain of unseen states.
import type { Evaluator, Term } from '../../core/term.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import type { Filling } from '../../dvm/model/model.ts';
import type { Problem } from '../problem.ts';
import { answered } from '../tables/tables.ts';
import { Candidates } from './candidates.ts';
import type { RuleSpace } from './rule-space.ts';

/** Rules are dropped once they have missed more than one example plus this share of those tried. */
const TOLERANCE = 0.15;

/** Rules that survive this many examples are handed on. */
const ENOUGH_EXAMPLES = 64;

type Trying = Generator<Filling[] | undefined, void>;

/** Goes through the combinations in order of the product of their rules' ranks. */
export function* enumerateRules(problem: Problem, spaces: readonly RuleSpace[]): Trying {
  const lists = spaces.map((space) => new Candidates(space));
  const rules: Term[] = [];
  const answerers: Evaluator[] = [];
  const policy: Policy = (decision, observed) => answered(answerers[decision](observed));
  const examples = problem.examples.slice(0, ENOUGH_EXAMPLES);
  let fewestMissed = Infinity;
  let tried = 0;

  function survives(): boolean {
    let missed = 0;
    for (let at = 0; at < examples.length; at++) {
      if (problem.explains(examples[at], policy)) continue;
      if (++missed > 1 + TOLERANCE * at || missed > fewestMissed) return false;
    }
    // Only what does at least as well as all before it is worth a closer look.
    fewestMissed = missed === 0 ? 0 : missed - 1;
    return true;
  }

  /** The combinations from `decision` on whose product lies above `low` and at most at `high`. */
  function* combinations(decision: number, low: number, high: number): Trying {
    const isLast = decision === lists.length - 1;
    for (let rank = isLast ? low + 1 : 1; rank <= high; rank++) {
      const rule = yield* lists[decision].at(rank - 1);
      if (!rule) return;
      [rules[decision], answerers[decision]] = [rule, spaces[decision].answererOf(rule)];
      if (!isLast) {
        yield* combinations(decision + 1, Math.floor(low / rank), Math.floor(high / rank));
      } else if (survives()) yield rules.map((each) => ({ kind: 'rule', rule: each }));
      if (++tried % 64 === 0) yield;
      problem.spend(600);
    }
  }

  for (let high = 1; high < 2 ** 50; high *= 2) yield* combinations(0, Math.floor(high / 2), high);
}
